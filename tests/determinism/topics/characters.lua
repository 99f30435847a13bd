-- Characters of any shape, and a solid that pushes and carries them.
local carom = require "carom"

local RIDING = { movers = "hero", solids = { "blue", "green", "map", "red", "wall" } }
local GAITS = {
  { step = 4, corner = 3 },
  { step = 9, alongSlope = true, maxSlope = 1.1 },
  { upX = 3, upY = -4, drop = true },
}

return function(stage)
  local random, record = stage.random, stage.record
  local world = stage.newLevel(30)
  local beam = world:add(stage.numbered(carom.newRectangle(0, 0, 90, 8, 45, 4)), "beam")
  for round = 1, 18 do
    local hero = world:add(stage.anyShape(), "hero")
    hero.scale = 0.4
    record(world:pushOut(hero))
    beam:setPosition(hero.x, hero.y + 20)
    for _ = 1, 12 do
      hero:setVelocity(random:between(-200, 200), hero.vy + random:between(-60, 200))
      record(world:walk(hero, 1 / 16, GAITS[round % #GAITS + 1]))
      local dx, dy = stage.step(6)
      record(world:moveSolid(beam, beam.x + dx, beam.y + dy, beam.angle + 0.02, RIDING))
      record(world:fits(hero, hero.x + dx, hero.y + dy), world:touching(hero, dx, dy))
      if hero.height then hero.height, hero.ox = hero.height * 0.97, dx end
      if hero.length then hero.length = hero.length * 0.97 end
      record(hero.x, hero.y, hero.vx, hero.vy)
    end
    world:remove(hero)
  end
end
