-- A mover ends on its own side, and its hits are of real surfaces. Each case runs in every frame.
local carom = require "carom"
local frames = require "support.frames"
local moves = require "support.moves"
local near = require "support.near"
local tiles = require "support.tiles"

local function bounce() return "bounce" end

local function eachOrder(shapes, case)
  for _ = 1, #shapes do
    table.insert(shapes, table.remove(shapes, 1))
    case(moves.worldOf(shapes))
  end
end

describe("a mover with its centre in the open", function()
  it("stays when a pusher squeezes it against a wall", function()
    frames.eachAndTurned(function(f)
      local floor, pusher = f:box(0, 200, 1000, 200), f:box(89, 0, 100, 200)
      for _, wall in ipairs { f:box(200, 0, 8, 200), f:segment(200, 0, 200, 200) } do
        eachOrder({ floor, wall, pusher }, function(world)
          moves.eachMover(f, 188, 176, 12, 24, function(mover)
            local dx, dy, hits, n = moves.by(f, world, mover, 0, 1)
            near({ 0, 0 }, { dx, dy }, 0, "motion")
            moves.assertMet({ pusher }, hits, n)
            assert(hits[1].inside and hits[1].dirX == 0 and hits[1].dirY == 0)
            f:assertNormal(1, 0, hits[1].nx, hits[1].ny)
          end)
        end)
      end
    end)
  end)

  it("stays under a press, and is told that the floor pushes up, seams or not", function()
    frames.each(function(f)
      moves.eachLevel(f, 0, 100, 16, { "######" }, function(world)
        local press = world:add(f:box(-100, 70, 300, 8))
        local dx, dy, hits, n = moves.by(f, world, f:box(36.5, 77, 12, 24), 2, 0)
        near({ 0, 0 }, { dx, dy }, 0, "motion")
        assert(n >= 2 and hits[n].other == press)
        for i, hit in ipairs(hits) do f:assertNormal(0, i == n and 1 or -1, hit.nx, hit.ny) end
      end)
    end)
  end)

  it("slips out sideways from under the edge of a press", function()
    frames.eachAndTurned(function(f)
      local world = moves.worldOf { f:box(-100, 24, 300, 2), f:box(-100, -2, 104, 4) }
      f:assertVector(4, 0, moves.by(f, world, f:box(0, 0, 12, 24), 0, 0))
      local dx, dy, hits = moves.by(f, world, f:box(0, 0, 12, 24), 9, 0)
      f:assertVector(9, 0, dx, dy)
      f:assertNormal(1, 0, hits[1].nx, hits[1].ny)
    end)
  end)

  it("does not leave a looped chain that it has outgrown", function()
    frames.eachAndTurned(function(f)
      local world = moves.worldOf { f:chain(0, 0, { 0, 0, 10, 0, 10, 10, 0, 10 }, true) }
      for _, mover in ipairs { f:circle(4, 5, 6), f:segment(-1, -2, 11, 11) } do
        local dx, dy = moves.by(f, world, mover, 30, 0)
        near({ 0, 0 }, { dx, dy }, 0, "motion")
      end
    end)
  end)
end)

describe("a mover with its centre buried", function()
  it("leaves by a longer way that crosses no other solid", function()
    frames.each(function(f)
      local door, wall = f:box(0, -100, 40, 200), f:box(40, -100, 2, 200)
      eachOrder({ door, wall }, function(world)
        local mover = f:box(34, 0, 4, 4)
        local x, y = mover:getPosition()
        local _, _, hits = world:check(mover, x, y)
        f:assertVector(-38, 0, hits[1].touchX - x, hits[1].touchY - y)
        local outX, outY = world:pushOut(mover)
        f:assertVector(8, 0, outX - x, outY - y)
      end)
    end)
  end)
end)

