-- A world as bytes, and the world that they make.
local carom = require "carom"
local newSample = require "support.sample_world"

return function(stage)
  local file = assert(io.open("tests/spec/bytes/version1.carom", "rb"))
  local released = carom.deserialize(file:read("*a"), false)
  file:close()
  for _, world in ipairs { released, newSample(), stage.newLevel(40) } do
    world:advance(0.5)
    local bytes, values = world:serialize()
    local twin = carom.deserialize(bytes, values)
    stage.record((bytes:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)))
    twin:advance(0.5)
    stage.record(twin:hash(), twin:raycastAll(stage.ray()))
  end
end
