-- Rules, sensors and attached shapes.
local carom = require "carom"

return function(stage)
  local random, record = stage.random, stage.record
  local world, bodies = stage.newLevel(30), {}
  world:setRule("body", { red = "bounce", body = "slide", limb = "cross" })
  for i = 1, 40 do
    local x, y = stage.place()
    bodies[i] = world:add(stage.numbered(carom.newCircle(x, y, stage.size() / 3)), "body")
    bodies[i]:setVelocity(stage.step(8))
    local limb = world:add(stage.numbered(carom.newRectangle(x, y, stage.size(), 2)), "limb")
    limb.sensor, limb.enabled = i % 2 == 0, i % 5 ~= 0
    limb:attach(bodies[i], stage.step(3))
  end
  for _ = 1, 4 do
    local turned = random:pick(bodies)
    turned.angle, turned.scale, turned.flipX = stage.size(), 1.25, not turned.flipX
    record(world:advance(0.5, "body", nil, {}))
    stage.recordLoop(world:sweptCollisions(0.5, "limb", "body"))
    record(world:getPositions("limb"))
    record(world:hash(), world:getRule("body").red)
  end
end
