local carom = require "carom"
local cave = require "support.cave"
local context = require "support.context"
local frames = require "support.frames"
local kinds = require "support.kinds"
local lists = require "support.lists"
local moves = require "support.moves"
local near = require "support.near"
local tiles = require "support.tiles"

-- Calls case(f, world) with one-way ledges of every kind whose top runs from 0, 0 to 100, 0.
local function eachLedge(case)
  local function try(f, ledge)
    context(function() return "with the ledge " .. tostring(ledge) end,
      function() case(f, moves.worldOf { ledge }) end)
  end
  local someFrames = { frames.exact[1], frames.exact[14], frames.exact[27], frames.turned[10] }
  frames.each(function(f)
    for _, ledge in ipairs(kinds.floors(f)) do
      -- A turned box carries the turn in its angle, and the direction turns with it.
      if ledge.angle == 0 then ledge:setOneWay(f:direction(0, -1)) else ledge:setOneWay(0, -1) end
      try(f, ledge)
    end
  end, someFrames)
  frames.each(function(f)
    local map = tiles.map(f:length(10), { "----------" })
    map:setPosition(f:point(0, 0))
    try(f, map)
  end, frames.sizes)
end

local function ledgeAndBox(x, y)
  local ledge = carom.newRectangle(0, 0, 100, 10)
  ledge:setOneWay(0, -1)
  return moves.worldOf { ledge }, ledge, carom.newRectangle(x, y, 10, 10)
end

describe("a one-way shape or tile", function()
  it("stops a mover from its side, and carries it along", function()
    eachLedge(function(f, world)
      moves.eachMover(f, 10, -30, 10, 10, function(mover)
        f:assertVector(5, 20, moves.by(f, world, mover, 5, 500))
        for _ = 1, 4 do f:assertVector(15, 0, moves.by(f, world, mover, 15, 3)) end
      end)
    end)
  end)

  it("lets a mover jump through from behind, a step at a time, and land on top", function()
    eachLedge(function(f, world)
      moves.eachMover(f, 70, 45, 10, 10, function(mover)
        for _ = 1, 10 do
          local dx, dy, hits, n = moves.by(f, world, mover, 0, -6)
          f:assertVector(0, -6, dx, dy)
          moves.assertMet({}, hits, n)
        end
        f:assertVector(0, 5, moves.by(f, world, mover, 0, 20))
      end)
    end)
  end)

  it("does not catch a concave mover by its head or its arm as that falls back", function()
    eachLedge(function(f, world)
      for _, kind in ipairs { "compound", "hourglass", "cross" } do
        for _, x in ipairs { 45, 50, 54.5 } do
          local placeX, placeY = f:point(x, -14)
          local mover = f:placed(placeX, placeY, cave.KINDS[kind](16, 32))
          for _ = 1, 12 do f:assertVector(0, 3, moves.by(f, world, mover, 0, 3)) end
        end
      end
    end)
  end)

  it("lets a mover fall back that has not cleared it", function()
    eachLedge(function(f, world)
      moves.eachMover(f, 70, -9.5, 10, 10, function(mover)
        f:assertVector(0, 100, moves.by(f, world, mover, 0, 100))
      end)
    end)
  end)

  it("never pushes anything out", function()
    eachLedge(function(f, world)
      local ball = world:add(f:circle(50, -2, 5), "crowd")
      assert(select(3, world:pushOut(ball)))
      world:separate("crowd", "slide")
      f:assertVector(0, 0, moves.by(f, world, ball, 0, 0))
      f:assertPoint(50, -2, ball:getPosition())
    end)
  end)

  it("is an ordinary shape to tests, queries and casts", function()
    eachLedge(function(f, world)
      local ledge, ball = world:getShapes()[1], f:circle(50, -2, 5)
      assert(ledge:overlaps(ball))
      lists.assertEqual({ ledge }, world:queryShape(ball))
      assert(world:raycast(f:points(70, 90, 70, -10)) == ledge)
      assert(world:sweep(f:circle(70, 90, 5), f:vector(0, -200)) == ledge)
    end)
  end)
end)

