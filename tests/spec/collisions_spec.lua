local carom = require "carom"
local frames = require "support.frames"
local kinds = require "support.kinds"
local lists = require "support.lists"

-- With nothing moving the two loops yield the same pairs, so they share their rules.
local LOOPS = {
  { "collisions", function(world, ...) return world:collisions(...) end },
  { "sweptCollisions", function(world, ...) return world:sweptCollisions(1, ...) end },
}

for _, entry in ipairs(LOOPS) do
  local loop = entry[2]

  describe(entry[1], function()
    local world, a, b, c, d, all

    before_each(function()
      world = carom.newWorld()
      a = world:add(carom.newCircle(3, 0, 5), "red")
      b = world:add(carom.newRectangle(-2, -2, 4, 4), "blue")
      c = world:add(carom.newCapsule(0, -5, 0, 5, 1), "red")
      d = world:add(carom.newCircle(-3, 0, 5), "blue")
      world:add(carom.newCircle(100, 0, 5), "red")
      all = { a, b, a, c, a, d, b, c, b, d, c, d }
    end)

    local function assertYields(expected, body)
      lists.assertEqual(expected, lists.ofPairs(body, loop(world)))
    end

    local function atFirstPair(deed)
      return function(first, second)
        if first == a and second == b then deed() end
      end
    end

    it("yields each pair of the world once, by a and then by b", function()
      assertYields(all)
    end)

    it("keeps within one layer", function()
      lists.assertPairs({ a, c }, loop(world, "red"))
      lists.assertPairs({ b, d }, loop(world, "blue", "blue"))
      lists.assertPairs({}, loop(world, "none"))
    end)

    it("goes across two layers with a from the first", function()
      lists.assertPairs({ a, b, a, d, c, b, c, d }, loop(world, "red", "blue"))
      lists.assertPairs({ b, a, b, c, d, a, d, c }, loop(world, "blue", "red"))
      lists.assertPairs({}, loop(world, "red", "none"))
    end)

    it("leaves out shapes that only touch", function()
      frames.each(function(f)
        local resting = carom.newWorld()
        for _, floor in ipairs(kinds.floors(f)) do resting:add(floor, "floor") end
        for _, shape in ipairs(kinds.standingAt(f, 25, 0)) do resting:add(shape, "body") end
        lists.assertPairs({}, loop(resting, "body", "floor"))
      end)
    end)

    it("skips the pairs of a removed shape", function()
      assertYields({ a, b, a, d, b, d }, atFirstPair(function() world:remove(c) end))
    end)

    it("skips them even if the shape is added again, which puts it last", function()
      assertYields({ a, b, b, c, b, d, c, d }, atFirstPair(function()
        world:remove(a)
        world:add(a)
      end))
      lists.assertPairs({ b, c, b, d, b, a, c, d, c, a, d, a }, loop(world))
    end)

    it("does not take a new shape for a removed one", function()
      assertYields({ a, b, a, d, b, d }, atFirstPair(function()
        world:remove(c)
        world:add(c:clone())
      end))
    end)

    it("skips a shape that another world has taken", function()
      assertYields({ a, b, a, d, b, d }, atFirstPair(function() carom.newWorld():add(c) end))
    end)

    it("ends when the world is cleared", function()
      assertYields({ a, b }, atFirstPair(function() world:clear() end))
    end)

    it("goes on with its pairs while moves, adds and new layers take effect", function()
      local added = {}
      assertYields(all, atFirstPair(function()
        c:setPosition(500, 0)
        world:add(d, "green")
        for i = 1, 100 do added[i] = world:add(carom.newCircle(0, 500, 1)) end
        lists.assertEqual({ c }, world:queryPoint(500, 0))
        lists.assertEqual(added, world:queryPoint(0, 500))
      end))
    end)

    it("nests", function()
      assertYields(all, function() lists.assertPairs({ b, d }, loop(world, "blue")) end)
    end)

    it("starts afresh after a break", function()
      for first in loop(world) do
        if first == b then break end
      end
      assertYields(all)
    end)

    it("may yield from its body", function()
      local step = coroutine.wrap(function()
        return "done", lists.ofPairs(coroutine.yield, loop(world))
      end)
      for i = 1, #all, 2 do
        assert.same({ all[i], all[i + 1] }, { step() })
        assertYields(all)
      end
      lists.assertEqual(all, select(2, step()))
    end)
  end)
