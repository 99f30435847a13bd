local carom = require "carom"
local frames = require "support.frames"
local kinds = require "support.kinds"
local lists = require "support.lists"

local function worldOf(shapes)
  local world = carom.newWorld()
  for _, shape in ipairs(shapes) do world:add(shape) end
  return world
end

-- Calls case(world, first, second) for the two shapes added in each order.
local function inEitherOrder(a, b, case)
  case(worldOf { a, b }, a, b)
  case(worldOf { b, a }, b, a)
end

local function othersOf(hits, n)
  local others = {}
  for i, hit in ipairs(hits) do others[i] = hit.other end
  return others, n
end

describe("a query", function()
  it("by circle finds what reaches into it, not what is a little farther", function()
    frames.eachAndTurned(function(f)
      for _, make in ipairs {
        function(x) return f:circle(x, 0, 2) end,
        function(x) return f:box(x - 2, -1, 4, 2) end,
        function(x) return f:capsule(x, -9, x, 9, 2) end,
        function(x) return f:chain(x, 0, { -2, -9, -2, 9, -9, 9 }) end,
      } do
        local reached, x, y = make(4.9), f:point(0, 0)
        inEitherOrder(reached, make(5.1), function(world)
          lists.assertEqual({ reached }, world:queryCircle(x, y, f:length(3)))
        end)
      end
    end)
  end)

  it("is exact, not by bounds", function()
    local world = worldOf {
      carom.newCircle(0, 0, 20), carom.newPolygon(0, 0, kinds.L_SHAPE),
      carom.newSegment(0, 20, 20, 0), carom.newCapsule(0, 20, 20, 0, 2),
      carom.newChain(0, 0, { 0, 0, 30, 0, 30, 30, 0, 30 }, true),
    }
    lists.assertEqual({}, world:queryPoint(17, 17))
    lists.assertEqual({}, world:queryCircle(17, 17, 2))
    lists.assertEqual({}, world:queryRectangle(16, 16, 2, 2))
    lists.assertEqual({}, world:queryShape(carom.newSegment(15, 19, 19, 15)))
  end)

  it("leaves out what only touches", function()
    frames.each(function(f)
      local floors = kinds.floors(f)
      local world, x, y = worldOf(floors), f:point(25, -5)
      lists.assertEqual({}, world:queryPoint(f:point(25, 0)))
      lists.assertEqual({}, world:queryCircle(x, y, f:length(5)))
      lists.assertEqual({}, world:queryRectangle(f:bounds(20, -5, 9, 5)))
      lists.assertEqual(floors, world:queryCircle(x, y, f:length(5 + 2 ^ -30)))
      lists.assertEqual(floors, world:queryRectangle(f:bounds(20, -5, 9, 5 + 2 ^ -30)))
    end)
  end)

  it("by shape never lists that shape, which need not be in the world", function()
    kinds.each(function(shape)
      local other = carom.newCircle(0, 0, 1)
      local world = worldOf { shape, other }
      lists.assertEqual({ other }, world:queryShape(shape))
      lists.assertEqual({ shape, other }, world:queryShape(other:clone()))
      lists.assertEqual({ shape, other }, world:queryShape(carom.newWorld():add(other:clone())))
    end)
  end)
end)

