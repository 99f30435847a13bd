-- Moves that other libraries get wrong, each in every frame and with every kind of mover.
local frames = require "support.frames"
local moves = require "support.moves"
local near = require "support.near"

-- For the cases of hundreds of moves: every size and every way, but not every pairing of them.
local SOME_FRAMES = {}
for i = 1, #frames.exact, 5 do SOME_FRAMES[#SOME_FRAMES + 1] = frames.exact[i] end
for i = 1, #frames.turned, 5 do SOME_FRAMES[#SOME_FRAMES + 1] = frames.turned[i] end

-- Repeats a move along a flat surface, which must be met every time and show only its own normal.
local function glide(f, world, mover, times, step, normal, expected)
  local startX, startY = mover:getPosition()
  local nx, ny = f:direction(normal[1], normal[2])
  local out, worst, misses = {}, 0, 0
  for _ = 1, times do
    local _, _, hits, n = moves.by(f, world, mover, step[1], step[2], nil, out)
    if n == 0 then misses = misses + 1 end
    for i = 1, n do
      worst = math.max(worst, math.abs(hits[i].nx - nx), math.abs(hits[i].ny - ny))
    end
  end
  near(0, misses, 0, "moves that met nothing")
  near(0, worst, f.tolerance / f.scale, "error in a normal")
  near({ f:vector(expected[1], expected[2]) }, { mover.x - startX, mover.y - startY },
    f.tolerance * times / 16, "motion")
end

local function glideInEveryWay(level, box, times, step, normal, expected)
  frames.each(function(f)
    moves.eachLevel(f, level.x, level.y, level.size, level.rows, function(world)
      moves.eachMover(f, box[1], box[2], box[3], box[4], function(mover)
        glide(f, world, mover, times, step, normal, expected)
      end)
    end)
  end, SOME_FRAMES)
end

describe("a seam", function()
  it("does not snag a small mover on a floor of 1 x 1 tiles", function()
    local floor = { x = 0, y = 10, size = 1, rows = { ("#"):rep(22) } }
    glideInEveryWay(floor, { 0, 9.4, 0.6, 0.6 }, 200, { 0.1, 0.05 }, { 0, -1 }, { 20, 0 })
  end)

  it("does not slow a mover on a floor of 16 x 16 tiles", function()
    local floor = { x = 0, y = 100, size = 16, rows = { ("#"):rep(30) } }
    glideInEveryWay(floor, { 0, 88, 12, 12 }, 200, { 1.5, 1 }, { 0, -1 }, { 300, 0 })
  end)

  it("gives no foothold on a wall to a mover that falls pressed against it", function()
    local wall = { x = 16, y = 0, size = 16, rows = {} }
    for row = 1, 14 do wall.rows[row] = "#" end
    glideInEveryWay(wall, { 0, 8, 16, 24 }, 40, { 2, 4 }, { -1, 0 }, { 0, 160 })
  end)

  it("does not turn a ball that bounces off a row of bricks, at any offset", function()
    frames.each(function(f)
      moves.eachLevel(f, 0, 0, 16, { "########" }, function(world)
        for _, offset in ipairs { -8, -5.9, -1, -1e-3, -1e-7, 0, 1e-7, 0.3, 3, 6 } do
          local ball = f:circle(54 + offset, 42, 6)
          local dx, dy, hits, n = moves.by(f, world, ball, 20, -40, function() return "bounce" end)
          f:assertVector(20, 0, dx, dy)
          assert(n >= 1)
          for _, hit in ipairs(hits) do
            f:assertNormal(0, 1, hit.nx, hit.ny)
            f:assertNormal(1 / math.sqrt(5), 2 / math.sqrt(5), hit.dirX, hit.dirY)
          end
        end
      end)
    end, SOME_FRAMES)
  end)

  it("reports both bricks to a ball that lands on it", function()
    frames.eachAndTurned(function(f)
      local bricks = { f:box(16, 0, 16, 8), f:box(0, 0, 16, 8) }
      local world, ball = moves.worldOf(bricks, "brick"), f:circle(6, 34, 6)
      local dx, dy, hits, n = moves.by(f, world, ball, 20, -40, { brick = "bounce" })
      f:assertVector(20, 0, dx, dy)
      moves.assertMet(bricks, hits, n)
      for _, hit in ipairs(hits) do f:assertNormal(0, 1, hit.nx, hit.ny) end
    end)
  end)
end)

