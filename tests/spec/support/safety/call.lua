-- A function, method or writable field under test, with the types of its parameters and good
-- arguments for the scene of scene.lua.
local flatten = require "support.safety.flatten"
local scenes = require "support.safety.scene"

-- The classes of values.lua that each type may take. It must refuse all others.
local MAY_TAKE = {
  number = "number negative numeral",
  size = "number numeral",
  bytes = "string numeral",
  layer = "string numeral",
  filter = "string numeral table function",
  solids = "string numeral table function boolean",
  rule = "string numeral table boolean",
  tableOrFalse = "table boolean",
  table = "table",
  shape = "shape",
  world = "world",
  snapshot = "snapshot",
  boolean = "boolean",
  holes = "table",
  kind = "boolean table shape",
  tile = "number negative numeral string boolean",
  any = "nil boolean number negative unbounded numeral string function table foreign shape world "
    .. "watcher snapshot",
}

local Call = {}
Call.__index = Call

local function pack(...) return { n = select("#", ...), ... } end

-- A "$name" stands for that member of the scene.
local function resolve(value, scene)
  if type(value) == "string" then return scene[value:match("^%$(.*)")] or value end
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, item in pairs(value) do copy[key] = resolve(item, scene) end
  return copy
end

function Call:goodArguments(scene) return resolve(self.arguments, scene) end

function Call:mayTake(position, value)
  local optional, kind = self.types[position]:match("(%??)(.*)")
  if optional == "?" and value.class == "nil" then return true end
  return (" " .. MAY_TAKE[kind] .. " "):find(" " .. value.class .. " ", 1, true) ~= nil
end

-- Returns function(receiver, lists, pack), which makes the call once for each list of `count`
-- arguments and packs the results. It is a chunk of its own, so that errors must blame "caller:4:"
-- and LuaJIT compiles a trace for this call alone.
function Call:caller(count)
  if not self.callers[count] then
    local arguments = {}
    for i = 1, count do arguments[i] = ("list[%d]"):format(i) end
    local source = table.concat({
      "local self, lists, pack = ...",
      "local results = pack()",
      "for i = 1, #lists do local list = lists[i]",
      self.statement:format(self.name, table.concat(arguments, ", ")),
      "end return results",
    }, "\n")
    self.callers[count] = assert((loadstring or load)(source, "=caller"))
  end
  return self.callers[count]
end

function Call:flatten(results)
  local unpack = table.unpack or unpack
  if self.startsLoop then return flatten(scenes.drain(unpack(results, 1, results.n))) end
  return flatten(unpack(results, 1, results.n))
end

-- Makes the call with each list in turn. Returns true and the last results, or false and the error.
function Call:run(scene, lists)
  local ok, results = pcall(self:caller(lists[#lists].n), scene[self.receiver], lists, pack)
  return ok, ok and self:flatten(results) or results
end

local function slideOnB(shape, other) return (other or shape).layer == "b" and "slide" or nil end

-- Returns a function that makes the call with good arguments and allocates nothing of its own.
function Call:prepare(scene, filterByFunction)
  local arguments, results = self:goodArguments(scene), pack(0, 0, 0, 0, 0, 0)
  if filterByFunction then arguments[self.filterPosition] = slideOnB end
  local function keep(...)
    results.n = select("#", ...)
    results[1], results[2], results[3], results[4], results[5], results[6] = ...
    return results
  end
  local caller, receiver, lists = self:caller(arguments.n), scene[self.receiver], { arguments }
  return function() return caller(receiver, lists, keep) end
end

local function define(statement, receiver, name, types, ...)
  local call = setmetatable({
    statement = statement, receiver = receiver, name = name, label = receiver .. " " .. name,
    types = {}, arguments = pack(...), callers = {},
  }, Call)
  for kind in types:gmatch("%S+") do
    call.types[#call.types + 1] = kind
    if kind == "?filter" or kind == "?solids" then
      call.filterPosition = #call.types
    end
  end
  return call
end

local function method(...) return define("results = pack(self:%s(%s))", ...) end

local function flagged(flag, call)
  call[flag] = true
  return call
end

-- func takes (name, types, arguments...). The others take a member of the scene before those.
return {
  func = function(...) return define("results = pack(self.%s(%s))", "carom", ...) end,
  method = method,
  loop = function(...) return flagged("startsLoop", method(...)) end,
  field = function(...) return flagged("isField", define("self.%s = %s", ...)) end,

  POINT = "number number ",
  RAY = "number number number number ",
  BOX = "number number size size ",
  LISTED = "?filter ?table",
  RESPONDS = "?solids ?table",
}