end

describe("sweptCollisions", function()
  local function collect(world, ...)
    local hits = {}
    for a, b, t, x, y, nx, ny in world:sweptCollisions(...) do
      hits[#hits + 1] = { a, b, t, x, y, nx, ny }
    end
    return hits
  end

  local function assertPair(f, a, b, expected, hit)
    assert(hit[1] == a and hit[2] == b, "the wrong pair")
    f:assertHit(expected, hit[3], hit[4], hit[5], hit[6], hit[7])
  end

  it("catches a fast shot at a thin wall, in either order", function()
    frames.eachAndTurned(function(f)
      for _, wall in ipairs { f:box(50, -50, 2, 100), f:segment(50, -50, 50, 50) } do
        local world, shot = carom.newWorld(), f:circle(40, 0, 2)
        shot:setVelocity(f:vector(1920, 0))
        world:add(wall, "wall")
        world:add(shot, "shot")
        assertPair(f, shot, wall, { 4 / 15, 50, 0, -1, 0 },
          collect(world, 1 / 64, "shot", "wall")[1])
        assertPair(f, wall, shot, { 4 / 15, 50, 0, 1, 0 }, collect(world, 1 / 64)[1])
        lists.assertPairs({}, world:sweptCollisions(1 / 256))
        lists.assertPairs({}, world:collisions())
        f:assertPoint(40, 0, shot:getPosition())
      end
    end)
  end)

  it("uses both velocities", function()
    local world = carom.newWorld()
    local a, b = world:add(carom.newCircle(0, 0, 1)), world:add(carom.newCircle(10, 0, 1))
    a:setVelocity(6, 4)
    b:setVelocity(-2, 4)
    assert.same({ { a, b, 0.5, 7, 4, -1, 0 } }, collect(world, 2))
    b.vx = 6
    assert.same({}, collect(world, 1000))
  end)

  it("goes by t, then by add order, so a shot removed at its first hit has no second", function()
    local world = carom.newWorld()
    local far = world:add(carom.newCircle(80, 0, 5), "enemy")
    local upper = world:add(carom.newRectangle(30, -10, 5, 10), "enemy")
    local lower = world:add(carom.newRectangle(30, 0, 5, 10), "enemy")
    local shot = world:add(carom.newCircle(0, 0, 1), "shot")
    shot.vx = 100
    lists.assertPairs({ upper, shot, lower, shot, far, shot }, world:sweptCollisions(1))
    lists.assertEqual({ shot, upper }, lists.ofPairs(function(spent) world:remove(spent) end,
      world:sweptCollisions(1, "shot", "enemy")))
  end)

  it("keeps a pair's t whatever slow or distant pairs there are", function()
    for _, drift in ipairs { { x = 0, vx = 1e-11 }, { x = 1e13, vx = 2 } } do
      local world = carom.newWorld()
      world:add(carom.newCircle(drift.x, 100, 5)).vx = drift.vx
      world:add(carom.newCircle(drift.x + 10, 100, 5))
      local target, shot = world:add(carom.newCircle(10, 0, 1)), world:add(carom.newCircle(0, 0, 1))
      shot.vx = 32
      assert.same({ target, shot, 0.25, 9, 0, 1, 0 }, collect(world, 1)[2])
    end
  end)

  it("with no time yields what overlaps now", function()
    local world = carom.newWorld()
    local a, b = world:add(carom.newCircle(0, 0, 2)), world:add(carom.newCircle(3, 0, 2))
    world:add(carom.newCircle(9, 0, 2)).vx = -1000
    assert.same({ { a, b, 0, 1, 0, -1, 0 } }, collect(world, 0))
  end)
end)
