-- A world as bytes. The scene's own goes on, since the model knows its shapes.
local carom = require "carom"

local function passThroughBytes(s, x, y)
  local world = s.model.world
  local twin, shapes = carom.deserialize(world:serialize())
  assert(twin:hash() == world:hash(), "the world from bytes has another hash")
  local twinOf = {}
  for i, shape in ipairs((world:getShapes())) do twinOf[shape] = shapes[i] end
  assert(twin:nearest(x, y) == twinOf[world:nearest(x, y) or 0], "it has another nearest shape")
end

return { others = { passThroughBytes } }
