-- Crowds of circles, of boxes, of both and of turned or concave ones, with weights, among walls.
local carom = require "carom"

return function(stage)
  local random, record, numbered = stage.random, stage.record, stage.numbered

  for round, boxShare in ipairs { 0, 0.5, 1, 0.8 } do
    local world = carom.newWorld()
    world:add(numbered(carom.newChain(0, 0, { 0, 0, 120, 0, 120, 120, 0, 120 }, true)), "wall")
    world:add(numbered(carom.newCircle(60, 60, 12)), "spring")
    for i = 1, 120 do
      local x, y, size = random:between(10, 100), random:between(10, 100), random:between(2, 5)
      local shape = random:chance(boxShare) and carom.newRectangle(x, y, 2 * size, 7)
        or carom.newCircle(x, y, size)
      if round == 4 and i % 8 == 0 then
        shape = carom.newCompound(x, y, { carom.newCircle(0, 0, 2), carom.newCircle(size, 0, 2) })
      end
      if round == 4 then shape.angle = size end
      shape.weight = size * size
      shape:setVelocity(stage.step(8))
      world:add(numbered(shape), i % 2 == 0 and "even" or "odd")
    end
    local crowd = { "even", "odd" }
    for _ = 1, 3 do
      local hits = world:advance(1, crowd, { wall = "slide", spring = "bounce" }, {})
      for _, hit in ipairs(hits) do record(hit.mover, hit.t, hit.mover:getVelocity()) end
      record(world:separate(crowd, "slide"), world:getPositions(crowd))
    end
    local yielding = { even = "yield", odd = round % 2 == 0 and "yield", wall = "slide" }
    for _ = 1, 4 do
      record(select(2, world:advance(0.25, crowd, yielding, {})), world:getPositions(crowd))
    end
    record(world:separate("odd", false, 1), world:getPositions("odd"))
  end
end
