-- Reads the fields of a level. A fault is raised as its bare cause; load.lua adds the place.
local arguments = require(((...):gsub("level%.read$", "arguments")))

local show, toNumber = arguments.show, arguments.toNumber
local read = { show = show }

read.DEEPEST = 100 -- of groups, and of properties
local MOST_SHOWN = 40

-- LuaJIT of 2022 can compile a loop over `pairs` so that it skips every key. An iterator that it
-- may not compile keeps such loops in the interpreter.
local function nextKey(source, key) return next(source, key) end
-- That setting is refused inside a finalizer, where carom must load all the same.
if package.loaded.jit then pcall(package.loaded.jit.off, nextKey) end

---@generic K, V
---@param source table<K, V>
---@return fun(source: table<K, V>, key?: K): K, V
---@return table<K, V>
function read.pairs(source) return nextKey, source end

---@param format string
---@param ... any
function read.fail(format, ...) error(format:format(...), 0) end

---Different names, as an error lists them.
---@param names any[]
---@return string
function read.showAll(names)
  local shown, isShown = {}, {}
  for _, name in ipairs(names) do
    local text = show(name)
    if not isShown[text] then shown[#shown + 1], isShown[text] = text, true end
  end
  local listed = table.concat(shown, ", ", 1, math.min(#shown, MOST_SHOWN))
  return #shown == 0 and "none" or #shown > MOST_SHOWN and listed .. " and more" or listed
end

---@param source table
---@param into? table
---@return table
function read.copy(source, into)
  into = into or {}
  for key, value in read.pairs(source) do into[key] = value end
  return into
end

---@param key any
---@param expected string
---@param value any
local function wrong(key, expected, value)
  read.fail("%s: %s expected, got %s", tostring(key), expected, show(value))
end

---In all of these, a field with no `default` is required.
---@param owner table
---@param key string|integer
---@param default? number
---@return number
function read.number(owner, key, default)
  local value = owner[key]
  if value == nil and default then return default end
  return toNumber(value) or wrong(key, "number within 1e15", value) --[[@as number]]
end

---@param owner table
---@param key string
---@param default? number
---@return number
function read.positive(owner, key, default)
  local number = read.number(owner, key, default)
  if number <= 0 then wrong(key, "number above 0", number) end
  return number
end

---@param owner table
---@param key string
---@param least number
---@param default? number
---@return number
function read.whole(owner, key, least, default)
  local number = read.number(owner, key, default)
  if number % 1 ~= 0 then wrong(key, "whole number", number) end
  if number < least then wrong(key, "at least " .. show(least), number) end
  return number
end

---@param owner table
---@param key string
---@param default? table
---@return table
function read.table(owner, key, default)
  local value = owner[key]
  if value == nil and default then return default end
  if type(value) ~= "table" then wrong(key, "table", value) end
  return value
end

---An array of tables.
---@param owner table
---@param key string
---@param default? table
---@return table[]
function read.list(owner, key, default)
  local list = read.table(owner, key, default)
  for index = 1, #list do
    local entry = list[index]
    if type(entry) ~= "table" then wrong(("%s[%d]"):format(key, index), "table", entry) end
  end
  return list
end

---@param owner table
---@param key string
---@return string text empty if there is none
function read.text(owner, key)
  local value = owner[key]
  if value ~= nil and type(value) ~= "string" then wrong(key, "string", value) end
  return value or ""
end

---Tiled 1.9 calls it `class`; the versions before and after it say `type` of an object or a tile.
---@param owner table
---@return string
function read.class(owner) return read.text(owner, owner.class and "class" or "type") end

---What `choices` holds for the word in a field.
---@generic T
---@param owner table
---@param key string
---@param choices table<string, T>
---@param default? string
---@return T
function read.choice(owner, key, choices, default)
  local choice = choices[owner[key] or default or false]
  if choice == nil then
    local words = {}
    for word in read.pairs(choices) do words[#words + 1] = show(word) end
    table.sort(words)
    wrong(key, "one of " .. table.concat(words, ", "), owner[key])
  end
  return choice
end

return read