describe("an inside hit", function()
  it("has the floor's normal, never that of a seam", function()
    frames.eachAndTurned(function(f)
      moves.eachLevel(f, 0, 100, 16, { "####" }, function(world)
        local dx, dy, hits, n = moves.by(f, world, f:box(4.5, 77, 12, 24), 2, 0.25)
        f:assertVector(2, -1, dx, dy)
        assert(n >= 1)
        for _, hit in ipairs(hits) do
          assert(hit.inside)
          f:assertNormal(0, -1, hit.nx, hit.ny)
        end
      end)
    end)
  end)

  it("has the normal of the way that the mover went", function()
    local world = moves.worldOf { carom.newRectangle(0, 0, 8, 8) }
    local x, y, hits = world:move(carom.newRectangle(3, 3, 2, 2), 3, 3)
    assert.same({ 3, -2, 0, -1 }, { x, y, hits[1].nx, hits[1].ny })
  end)

  it("has its wall's normal for a thin mover, though a far larger shape is near", function()
    local floor, wall = carom.newRectangle(0, 100, 100, 16), carom.newRectangle(100, 60, 16, 56)
    local world = moves.worldOf { floor, wall, carom.newRectangle(0, 116, 10000, 16) }
    local x, y, hits, n = world:move(carom.newSegment(82, 83, 102, 103), 92, 93)
    near({ 90, 90 }, { x, y }, 1e-11, "position")
    assert.equal(2, n)
    assert.same({ true, 0, -1 }, { hits[1].inside, hits[1].nx, hits[1].ny })
    assert.same({ true, -1, 0 }, { hits[2].inside, hits[2].nx, hits[2].ny })
  end)

  it("has its wall's normal in a corner between a short wall and a long, turned floor", function()
    for turn = 1, 20 do
      local f = frames.new { angle = turn * 0.3 }
      local world = moves.worldOf { f:box(-50000, 100, 100000, 16), f:box(100, 60, 16, 40) }
      local dx, dy, hits, n = moves.by(f, world, f:segment(82, 83, 102, 103), 0, 0)
      near({ -2, -3 }, { f:caseDirection(dx, dy) }, 1e-8, "motion")
      assert.equal(2, n)
      f:assertNormal(0, -1, hits[1].nx, hits[1].ny)
      f:assertNormal(-1, 0, hits[2].nx, hits[2].ny)
    end
  end)

  it("has its wall's normal for a box pushed into a pinch near a far larger shape", function()
    local world = moves.worldOf {
      carom.newRectangle(0.2, -0.19999999999999996, 0.1, 0.1),
      carom.newRectangle(0.1, -0.19999999999999996, 0.1, 0.1),
      carom.newRectangle(0.1, 0, 0.1, 0.1),
      carom.newRectangle(-2, 0.002, 300, 0.1),
    }
    local x, y, hits = world:move(carom.newRectangle(0.15, -0.11, 0.09, 0.1), 0.15, -0.11)
    near({ 0.15, -0.1 }, { x, y }, 1e-13, "position")
    assert.same({ true, 0, 1 }, { hits[1].inside, hits[1].nx, hits[1].ny })
  end)

  it("is the only one for its wall, and the push is no bounce", function()
    frames.eachAndTurned(function(f)
      moves.eachLevel(f, 100, -100, 200, { "#" }, function(world)
        for _, case in ipairs { { 5, nil, -2 }, { 0, bounce, -2 }, { 5, bounce, -7 } } do
          moves.eachMover(f, 90, 0, 12, 12, function(mover)
            local dx, dy, hits, n = moves.by(f, world, mover, case[1], 0, case[2])
            f:assertVector(case[3], 0, dx, dy)
            assert(n == 1 and hits[1].inside)
          end)
        end
      end)
    end)
  end)
end)

describe("the tip of a ramp that lies flush on a floor", function()
  it("is no wall", function()
    local slopeX, slopeY = -1 / math.sqrt(17), -4 / math.sqrt(17)
    frames.eachAndTurned(function(f)
      for _, shapes in ipairs {
        { f:box(0, 100, 200, 16), f:polygon(0, 0, { 32, 100, 64, 92, 64, 100 }) },
        { f:polygon(0, 0, { 0, 100, 32, 100, 64, 92, 64, 116, 0, 116 }) },
        { f:chain(0, 0, { 0, 100, 32, 100, 64, 92 }) },
      } do
        eachOrder(shapes, function(world)
          local _, _, hits = moves.by(f, world, f:box(19.5, 75, 12, 24), 1, 6)
          local hasSlope = false
          for _, hit in ipairs(hits) do
            local nx = f:caseDirection(hit.nx, hit.ny)
            hasSlope = hasSlope or nx < -0.1
            f:assertNormal(nx < -0.1 and slopeX or 0, nx < -0.1 and slopeY or -1, hit.nx, hit.ny)
          end
          assert(hasSlope)
        end)
      end
    end)
  end)
end)

