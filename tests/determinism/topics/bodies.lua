-- Shapes that push one another, and heaps of them on and before moving solids.
local carom = require "carom"

return function(stage)
  local random, record = stage.random, stage.record
  for round = 1, 4 do
    local world = carom.newWorld { crate = { solid = "slide", crate = "push", coin = "cross" } }
    local function add(shape, layer) return world:add(stage.numbered(shape), layer) end
    local lift, crates, hits = add(carom.newRectangle(60, 0, 120, 8, 60, 0), "solid"), {}, {}
    add(carom.newPolygon(0, -70, { 0, -9, 120, -9, 120, 9, 0, 0 }), "solid")
    add(carom.newCircle(60, -40, 5), "coin")
    for i = 0, 8 do
      local x, y = 30 + 17 * (i % 3), -17 - 17 * math.floor(i / 3)
      crates[i + 1] = add(round > 2 and i % 2 == 0 and carom.newCircle(x + 8, y + 8, 8)
        or carom.newRectangle(x, y, 16, 16), "crate")
    end
    for _ = 1, 12 do
      for i, crate in ipairs(crates) do
        crate:setVelocity(i % 4 == 1 and random:between(-90, 90) or 0, 60)
        record(world:walk(crate, 1 / 16))
      end
      local dx, dy = stage.step(4)
      record(world:move(crates[2], crates[2].x + dx, crates[2].y + dy))
      record(world:moveSolid(lift, lift.x + dy, lift.y + dx - 2, lift.angle + round % 2 / 64,
        { corner = 2, hits = hits }))
      record(hits, lift.x, lift.y, lift.angle)
      world:advance(1 / 64, "crate")
      for _, crate in ipairs(crates) do record(crate:getPosition()) end
    end
  end
end
