-- Checks and errors, in the words of the C binding, for the public functions written in Lua.
local arguments = {}

local LARGEST = 1e15

---The metatable of an error that the caller of a public function is to be blamed for.
local Refusal = {}

---A value as an error message shows it.
---@param value any
---@return string
function arguments.show(value)
  if type(value) == "string" then return "'" .. value:sub(1, 60) .. "'" end
  if type(value) ~= "number" then return type(value) end
  return value ~= value and "nan" or ("%.14g"):format(value)
end

---@class carom.Argument
---@field position integer
---@field name string

---Ends the call with an error about one argument.
---@param argument carom.Argument
---@param format string
---@param ... any
function arguments.refuse(argument, format, ...)
  error(setmetatable({ argument = argument, cause = format:format(...) }, Refusal))
end

---The number that a value stands for, if carom takes it as one.
---@param value any
---@return number?
function arguments.toNumber(value)
  local number = value
  if type(value) ~= "number" then number = type(value) == "string" and tonumber(value) end
  -- Made a float, since integers wrap around on Lua 5.3 and later.
  return number and number >= -LARGEST and number <= LARGEST and number + 0.0 or nil
end

---@param argument carom.Argument
---@param value any
---@param key? string the option that holds the value
---@return number
function arguments.number(argument, value, key)
  local number = arguments.toNumber(value)
  if not number then
    arguments.refuse(argument, "%snumber within 1e15 expected, got %s", key and key .. ": " or "",
      arguments.show(value))
  end
  return number --[[@as number]]
end

---Raises a caught error again as a refusal of `argument`, without the line or the call of carom's
---own that it came from. A refusal, or a lack of memory, stays as it is.
---@param argument carom.Argument
---@param place string goes before the cause
---@param failure any
function arguments.blame(argument, place, failure)
  if type(failure) ~= "string" or failure == "not enough memory" then error(failure, 0) end
  local cause = failure:match("^[^']*bad argument #%d+ '%w+' to '%w+' %((.*)%)$") or failure
  arguments.refuse(argument, "%s%s", place, cause)
end

---A copy of a table of options, which may be nil, read by the binary's rule.
---@param core table
---@param argument carom.Argument
---@param options any
---@param names string[]
---@return table
function arguments.options(core, argument, options, names)
  local ok, result = pcall(core.readOptions, options, names)
  if not ok then arguments.blame(argument, "", result) end
  return result
end

---Wraps the body of the public function `name`, which must call the result directly. A refusal
---then blames the line that called it, and any other error passes through as it is.
---@param name string
---@param body function
---@return function
function arguments.guard(name, body)
  return function(...)
    local ok, result = pcall(body, ...)
    if ok then return result end
    if getmetatable(result) ~= Refusal then error(result, 0) end
    local position, argumentName = result.argument.position, result.argument.name
    error(("bad argument #%d '%s' to '%s' (%s)"):format(position, argumentName, name, result.cause),
      3)
  end
end

return arguments