describe("a slide", function()
  it("gains no speed along a floor", function()
    frames.eachAndTurned(function(f)
      moves.eachLevel(f, 0, 100, 50, { "####" }, function(world)
        moves.eachMover(f, 0, 80, 10, 10, function(mover)
          f:assertVector(100, 10, moves.by(f, world, mover, 100, 20))
        end)
      end)
    end)
  end)

  it("stops at a low block whether or not it crosses a coin on the way", function()
    frames.eachAndTurned(function(f)
      for _, response in ipairs { "cross", false } do
        local floor, block = f:box(0, 100, 500, 10), f:box(80, 90, 5, 10)
        local world = moves.worldOf({ block, floor }, "wall")
        local coin = world:add(f:box(60, 90, 10, 10), "coin")
        moves.eachMover(f, 0, 0, 10, 10, function(mover)
          local dx, dy, hits =
            moves.by(f, world, mover, 200, 600, { wall = "slide", coin = response or nil })
          f:assertVector(70, 90, dx, dy)
          assert(hits[1].other == floor and hits[2].other == (response and coin or block))
        end)
      end
    end)
  end)

  it("comes to rest in a wedge, with no jitter", function()
    frames.eachAndTurned(function(f)
      local wedges = {
        { f:segment(0, -28, 96, 0), f:segment(0, 28, 96, 0) },
        { f:segment(96, 0, 0, 28), f:segment(96, 0, 0, -28) },
        { f:chain(0, 0, { 0, -28, 96, 0, 0, 28 }) },
        { f:polygon(0, 0, { 0, -28, 96, 0, 0, 28, 120, 28, 120, -28 }) },
      }
      for _, wedge in ipairs(wedges) do
        for _, startY in ipairs { 0, 9 } do
          local world, ball = moves.worldOf(wedge), f:circle(10, startY, 7)
          for _ = 1, 8 do moves.by(f, world, ball, 10, 0) end
          f:assertPoint(71, 0, ball:getPosition())
          for _ = 1, 3 do
            local dx, dy = moves.by(f, world, ball, 10, 0)
            near({ 0, 0 }, { dx, dy }, 0, "motion at rest")
          end
        end
      end
    end)
  end)

  it("leaves a tall wall by its near side when it starts inside", function()
    frames.eachAndTurned(function(f)
      local world = moves.worldOf { f:box(100, 0, 16, 2000) }
      moves.eachMover(f, 85, 1000, 16, 24, function(mover)
        local dx, dy, hits = moves.by(f, world, mover, 0, 2)
        f:assertVector(-1, 2, dx, dy)
        assert(hits[1].inside and hits[1].t == 0)
      end)
      moves.eachLevel(f, 100, 968, 16, { "#", "#", "#", "#", "#", "#" }, function(tiled)
        moves.eachMover(f, 85, 1000, 16, 24, function(mover)
          f:assertVector(-1, 2, moves.by(f, tiled, mover, 0, 2))
        end)
      end)
    end)
  end)

  it("reports shapes met at one moment in the order they were added", function()
    frames.eachAndTurned(function(f)
      local boxes = {}
      for i = 1, 5 do boxes[i] = f:box(20, 0, 10, 10) end
      local world = moves.worldOf(boxes)
      world:remove(boxes[2])
      world:add(boxes[2])
      moves.eachMover(f, 0, 0, 10, 10, function(mover)
        local _, _, hits, n = moves.by(f, world, mover, 30, 0)
        moves.assertMet({ boxes[1], boxes[3], boxes[4], boxes[5], boxes[2] }, hits, n)
      end)
    end)
  end)
end)

describe("a bounce", function()
  it("goes back and forth between two walls for the whole of the request", function()
    frames.eachAndTurned(function(f)
      moves.eachLevel(f, -10, -10, 10, { "#...#", "#...#", "#...#" }, function(world)
        moves.eachMover(f, 0, 0, 10, 10, function(mover)
          f:assertVector(20, 0, moves.by(f, world, mover, 100, 0, { default = "bounce" }))
          f:assertVector(-15, 4, moves.by(f, world, mover, -95, 4, { default = "bounce" }))
        end)
      end)
    end)
  end)
end)
