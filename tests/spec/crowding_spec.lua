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
