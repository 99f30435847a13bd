-- Every function, method and writable field, with the types of its parameters and good arguments
-- for the scene of scene.lua. A test checks that none is missing.
local flatten = require "support.safety.flatten"
local scenes = require "support.safety.scene"

-- The classes of values.lua that each type may take. It must refuse all others.
local MAY_TAKE = {
  number = "number negative numeral",
  size = "number numeral",
  layer = "string numeral",
  filter = "string numeral table function",
  table = "table",
  shape = "shape",
  boolean = "boolean",
  tile = "number negative numeral string boolean",
  any = "nil boolean number negative unbounded numeral string function table foreign shape world "
    .. "watcher",
}

local Call = {}
Call.__index = Call

local calls = {}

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
    if kind == "?filter" then call.filterPosition = #call.types end
  end
  calls[#calls + 1] = call
  return call
end

local function func(...) define("results = pack(self.%s(%s))", "carom", ...) end
local function method(...) return define("results = pack(self:%s(%s))", ...) end
local function loop(...) method(...).startsLoop = true end
local function field(...) define("self.%s = %s", ...).isField = true end

local POINT, RAY = "number number ", "number number number number "
local BOX, LISTED = "number number size size ", "?filter ?table"
local NOTCHED = { 0, 0, 9, 0, 9, 9, 5, 3, 0, 9 }

func("newCircle", POINT .. "size", 1, 2, 3)
func("newSpriteCircle", BOX, 1, 2, 3, 4)
func("newRectangle", BOX .. "?number ?number", 1, 2, 3, 4, 1, 1)
func("newCapsule", RAY .. "size", 1, 2, 3, 4, 5)
func("newSegment", RAY, 1, 2, 3, 4)
func("newPolygon", POINT .. "table", 1, 2, NOTCHED)
func("newChain", POINT .. "table ?boolean", 1, 2, NOTCHED, true)
func("newTileMap", BOX .. "size table ?table", 1, 2, 9, 9, 2, { 1, "ledge", 0, 3 },
  { ledge = "oneway", [3] = { 0, 9, 9, 9, 9, 0 } })
func("newWorld", "")
func("overlaps", "shape shape", "$ball", "$rock")
func("contact", "shape shape", "$ball", "$box")
func("distance", "shape shape", "$arrow", "$map")
func("centerDistance", "shape shape", "$ball", "$rock")
func("sweep", "shape shape " .. POINT .. "?number ?number", "$ball", "$arrow", 40, 0, 1, 1)
func("circlesOverlap", POINT .. "size " .. POINT .. "size", 0, 0, 2, 3, 0, 2)
func("reflect", RAY .. "?number", 3, 4, 0, -1, 0.5)

method("ball", "getPosition", "")
method("ball", "setPosition", POINT, 30, 9)
method("box", "setPosition", POINT, 30, 9)
method("ball", "translate", POINT, 0.25, 0.125)
method("ball", "getVelocity", "")
method("ball", "setVelocity", POINT, 1, 2)
method("pill", "getBounds", "")
method("arrow", "getVertices", "")
method("arrow", "setVertices", "table", NOTCHED)
method("fence", "setVertices", "table", { { 0, 0 }, { 5, 5 }, { x = 9, y = 0 } })
method("arrow", "getWorldVertices", "?table", {})
method("box", "setOneWay", "?number ?number", 0, -1)
method("ball", "fitSprite", BOX, 1, 2, 8, 10)
method("arrow", "clone", "")
method("map", "clone", "")
method("map", "getTile", POINT, 2, 1)
method("map", "setTile", POINT .. "tile", 1, 1, "new")
method("map", "toTile", POINT, 9, 25)
method("ball", "overlaps", "shape", "$rock")
method("ball", "contact", "shape", "$box")
method("ball", "distance", "shape", "$fence")
method("ball", "centerDistance", "shape", "$rock")
method("box", "sweep", "shape " .. POINT .. "?number ?number", "$map", 0, 40, 1, 1)
method("arrow", "contains", POINT, 35, 8)
method("map", "raycast", RAY, 20, 0, 21, 40)

field("ball", "x", "number", 30)
field("pill", "y", "number", 3)
field("arrow", "angle", "number", 1)
field("box", "scale", "size", 2)
field("ball", "radius", "size", 9)
field("box", "width", "size", 20)
field("box", "height", "size", 20)
field("ball", "vx", "number", 1)
field("ball", "vy", "number", 1)
field("ball", "layer", "layer", "new")
field("ball", "data", "any", "changed")

method("world", "add", "shape ?layer ?any", "$loose", "new", "added")
method("world", "remove", "shape", "$rock")
method("world", "has", "shape", "$rock")
method("world", "count", "?layer", "a")
method("world", "clear", "")
method("world", "getShapes", LISTED, { "b", "a" }, {})
method("world", "queryPoint", POINT .. LISTED, 13, 10, "a", {})
method("world", "queryCircle", POINT .. "size " .. LISTED, 15, 10, 12, "a", {})
method("world", "queryRectangle", BOX .. LISTED, 0, 0, 40, 40, "b", {})
method("world", "queryShape", "shape " .. LISTED, "$ball", { "a", "b" }, {})
method("world", "nearest", POINT .. "?filter ?size", 50, 50, "a", 100)
method("world", "raycast", RAY .. "?filter", -9, 10, 50, 8, "b")
method("world", "raycastAll", RAY .. LISTED, -9, 10, 50, 8, { "a", "b" }, {})
method("world", "sweep", "shape " .. POINT .. "?filter", "$loose", 50, 0, "b")
method("world", "advance", "number ?layer", 0.0625, "a")
method("world", "getPositions", "layer ?table", "a", {})
method("world", "setPositions", "layer table", "c", { 5, 6 })
method("world", "newWatcher", "?layer ?layer", "a", "b")
method("world", "move", "shape " .. POINT .. LISTED, "$ball", 14, 60,
  { b = "cross", c = "slide" }, {})
method("world", "check", "shape " .. POINT .. LISTED, "$loose", 40, 12, { "a", "b" }, {})
method("world", "pushOut", "shape ?filter", "$ball", "b")
method("world", "separate", "layer ?filter ?size", "a", "b", 2)
loop("world", "collisions", "?layer ?layer", "a", "b")
loop("world", "sweptCollisions", "number ?layer ?layer", 5, "a", "b")
loop("watcher", "poll", "")

return calls
