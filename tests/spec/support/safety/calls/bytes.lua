-- A world as bytes.
local call = require "support.safety.call"
local newSample = require "support.sample_world"

local bytes, values = newSample():serialize()

return {
  call.method("world", "serialize", ""),
  call.func("deserialize", "bytes ?tableOrFalse", bytes, values),
}
