-- Weights, several layers as one crowd, and the promises of separate on its tuned paths.
local carom = require "carom"
local core = require "carom.core"
local frames = require "support.frames"
local moves = require "support.moves"
local near = require "support.near"
local newRandom = require "support.random"

local function weighed(shape, weight)
  shape.weight = weight
  return shape
end

local function countPairs(world, ...)
  local count = 0
  for _ in world:collisions(...) do count = count + 1 end
  return count
end

local MAKERS = {
  circles = function(f, x, y, random) return f:circle(x, y, random:between(2, 6)) end,
  boxes = function(f, x, y, random) return f:box(x, y, random:between(4, 9), 6) end,
  ["upright capsules"] = function(f, x, y, random)
    if random:chance(0.5) then return f:capsule(x, y, x + 5, y, 2) end
    return f:capsule(x, y, x, y + 4, 3)
  end,
  ["turned boxes and triangles"] = function(f, x, y, random)
    local shape = random:chance(0.5) and f:box(x, y, 8, 4) or f:polygon(x, y, { 0, 0, 8, 1, 2, 6 })
    shape.angle = random:between(0, 7)
    return shape
  end,
  ["circles, boxes and capsules"] = function(f, x, y, random)
    local kind = random:integer(1, 5)
    if kind == 1 then return f:capsule(x, y, x + 4, y + 3, 2) end
    return kind <= 3 and f:circle(x, y, 4) or f:box(x, y, 8, 5)
  end,
}

local function scatter(f, make, count, side)
  local world, random = carom.newWorld(), newRandom(7)
  for _ = 1, count do
    local shape = make(f, random:between(0, side), random:between(0, side), random)
    world:add(weighed(shape, random:between(1, 4)), "crowd")
  end
  return world
end

