-- Rules, sensors and attached shapes.
local call = require "support.safety.call"

local method, field = call.method, call.field

return {
  call.func("newWorld", "?table", { a = { b = "slide", c = "cross" }, d = {} }),
  method("world", "setRule", "layer ?rule", "a", { b = "cross", new = "slide" }),
  method("world", "getRule", "layer", "a"),
  method("box", "attach", "shape ?number ?number ?number", "$pill", 1, 2, 0.5),
  method("box", "detach", ""),
  field("box", "sensor", "boolean", true),
  field("box", "enabled", "boolean", false),
}
