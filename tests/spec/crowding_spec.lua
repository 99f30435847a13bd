-- Piles on which a broad phase would compare everything with everything.
local carom = require "carom"

describe("a heap of points on one spot", function()
  it("has no pairs of its own, and each pairs with a circle round it", function()
    local world, count = carom.newWorld(), 200000
    for _ = 1, count do world:add(carom.newCircle(-1000, -1000, 0)) end
    assert.is_nil(world:collisions()())

    local around, found = world:add(carom.newCircle(-1000, -1000, 1)), 0
    for _, b in world:collisions() do
      if b == around then found = found + 1 end
    end
    assert.equal(count, found)
  end)
end)

describe("a ray of 1e15", function()
  it("gets past a pile that the index offers for every long stretch of it", function()
    local world = carom.newWorld()
    for i = 1, 100 do world:add(carom.newCircle(i, 1e4, 400)) end
    local target = world:add(carom.newCircle(3e14, 2e14, 400))
    for _ = 1, 200 do assert.equal(target, (world:raycast(0, 0, 3e14, 2e14))) end
  end)
end)
