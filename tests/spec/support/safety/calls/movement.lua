-- Moving shapes against others.
local call = require "support.safety.call"

local method = call.method
local POINT, RESPONDS = call.POINT, call.RESPONDS

return {
  method("world", "move", "shape " .. POINT .. RESPONDS, "$ball", 14, 60,
    { b = "cross", c = "slide" }, {}),
  method("world", "check", "shape " .. POINT .. RESPONDS, "$loose", 40, 12, { "a", "b" }, {}),
  method("world", "walk", "shape size ?table ?table", "$ball", 0.5,
    { responses = { b = "cross", c = "slide" }, step = 2 }, {}),
  method("world", "moveSolid", "shape " .. POINT .. "?number ?table ?table", "$ball", 14, 60, 0.5,
    { movers = "b", solids = "c" }, {}),
  method("world", "fits", "shape " .. POINT .. "?solids", "$ball", 14, 60, "b"),
  method("world", "touching", "shape " .. POINT .. "?solids", "$ball", 14, 60, "b"),
  method("world", "pushOut", "shape ?solids", "$ball", "b"),
}