describe("a one-way shape", function()
  it("catches a concave mover by an arm that comes down on its end", function()
    local cross = cave.KINDS.cross(16, 32)
    cross:setPosition(-6, -20)
    local x, y = ledgeAndBox(0, 0):move(cross, -6, 10)
    near({ -6, -8 }, { x, y }, 1e-9)
  end)

  it("that is wholly inside a concave mover does not hold it", function()
    local x, y = ledgeAndBox(0, 0):move(cave.KINDS.cross(600, 600), 0, 400)
    assert.same({ 0, 400 }, { x, y })
  end)

  it("does not stop a mover at a side square to its direction", function()
    local world, _, box = ledgeAndBox(-20, -5)
    assert.same({ 200, -5, {}, 0 }, { world:move(box, 200, -5) })
  end)

  it("stops a mover wherever the normal leans its way", function()
    local world, ledge, box = ledgeAndBox(-20, -5)
    ledge:setOneWay(-0.01, -1)
    assert.equal(-10, (world:move(box, 200, -5)))
  end)

  it("turns its direction with it", function()
    local world, ledge, box = ledgeAndBox(-50, 40)
    ledge.angle = math.pi / 2
    assert.equal(50, (world:move(box, 50, 40)))
    assert.equal(0, (world:move(box, -50, 40)))
  end)

  it("takes a direction of any length, keeps it in a clone, and is cleared by no arguments",
    function()
      local world, ledge, box = ledgeAndBox(20, 50)
      ledge:setOneWay(0, -250)
      world:remove(ledge)
      local twin = world:add(ledge:clone())
      assert.equal(-50, (select(2, world:check(box, 20, -50))))
      twin:setOneWay()
      assert.equal(10, (select(2, world:check(box, 20, -50))))
    end)

  it("answers with the response asked for, from its side only", function()
    local world, _, box = ledgeAndBox(20, -20)
    for response, y in pairs { touch = -10, bounce = -60 } do
      box.y = -20
      near(y, select(2, world:move(box, 20, 40, { default = response })), 1e-12, response)
      for _, start in ipairs { 40, 3 } do
        box.y = start
        assert.same({ 20, -20, {}, 0 }, { world:move(box, 20, -20, { default = response }) })
      end
    end
  end)

  it("stops a mover that passed through it earlier in the same move", function()
    local world, _, box = ledgeAndBox(20, 20)
    world:add(carom.newRectangle(0, -40, 100, 10), "ceiling")
    world:move(box, 20, -200, { ceiling = "bounce", default = "touch" })
    assert.equal(-10, box.y)
  end)
end)

describe("a one-way tile", function()
  it("catches a mover that is still inside the one above", function()
    local world = moves.worldOf { tiles.map(10, { "--", "..", "--" }) }
    local _, y, hits = world:move(carom.newRectangle(2, 1, 6, 6), 2, 100)
    assert.same({ 14, 1, 3 }, { y, hits[1].column, hits[1].row })
  end)

  it("does not hide the face of a solid tile next to it", function()
    local world = moves.worldOf { tiles.map(10, { "###", "--#", "###" }) }
    local box = carom.newRectangle(-20, 12, 6, 6)
    assert.equal(14, (world:move(box, 100, 12)))
    assert.equal(10, (select(2, world:move(box, 14, -100))))
    assert.equal(14, (select(2, world:move(box, 14, 100))))
  end)
end)

describe("a one-way outline of many edges", function()
  it("stops a mover at one link after letting it through another", function()
    local world = carom.newWorld()
    -- From the lower left, the first link is met from below and the second from above.
    world:add(carom.newChain(0, 0, { 0, 0, 100, 200, 200, 0 })):setOneWay(0, -1)
    local ball = carom.newCircle(-50, 100, 5)
    local _, _, hits, count = world:move(ball, 300, 100, { default = "touch" })
    assert.equal(1, count)
    near(150 - 5 * math.sqrt(1.25), hits[1].touchX, 1e-9)
  end)

  it("is passed from below by a mover that covers thousands of them", function()
    local world, outline = carom.newWorld(), {}
    for i = 1, 10000 do
      local angle, radius = i * math.pi / 5000, 100 + i % 2 / 100
      outline[i] = { radius * math.cos(angle), radius * math.sin(angle) }
    end
    world:add(carom.newPolygon(0, 0, outline)):setOneWay(0, -1)
    local _, y, _, count = world:move(carom.newRectangle(-200, 150, 400, 400), -200, -600)
    assert.same({ -600, 0 }, { y, count })
  end)
end)

describe("a ledge that a mover meets corner on corner", function()
  it("does not stop it dead on the very end of the mover's own face", function()
    local world, ledge = carom.newWorld(), carom.newRectangle(0, 0, 48, 48)
    ledge:setOneWay(0, -1)
    world:add(ledge)
    local diamond = carom.newPolygon(-20, -20, { 0, 0, -4, 4, -8, 0, -4, -4 })
    assert.equal(20, (select(2, world:move(diamond, 20, 20))))
  end)
end)

describe("a row of ledges", function()
  it("holds a point that comes to a seam at a slope of rounding", function()
    local world, far = carom.newWorld(), 2 ^ 24
    for y = 32, 208, 16 do
      world:add(carom.newChain(far, far + y, { -16, 0, 0, 0, 0, 16, -16, 16 })):setOneWay(1, 0)
    end
    local point = carom.newCircle(16777216.000000238, far + 48, 0)
    assert.equal(16777216.000000238, (world:move(point, 16777215.999998638, far + 192)))
  end)
end)
