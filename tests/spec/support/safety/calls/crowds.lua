-- Moving whole layers.
local call = require "support.safety.call"

return {
  call.method("world", "advance", "number ?layer ?solids ?tableOrFalse", 0.0625, "a",
    { b = "cross", c = "slide" }, {}),
  call.method("world", "advance", "number ?layer ?solids ?tableOrFalse", 0.0625, "a",
    { a = "yield", b = "cross", c = "slide" }, {}),
  call.method("world", "advance", "number ?layer ?solids ?tableOrFalse", 0.0625, "b",
    { b = "yield" }, {}),
  call.method("world", "separate", "layer ?solids ?size", "a", "b", 2),
  call.func("setThreads", "size", 2),
  call.func("getThreads", ""),
  call.field("ball", "weight", "size", 2),
}