describe("a weight", function()
  it("is 1 at first, and is cloned", function()
    local shape = carom.newRectangle(0, 0, 1, 1)
    assert.equal(1, shape.weight)
    assert.equal(2.5, weighed(shape, 2.5):clone().weight)
  end)

  it("must be above 0", function()
    local shape = carom.newCircle(0, 0, 1)
    for _, weight in ipairs { 0, -1 } do
      assert.error_matches(function() shape.weight = weight end, "'weight'.*above 0")
    end
    assert.equal(1, shape.weight)
  end)

  it("shares an overlap in inverse proportion", function()
    frames.eachAndTurned(function(f)
      moves.eachMover(f, -6, 0, 10, 10, function(light)
        for _, heavy in ipairs { f:circle(30, 5, 30), f:box(0, -50, 30, 100) } do
          if light.kind == "capsule" and heavy.kind == "circle" then return end
          local copy, x, y = light:clone(), heavy:getPosition()
          assert.equal(0, moves.worldOf({ copy, weighed(heavy, 3) }):separate("default"))
          f:assertVector(-3, 0, copy.x - light.x, copy.y - light.y)
          f:assertVector(1, 0, heavy.x - x, heavy.y - y)
        end
      end)
    end)
  end)

  it("may differ from another by any factor", function()
    local light = weighed(carom.newCircle(6, 0, 5), 1e-300)
    local heavy = weighed(carom.newCircle(0, 0, 5), 1e15)
    for _, shapes in ipairs { { light, heavy }, { heavy:clone(), light:clone() } } do
      assert.equal(0, moves.worldOf(shapes):separate("default"))
      near(10, math.max(shapes[1].x, shapes[2].x), 1e-12)
      near(0, math.min(shapes[1].x, shapes[2].x), 1e-12)
    end
  end)

  it("does not keep a shape on a lighter one that is against a wall", function()
    local light, heavy = carom.newCircle(5, 0, 5), weighed(carom.newCircle(11, 0, 5), 1000)
    local world = moves.worldOf({ light, heavy }, "crowd")
    world:add(carom.newRectangle(-10, -50, 10, 100), "wall")
    for _ = 1, 3 do world:separate("crowd", "wall") end
    assert.equal(0, countPairs(world))
    near({ 5, 15 }, { light.x, heavy.x }, 1e-9)
  end)

  it("does not sink a shape through a row that is against a wall", function()
    for _, case in ipairs { { 3, 100, 40 }, { 3, 1000, 40 }, { 6, 1000, 88 } } do
      frames.each(function(f)
        for _, make in ipairs {
          function(x) return f:circle(x, 0, 8) end,
          function(x) return f:box(x - 8, -8, 16, 16) end,
        } do
          local row = {}
          for i = 1, case[1] do row[i] = make(16 * i - 8) end
          local world, heavy = moves.worldOf(row, "crowd"), weighed(row[#row], case[2])
          local start = f:casePoint(heavy:getPosition())
          world:add(f:box(-10, -50, 10, 100), "wall")
          for _ = 1, 40 do
            heavy:setVelocity(f:vector(-2, 0))
            world:advance(1, "crowd", "wall")
            world:separate("crowd", "wall")
          end
          near(case[3], 16 * #row - 8 + f:casePoint(heavy:getPosition()) - start, 1)
        end
      end)
    end
  end)
end)

describe("separate", function()
  it("has no solids if they are false", function()
    local world = moves.worldOf({ carom.newCircle(1, 0, 5), carom.newCircle(2, 0, 5) }, "crowd")
    world:add(carom.newSegment(-5, -50, -5, 50), "wall")
    assert.equal(0, world:separate("crowd", false, 1))
    near({ -3.5, 0, 6.5, 0 }, world:getPositions("crowd"), 1e-9)
    assert.error_matches(function() world:separate("crowd", true) end, "'solids'.*boolean")
  end)

  it("takes an array of layers as one, and none of them as solid", function()
    local one = scatter(frames.sizes[1], MAKERS.circles, 200, 100)
    local two = scatter(frames.sizes[1], MAKERS.circles, 200, 100)
    for i, shape in ipairs((two:getShapes())) do shape.layer = i % 3 == 0 and "b" or "a" end
    for _, world in ipairs { one, two } do world:add(carom.newCircle(50, 50, 9), "wall") end
    assert.equal(one:separate("crowd", "slide"), two:separate({ "a", "b", "unused" }, "slide"))
    assert.same({ one:getPositions("crowd") }, { two:getPositions { "a", "b" } })
  end)

  it("leaves alone boxes that touch, and parts those that overlap by the last bit", function()
    local row, x = {}, 0.1
    for i = 1, 20 do row[i], x = carom.newRectangle(x, 0.3, 0.7, 0.7, 0, 0), x + 0.7 end
    local world = moves.worldOf(row, "crowd")
    local before = world:getPositions("crowd")
    assert.equal(0, world:separate("crowd"))
    assert.same(before, (world:getPositions("crowd")))

    local a, b = carom.newRectangle(0, 0, 1, 1), carom.newRectangle(1 - 2 ^ -53, 0, 1, 1)
    assert(a:overlaps(b))
    assert.equal(0, moves.worldOf({ a, b }):separate("default"))
    assert.same({ 0, 0 }, { a.y, b.y })
  end)

  it("parts one large shape from more small ones than it has colours", function()
    local shapes = { weighed(carom.newCircle(0, 0, 100), 1e6) }
    for i = 1, 100 do
      shapes[i + 1] = carom.newCircle(99 * math.cos(i / 16), 99 * math.sin(i / 16), 2)
    end
    assert.equal(0, moves.worldOf(shapes):separate("default"))
  end)

  it("frees a member that is buried in a map, far from any edge", function()
    local world, tiles = carom.newWorld(), {}
    for i = 1, 100 do tiles[i] = 1 end
    world:add(carom.newTileMap(0, 0, 16, 16, 10, tiles), "wall")
    local buried = world:add(carom.newCircle(80, 50, 2), "crowd")
    world:separate("crowd", "wall")
    near({ 80, -2 }, { buried:getPosition() }, 1e-9)
  end)

  it("stops a member that is pushed far at a wall that was nowhere near", function()
    local small = carom.newCircle(10, 0, 1)
    local world = moves.worldOf({ small, weighed(carom.newCircle(0, 0, 100), 1e9) }, "crowd")
    local fence = world:add(carom.newSegment(60, -5, 60, 5), "wall")
    world:separate("crowd", function(other) return other == fence end, 1)
    assert.is_true(small.x <= 59)
  end)

  it("parts upright capsules by their sides, and by their round ends", function()
    local a, b = carom.newCapsule(0, -5, 0, 5, 3), carom.newCapsule(4, -2, 4, 8, 3)
    assert.equal(0, moves.worldOf({ a, b }):separate("default"))
    near({ -1, 0, 5, 3 }, { a.x, a.y, b.x, b.y }, 1e-9)
    a, b = carom.newCapsule(0, -10, 0, 0, 5), carom.newCapsule(3, 4, 13, 4, 5)
    assert.equal(0, moves.worldOf({ a, b }):separate("default"))
    near({ -1.5, -7, 9.5, 6 }, { a.x, a.y, b.x, b.y }, 1e-9)
  end)

  it("stops a member that is pushed a little way at a slanted or round wall", function()
    for _, wall in ipairs { carom.newSegment(-90, 106, 106, -90), carom.newCircle(79, 79, 100) } do
      local pushed = carom.newCircle(0, 0, 10)
      local world = moves.worldOf({ pushed, weighed(carom.newCircle(-12, -12, 10), 1e9) }, "crowd")
      world:add(wall, "wall")
      world:separate("crowd", "wall")
      assert.is_false(pushed:overlaps(wall))
      near(0, (pushed:distance(wall)), 1e-9)
    end
  end)

  for name, make in pairs(MAKERS) do
    it("brings " .. name .. " with room fully apart in any units, and then moves none", function()
      local extremes = { frames.new { scale = 2 ^ -100 }, frames.new { shift = 2 ^ 40 } }
      for _, list in ipairs { frames.sizes, extremes } do
        frames.each(function(f)
          local world = scatter(f, make, 100, 80)
          for calls = 1, 200 do
            local left = world:separate("crowd")
            if calls <= 20 then assert.equal(countPairs(world), left) end
            if left == 0 then break end
          end
          assert.equal(0, countPairs(world))
          local rested = world:getPositions("crowd")
          world:separate("crowd")
          assert.same(rested, (world:getPositions("crowd")))
        end, list)
      end
    end)

    it("counts the " .. name .. " that a few have been pushed onto", function()
      local f, random = frames.new { scale = 1 }, newRandom(11)
      for round = 0, 29 do
        local world = carom.newWorld()
        local function add(x, y) world:add(make(f, x, y, random), "crowd") end
        for i = 0, 899 do add(i % 30 * 14, math.floor(i / 30) * 14) end
        for _ = 1, 6 do add(200 + random:between(0, 9), 200 + random:between(0, 9)) end
        local left = world:separate("crowd", nil, round % 3)
        assert.equal(countPairs(world), left)
      end
    end)

    it("gives " .. name .. " the same bits on every kernel, whatever the history", function()
      finally(function() core.useKernel(core.kernels[1]) end)
      local first
      for nth, kernel in ipairs(core.kernels) do
        core.useKernel(kernel)
        local world = carom.newWorld()
        for i = 1, 50 * nth do world:add(carom.newCircle(i, 0, 3), "crowd") end
        world:separate("crowd")
        for _, shape in ipairs((world:getShapes())) do world:remove(shape) end
        for _, shape in ipairs((scatter(frames.sizes[1], make, 1500, 300):getShapes())) do
          world:add(shape:clone(), "crowd")
        end
        world:add(carom.newRectangle(100, 100, 60, 20), "wall")
        local results = { world:separate("crowd", "wall"), world:separate("crowd", "wall", 7) }
        results[3], first = world:getPositions("crowd"), first or results
        assert.same(first, results, kernel)
      end
    end)
  end

  it("lets a crowd that presses toward one point come to rest", function()
    local world, circles, motion = carom.newWorld(), {}, 0
    for i = 1, 300 do
      local distance = 7.5 * math.sqrt(i)
      local x, y = distance * math.cos(2.4 * i), distance * math.sin(2.4 * i)
      circles[i] = world:add(carom.newCircle(x, y, 6), "crowd")
    end
    for _ = 1, 100 do
      local before = world:getPositions("crowd")
      for _, circle in ipairs(circles) do
        local share = 1 / math.max(1, math.sqrt(circle.x ^ 2 + circle.y ^ 2))
        circle:translate(-circle.x * share, -circle.y * share)
      end
      world:separate("crowd")
      motion = 0
      for i, now in ipairs((world:getPositions("crowd"))) do
        motion = motion + math.abs(now - before[i]) / 300
      end
    end
    near(0, motion, 0.02, "mean motion in the last frame, as a share of their speed")
  end)
end)
