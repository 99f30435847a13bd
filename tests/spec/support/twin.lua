-- Returns the world that a world's bytes make, having checked that the two cannot be told apart.
local carom = require "carom"
local brute = require "support.safety.brute"
local same = require "support.safety.same"
local survey = require "support.survey"

return function(world)
  local bytes, values = world:serialize()
  local twin, shapes = carom.deserialize(bytes, values)
  brute.sameShapes(twin:getShapes(), shapes, "the shapes of deserialize")
  same(survey(world), survey(twin), "the world from bytes")
  assert(twin:serialize() == bytes, "the world from bytes gives other bytes")
  return twin, shapes
end