describe("several ledges in one shape", function()
  it("are each judged by themselves", function()
    local map = tiles.map(16, { "##", "..", "##" })
    local chain = carom.newChain(0, 0, { 0, 16, 32, 16, 32, 32, 0, 32 })
    local outline =
      carom.newPolygon(0, 0, { 0, 0, 40, 0, 40, 48, 0, 48, 0, 32, 32, 32, 32, 16, 0, 16 })
    for _, ledges in ipairs { map, chain, outline } do
      ledges:setOneWay(0, -1)
      local x, y = moves.worldOf({ ledges }):move(carom.newRectangle(2, 5, 10, 20), 2, 200)
      assert.same({ 2, 12 }, { x, y })
    end
  end)

  it("stop a mover however many it has passed", function()
    local flat = {}
    for i = 0, 199 do flat[i + 1] = { i, i % 2 * 20 } end
    flat[201], flat[202] = { 300, 20 }, { 320, 0 }
    local world = moves.worldOf { carom.newChain(0, 0, flat) }
    world:getShapes()[1]:setOneWay(-1, 0)
    local x = world:move(carom.newCircle(400, 10, 0.1), -10, 10)
    assert.equal(-10, x)
    world:add(carom.newRectangle(-30, 0, 10, 20), "spring")
    local _, _, hits = world:check(carom.newCircle(400, 10, 0.1), -100, 10, function(_, other)
      return other.layer == "spring" and "bounce" or "touch"
    end)
    assert.equal(2, #hits)
    near(0.5 - 0.1 * math.sqrt(401) / 20, hits[2].touchX, 1e-9)
  end)
end)

describe("the end of a ledge", function()
  local function eachLedge(case)
    frames.eachAndTurned(function(f)
      for _, ledge in ipairs { f:box(100, 100, 48, 16), f:segment(100, 100, 148, 100) } do
        if ledge.angle == 0 then ledge:setOneWay(f:direction(0, -1)) else ledge:setOneWay(0, -1) end
        case(f, moves.worldOf { ledge })
      end
    end)
  end

  it("lets a round mover walk past it", function()
    eachLedge(function(f, world)
      f:assertVector(90, 0, moves.by(f, world, f:circle(80, 99, 6), 90, 0))
      f:assertVector(90, 1, moves.by(f, world, f:circle(80, 98, 6), 90, 1))
    end)
  end)

  it("catches a round mover that lands within 45 degrees of its top", function()
    eachLedge(function(f, world)
      local function touch() return "touch" end
      f:assertVector(0, 16, moves.by(f, world, f:circle(97, 80, 5), 0, 50, touch))
      f:assertVector(0, 50, moves.by(f, world, f:circle(96, 80, 5), 0, 50, touch))
    end)
  end)

  it("catches a round mover that a bounce on the spot turns onto it", function()
    eachLedge(function(f, world)
      local spring = world:add(f:box(0, 81, 200, 10))
      local function response(_, other) return other == spring and "bounce" or "slide" end
      f:assertVector(-9.6, 7.2, moves.by(f, world, f:circle(97, 96, 5), 0, -20, response))
    end)
  end)

  it("catches a round mover that falls through the ledge which is stacked on it", function()
    eachLedge(function(f, world)
      local upper = world:add(f:box(100, 84, 48, 16))
      if f.angle then upper:setOneWay(0, -1) else upper:setOneWay(f:direction(0, -1)) end
      f:assertVector(0, 6, moves.by(f, world, f:circle(97, 90, 5), 0, 8, "touch"))
    end)
  end)

  it("is not the crest between two ledges", function()
    local roof = carom.newChain(0, 0, { -10, 30, 0, 0, 10, 30 })
    roof:setOneWay(0, -1)
    local ball = carom.newCircle(4, -20, 5)
    local _, y = moves.worldOf({ roof }):move(ball, 4, 50, { default = "touch" })
    near(-3, y, 1e-9)
  end)
end)

describe("an axis that a mover does not move on", function()
  it("keeps its bits when it lands on a ramp", function()
    local world = moves.worldOf { carom.newPolygon(0, 0, { 0, 100, 100, 63, 100, 100 }) }
    for i = 0, 200 do
      local x = 10 + i * 0.37
      assert.equal(x, (world:move(carom.newRectangle(x, 0, 10, 10), x, 200, { default = "touch" })))
    end
  end)
end)

describe("a thin mover that comes from a short floor onto a long one", function()
  local movers = {
    point = function(f) return f:circle(1, -1, 0) end,
    segment = function(f) return f:segment(0.5, -1, 1.5, -3) end,
    dart = function(f) return f:polygon(1, -1, { 0, 0, 2, -3, 4, 0, 2, -1 }) end,
  }

  -- The mover has landed on the short floor.
  local function eachFloor(newMover, case)
    frames.eachAndTurned(function(f)
      for _, length in ipairs { 40, 1000, 1e4 } do
        local ledge = f:box(10, 0, length, 10)
        if f.angle then ledge:setOneWay(0, -1) else ledge:setOneWay(f:direction(0, -1)) end
        for _, long in ipairs { f:box(10, 0, length, 10), f:segment(10, 0, length, 0), ledge } do
          local world, mover = moves.worldOf { f:box(0, 0, 10, 10), long }, newMover(f)
          local dx, dy = f:vector(0, 2)
          world:move(mover, mover.x + dx, mover.y + dy)
          case(f, world, mover)
        end
      end
    end)
  end

  for name, newMover in pairs(movers) do
    it("slides over the seam as a " .. name, function()
      eachFloor(newMover, function(f, world, mover)
        moves.by(f, world, mover, 15, 1)
        near(16, (f:casePoint(mover:getPosition())), 1e-6)
      end)
    end)

    it("walks over the seam as a " .. name, function()
      eachFloor(newMover, function(f, world, mover)
        local upX, upY = f:direction(0, -1)
        mover:setVelocity(f:vector(15, 1))
        local ground, wall = world:walk(mover, 1, { upX = upX, upY = upY })
        assert.truthy(ground)
        assert.is_nil(wall)
        near(16, (f:casePoint(mover:getPosition())), 1e-6)
      end)
    end)

    it("keeps its footing on the way back as a " .. name, function()
      eachFloor(newMover, function(f, world, mover)
        local upX, upY = f:direction(0, -1)
        moves.by(f, world, mover, 15, 1)
        mover:setVelocity(f:vector(-15, 1))
        assert.truthy((world:walk(mover, 1, { upX = upX, upY = upY })))
      end)
    end)
  end
end)

describe("a point that is lifted to its gap from a long floor", function()
  local ledges = {
    circle = carom.newCircle(0, 0.5, 0.75),
    segment = carom.newSegment(1.059, 0.5, 0.059, 1.5),
  }
  for name, ledge in pairs(ledges) do
    it("is not lifted through a one-way " .. name .. " that leans over it", function()
      local floor = carom.newRectangle(-100, 1, 101, 1)
      floor:setOneWay(0, -1)
      ledge:setOneWay(1, 0)
      local point = carom.newCircle(1.25, 1, 0)
      local x, y, hits, n = moves.worldOf({ floor, ledge }):move(point, -1.75, 1)
      near({ 0.559, 1 }, { x, y }, 1e-4, "stop")
      moves.assertMet({ floor, ledge }, hits, n)
    end)
  end
end)

describe("a point that skims a small floor at the gap of a large one", function()
  it("does not sink through it beside a far larger shape", function()
    local world = moves.worldOf {
      carom.newSegment(-1600, 0, -8, 0), carom.newSegment(-8, 0, -1, 0),
      carom.newSegment(-1, 0, 0.25, 0), carom.newRectangle(0.25, 0, 8, 7000),
    }
    local point = carom.newCircle(-15, -1, 0)
    world:move(point, -15, 1)
    local _, y = world:move(point, 7, 0.001)
    assert.is_true(y < 0)
  end)
end)

describe("a mover that turns into a pinch between two corners", function()
  it("goes through, and reports the side that it slid on once", function()
    local function turned(angle, ...)
      local box = carom.newRectangle(...)
      box.angle = angle
      return box
    end
    local side = turned(0.47484978776185299, 50331730.893252, 50331961.446500652, 60, 36)
    local corner = turned(3.6550011437642396, 50331721.209212549, 50331954.359937325, 132, 24)
    local mover = turned(6.9149217269918513, 50331710.099856526, 50331975.970015004, 12, 48)
    local x, y, hits, n =
      moves.worldOf({ side, corner }):move(mover, 50331773.878926478, 50331888.813659899)
    near({ 50331770.460501671, 50331887.056308597 }, { x, y }, 1e-6, "end")
    assert.are.equal(2, n)
    assert.are.equal(side, hits[1].other)
    assert.are.equal(corner, hits[2].other)
  end)
end)

describe("a mover that is hemmed in, and overlaps by rounding", function()
  local HAIR = 2 ^ -35 -- half a rounding at 1,024, the most that a push leaves

  local function hemmedIn(mover)
    local world = carom.newWorld()
    world:add(carom.newRectangle(984 + HAIR, 0, 16, 16))
    world:add(carom.newRectangle(1016, 0, 16, 16))
    return world, world:add(mover)
  end

  for name, make in pairs {
    box = function() return carom.newRectangle(1000, 0, 16, 16) end,
    ball = function() return carom.newCircle(1008, 8, 8) end,
  } do
    it("does not jump out, as a " .. name, function()
      local world, mover = hemmedIn(make())
      local x, y = mover:getPosition()
      world:move(mover, x + 1, y)
      assert.near(x, mover.x, 1e-6)
      assert.near(y, mover.y, 1e-6)
    end)

    it("still slides along the gap, as a " .. name, function()
      local world, mover = hemmedIn(make())
      local x, y = mover:getPosition()
      world:move(mover, x, y + 1)
      assert.near(x, mover.x, 1e-6)
      assert.near(y + 1, mover.y, 1e-6)
    end)
  end
end)
