-- What a world holds, and changes to whole layers.
local call = require "support.safety.call"

local method = call.method
local LISTED = call.LISTED

return {
  method("world", "add", "shape ?layer ?any", "$loose", "new", "added"),
  method("world", "remove", "shape", "$rock"),
  method("world", "has", "shape", "$rock"),
  method("world", "count", "?layer", "a"),
  method("world", "clear", ""),
  method("world", "getShapes", LISTED, { "b", "a" }, {}),
  method("world", "getPositions", "layer ?table", "a", {}),
  method("world", "setPositions", "layer table", "c", { 5, 6 }),
}
