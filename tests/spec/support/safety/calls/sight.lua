-- Aiming and seeing.
local call = require "support.safety.call"

local method = call.method
local POINT, BOX, LISTED = call.POINT, call.BOX, call.LISTED

return {
  method("world", "queryNearest", POINT .. "size ?filter ?size ?table", 50, 50, 3, "a", 100, {}),
  method("world", "sweepAll", "shape " .. POINT .. "number " .. LISTED, "$box", 50, 0, 2,
    { "a", "b", except = "$ball" }, {}),
  method("world", "visibility", POINT .. "size ?filter ?number ?number ?table", -9, 10, 80,
    { except = { "$ball" }, oneWay = false }, 0, 2, {}),
  method("world", "queryEdges", BOX .. LISTED, 0, 0, 40, 40, "b", {}),
}