describe("nearest", function()
  it("measures to the outline, not the centre", function()
    frames.eachAndTurned(function(f)
      for _, floor in ipairs(kinds.floors(f)) do
        inEitherOrder(floor, f:circle(25, -15, 1), function(world)
          local shape, distance = world:nearest(f:point(25, -6))
          assert(shape == floor)
          f:assertLength(6, distance)
        end)
      end
    end)
  end)

  it("gives 0 inside, and the first added on a tie", function()
    inEitherOrder(carom.newCircle(0, 0, 50), carom.newCircle(0, 1, 2), function(world, first)
      assert.same({ first, 0 }, { world:nearest(0, 0) })
    end)
    inEitherOrder(carom.newCircle(-7, 0, 2), carom.newSegment(5, -9, 5, 9), function(world, first)
      assert.same({ first, 5 }, { world:nearest(0, 0) })
    end)
  end)

  it("looks as far as it must, or up to maxDistance", function()
    local far = carom.newCircle(1e12, 0, 2)
    local world = worldOf { far }
    assert.same({ far, 1e12 - 2 }, { world:nearest(0, 0) })
    assert.same({ far, 8 }, { world:nearest(1e12 - 10, 0, nil, 8) })
    assert.is_nil(world:nearest(1e12 - 10, 0, nil, 7.999))
    assert.same({ far, 0 }, { world:nearest(1e12, 0, nil, 0) })
  end)
end)

describe("a cast through a world", function()
  it("gives the first hit, and all hits by t", function()
    frames.eachAndTurned(function(f)
      local close, far = f:circle(15, 0, 3), f:box(16, -50, 90, 100)
      inEitherOrder(close, far, function(world)
        assert(world:raycast(f:points(0, 0, 20, 0)) == close)
        f:assertHit({ 0.6, 12, 0, -1, 0 }, select(2, world:raycast(f:points(0, 0, 20, 0))))

        local hits, n = world:raycastAll(f:points(0, 0, 20, 0))
        lists.assertEqual({ close, far }, othersOf(hits, n))
        f:assertHit({ 0.8, 16, 0, -1, 0 }, hits[2].t, hits[2].x, hits[2].y, hits[2].nx, hits[2].ny)

        local mover = f:box(-2, -1, 4, 2)
        assert(world:sweep(mover, f:vector(20, 0)) == close)
        f:assertHit({ 0.5, 12, 0, -1, 0 }, select(2, world:sweep(mover, f:vector(20, 0))))

        assert(not world:raycast(f:points(0, 0, -900, 0)))
        assert(not world:sweep(mover, f:vector(9, 0)))
      end)
    end)
  end)

  it("breaks a tie, also one within rounding, by add order", function()
    frames.eachAndTurned(function(f)
      for _, floor in ipairs(kinds.floors(f)) do
        inEitherOrder(floor, f:circle(25, 7, 7), function(world, first, second)
          assert(world:raycast(f:points(25, -9, 25, 4)) == first)
          assert(world:sweep(f:circle(25, -9, 2), f:vector(0, 13)) == first)
          lists.assertEqual({ first, second }, othersOf(world:raycastAll(f:points(25, -9, 25, 4))))
        end)
      end
    end)
  end)

  it("does not leak down the seam between two tiles", function()
    frames.eachAndTurned(function(f)
      local world = worldOf { f:box(0, 0, 10, 10), f:box(10, 0, 10, 10) }
      f:assertHit({ 0.25, 10, 0, 0, -1 }, select(2, world:raycast(f:points(10, -10, 10, 30))))
      f:assertFraction(0.25, select(2, world:sweep(f:circle(10, -10, 0), f:vector(0, 40))))
    end)
  end)

  it("passes over the shape that it starts in, or sweeps", function()
    local ship, rock = carom.newCircle(0, 0, 2), carom.newCircle(12, 0, 2)
    local world = worldOf { ship, rock }
    assert.same({ rock, 0.5, 10, 0, -1, 0 }, { world:raycast(0, 0, 20, 0) })
    assert.same({ rock, 0.5, 10, 0, -1, 0 }, { world:sweep(ship, 16, 0) })
    assert.equal(0, ship.x)
  end)

  it("lists a shape once, where the ray first enters it", function()
    local comb = carom.newChain(0, 0, { 10, -5, 10, 5, 20, 5, 20, -5, 30, -5, 30, 5 })
    assert.same({ { { other = comb, t = 0.25, x = 10, y = 0, nx = -1, ny = 0 } }, 1 },
      { worldOf({ comb }):raycastAll(0, 0, 40, 0) })
  end)
end)
