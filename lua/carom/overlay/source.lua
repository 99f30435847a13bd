-- Writes the overlay's function for one call, from its signature (src/api/request.h). Each gets
-- code of its own, since the compiler would mix up the types of calls that shared a function.
-- For `world:move` it comes to:
--
--   return function(world, shape, goalX, goalY, responses, out)
--     local ticket = takeTicket()
--     local store = storeOf(world)
--     if not (store and isShape(shape) and ...) then return classic(world, shape, ...) end
--     local responses_ = filterOf(store, responses, 0, true)
--     if not (responses_) then return classic(world, shape, ...) end
--     local listed = native(channel, world, ticket, shape, goalX, goalY, responses_)
--     if listed >= 0 then
--       local x_ = result.x
--       local y_ = result.y
--       local list = giveHits(listed, store[STORE_SHAPES], out)
--       if list and finish(channel, world, ticket) == 1 then return x_, y_, list, listed end
--     elseif listed == NATIVE_MISS then ... end
--     return classic(world, shape, ...)
--   end

-- In these, @ is the name of the argument or result.

local NUMBER = {
  test = 'type(@) == "number"', pass = "@",
  testOptional = '(type(@) == "nil" or type(@) == "number" and @ == @)',
  passOptional = "@ or 0 / 0",
}
local SHAPE = { test = "isShape(@)", pass = "@" }
local LAYERS = { pass = "@_", passOptional = "@_", forms = "false" }
local FILTER = { pass = "@_", passOptional = "@_", forms = "false, world" }
local RESPONSES = { pass = "@_", passOptional = "@_", forms = "true" }
local OUT_TEST = '(type(@) == "nil" or isPlainTable(@))'

local ARGUMENTS = {
  number = NUMBER, size = NUMBER, angle = NUMBER,
  flag = {
    testOptional = '(type(@) == "nil" or type(@) == "boolean")',
    passOptional = "@ and 1 or @ == false and 0 or -1",
  },
  shape = SHAPE, mover = SHAPE, circle = SHAPE,
  world = { test = "store", pass = "@, ticket" },
  filter = FILTER, layers = LAYERS, responses = RESPONSES, solids = RESPONSES,
  obstacles = RESPONSES,
  records = { testOptional = 'type(@) == "nil"' },
  options = { test = '(type(@) == "nil" or hasOnly(@, knownOptions))' },
  out = { test = OUT_TEST },
  ready_out = { test = OUT_TEST, prepare = 'if type(@) == "nil" then @ = {} end' },
}

local VALUE = { read = "result.@", give = "@_" }

local RESULTS = {
  number = VALUE, count = VALUE,
  flag = { read = "result.@ ~= 0", give = "@_" },
  shape = { read = "store[STORE_SHAPES][result.@ + 1]", give = "@_" },
  hit = { read = "result.@", give = "@_ > 0 and list[@_] or nil" },
  found = { list = "giveFound", give = "list, listed" },
  hits = { list = "giveHits", give = "list, listed" },
  points = { list = "givePoints", give = "list" },
}

---@class carom.CallParts pieces of code, in the order of the signature
---@field arguments string[]
---@field preparations string[] statements that allocate, and so may run a finalizer
---@field tests string[] of the arguments
---@field setup string[] statements that read the options and build the filters
---@field laterTests string[] of those
---@field passed string[] to the native
---@field reads string[] statements that copy the results out of the channel
---@field given string[] what the call returns
---@field list? string the function that hands over its list
---@field options table<string, true>
---@field isOnWorld? boolean

---@param list string[]
---@param template? string
---@param name string
local function add(list, template, name)
  list[#list + 1] = template and (template:gsub("@", name))
end

---@param signature string
---@return carom.CallParts
local function partsOf(signature)
  local parts = { arguments = {}, preparations = {}, tests = {}, setup = {}, laterTests = {},
    passed = { "channel" }, reads = {}, given = {}, options = {} }
  local filterCount = 0
  for role, typeName, name in signature:gmatch("(%w+) ([%w_]+) (%w+);") do
    if role == "result" then
      local result = RESULTS[typeName]
      add(parts.reads, result.read and "local @_ = " .. result.read, name)
      add(parts.given, result.give, name)
      parts.list = parts.list or result.list
    else
      local argument = ARGUMENTS[typeName]
      if role == "option" then
        parts.options[name] = true
        add(parts.setup, "local @ = (options or NO_OPTIONS).@", name)
        add(parts.laterTests, argument.testOptional, name)
      else
        add(parts.arguments, "@", name)
        add(parts.preparations, argument.prepare, name)
        add(parts.tests, role == "optional" and argument.testOptional or argument.test, name)
      end
      if argument.forms then
        local build = "local @_ = filterOf(store, @, %d, %s)"
        add(parts.setup, build:format(filterCount, argument.forms), name)
        add(parts.laterTests, "@_", name)
        filterCount = filterCount + 1
      end
      add(parts.passed, role == "argument" and argument.pass or argument.passOptional, name)
      parts.isOnWorld = parts.isOnWorld or typeName == "world"
    end
  end
  return parts
end

---@param signature string
---@return string source of a chunk that returns the function
---@return table<string, true> options the names of its options
return function(signature)
  local parts, lines, concat = partsOf(signature), {}, table.concat
  local function write(format, ...) lines[#lines + 1] = format:format(...) end
  local fallBack = ("return classic(%s)"):format(concat(parts.arguments, ", "))
  local function fallBackUnless(tests)
    if #tests > 0 then write("if not (%s) then %s end", concat(tests, " and "), fallBack) end
  end

  local isUndisturbed = "true"
  write("return function(%s)", concat(parts.arguments, ", "))
  write("%s", concat(parts.preparations, "\n"))
  if parts.isOnWorld or #parts.reads > 0 then
    write("local ticket = takeTicket()")
    isUndisturbed = parts.isOnWorld and "finish(channel, world, ticket) == 1"
      or "channel.ticket == ticket"
  end
  if parts.isOnWorld then write("local store = storeOf(world)") end
  fallBackUnless(parts.tests)
  write("%s", concat(parts.setup, "\n"))
  fallBackUnless(parts.laterTests)
  write("local listed = native(%s)", concat(parts.passed, ", "))
  write("if listed >= 0 then\n%s", concat(parts.reads, "\n"))
  if parts.list then
    write("local list = %s(listed, store[STORE_SHAPES], out)", parts.list)
    isUndisturbed = "list and " .. isUndisturbed
  end
  write("if %s then return %s end", isUndisturbed, concat(parts.given, ", "))
  write("elseif listed == NATIVE_MISS then return nil")
  write("elseif listed == NATIVE_COMMITTED then return %s",
    parts.list and "giveEmpty(out), 0" or "")
  write("end\n%s\nend", fallBack)
  return concat(lines, "\n"), parts.options
end
