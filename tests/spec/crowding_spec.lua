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

describe("a pile of long diagonals", function()
  for _, radius in ipairs { 1, 60 } do
    it(("of radius %d gives each pair once and in order"):format(radius), function()
      local world, count = carom.newWorld(), 200
      for i = 1, count do
        world:add(carom.newCapsule(i / 1000, 0, 300, 300 + i / 1000, radius), nil, i)
      end
      local first, second = 1, 1
      for a, b in world:collisions() do
        if second == count then first, second = first + 1, first + 1 end
        second = second + 1
        assert(a.data == first and b.data == second, "a pair is missing or out of order")
      end
      assert.same({ count - 1, count }, { first, second })
    end)
  end
end)
