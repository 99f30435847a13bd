-- Aiming and seeing.
local carom = require "carom"

return function(stage)
  local record, place, step, random = stage.record, stage.place, stage.step, stage.random

  local world = stage.newLevel(60)
  local parts = { carom.newCircle(0, 0, 30), carom.newRectangle(0, -9, 70, 18) }
  world:add(stage.numbered(carom.newCompound(160, 160, parts)), "red", 0)
  local shapes = world:getShapes()
  local filters =
    { "red", { oneWay = false }, { "blue", "map", except = { shapes[5], shapes[9] } } }
  for i = 1, 24 do
    local filter, from, x, y = filters[i % 4], random:between(-7, 7), place()
    local dx, dy = step(i % 2 * 60)
    record(world:queryNearest(x, y, 2 * i, filter))
    record(world:sweepAll(stage.anyShape(), dx, dy, from, filter))
    record(world:visibility(x, y, 90, filter))
    record(world:visibility(150, 160 + i, 200, filter, from, from + 2))
    record(world:queryEdges(x, y, 40, 30, filter))
    record(world:queryPoint(0.25 + 16 * i, 15.5, filter))
  end
end
