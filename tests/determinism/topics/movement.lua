-- Moving shapes against others.
local carom = require "carom"

local RESPONSES = { red = "slide", green = "bounce", blue = "cross", map = "slide", wall = "touch" }

return function(stage)
  local random, record, step = stage.random, stage.record, stage.step
  local numbered, newShape, newLevel = stage.numbered, stage.newShape, stage.newLevel
  local CONVEX, TILE_VALUES = stage.CONVEX, stage.TILE_VALUES

  local world = newLevel(40)
  local map = world:getShapes("map")[1]
  for _ = 1, 30 do
    local mover = world:add(newShape(CONVEX), "mover")
    mover.scale = 0.4
    record(world:pushOut(mover))
    for i = 1, 6 do
      local dx, dy = step(50)
      record(world:check(mover, mover.x - dx, mover.y - dy))
      record(world:move(mover, mover.x + dx, mover.y + dy, i % 3 > 0 and RESPONSES or "map"))
    end
    local column, row = map:toTile(random:between(1, 319), random:between(1, 319))
    record(column, row, map:getTile(column, row))
    map:setTile(column, row, random:pick(TILE_VALUES))
    world:remove(mover)
  end
  for _ = 1, 6 do world:add(numbered(carom.newCircle(500, 500, 4)), "stack") end
  record(world:separate("stack", "slide"), world:getPositions("stack"))
end
