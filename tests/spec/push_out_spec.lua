local carom = require "carom"
local context = require "support.context"
local frames = require "support.frames"
local kinds = require "support.kinds"
local lists = require "support.lists"
local moves = require "support.moves"
local near = require "support.near"
local convex = require "support.walk.convex"
local pieces = require "support.walk.pieces"
local room = require "support.walk.room"
local newStage = require "support.walk.stage"
local rounds = require "support.rounds"
local tiles = require "support.tiles"

local function push(f, world, shape, dx, dy)
  local startX, startY = shape:getPosition()
  local x, y, free = world:pushOut(shape)
  f:assertVector(dx, dy, x - startX, y - startY)
  assert(free and shape.x == x and shape.y == y)
  lists.assertEqual({}, world:queryShape(shape))
end

describe("pushOut", function()
  it("leaves a shape that is clear, or only touching, exactly where it is", function()
    local world = moves.worldOf { carom.newRectangle(0, 0, 10, 10) }
    assert.same({ 0.1, -7.3, true }, { world:pushOut(carom.newCircle(0.1, -7.3, 5)) })
    assert.same({ 10, 3, true }, { world:pushOut(carom.newRectangle(10, 3, 4, 4)) })
  end)

  it("clears a corner whose floor has a seam under the shape", function()
    frames.eachAndTurned(function(f)
      local solids = { f:box(-50, -50, 50, 100), f:box(0, 0, 3, 50), f:box(3, 0, 50, 50) }
      for _ = 1, #solids do
        table.insert(solids, table.remove(solids, 1))
        local world = moves.worldOf(solids)
        moves.eachMover(f, -2, -9, 10, 10, function(mover) push(f, world, mover, 2, -1) end)
      end
      moves.eachLevel(f, -3, -12, 3, { "#....", "#....", "#....", "#....", "#####" },
        function(world) push(f, world, f:circle(3, -4, 5), 2, -1) end)
    end)
  end)

  it("lifts every convex kind out of every kind of floor", function()
    frames.eachAndTurned(function(f)
      for _, floor in ipairs(kinds.floors(f)) do
        local world = moves.worldOf { floor }
        moves.eachMover(f, 20, -8, 10, 10, function(mover) push(f, world, mover, 0, -2) end)
      end
    end)
  end)

  it("finds the notch between two circles", function()
    frames.eachAndTurned(function(f)
      local world = moves.worldOf { f:circle(-6, 0, 5), f:circle(6, 0, 5) }
      push(f, world, f:circle(1, -6, 5), -1, -2)
    end)
  end)

  it("finds a slot exactly as wide as a box", function()
    frames.each(function(f)
      moves.eachLevel(f, 0, 0, 10, { "###", "#.#", "###" }, function(world)
        push(f, world, f:box(12, 7, 10, 10), -2, 3)
      end)
    end)
  end)

  it("takes a shape buried in tiles to the nearest side, never into a seam", function()
    local block = { "######", "######", "######", "######", "######", "######" }
    frames.each(function(f)
      moves.eachLevel(f, 0, 0, 10, block, function(world)
        moves.eachMover(f, 18, 28, 4, 4, function(mover) push(f, world, mover, -22, 0) end)
      end)
    end, frames.sizes)
    local point = carom.newCircle(19, 30, 0)
    moves.worldOf({ tiles.map(10, block) }):pushOut(point)
    near({ 0, 30 }, { point:getPosition() }, 1e-10)
  end)

  it("takes a point along a seam to where that opens", function()
    local point, box = carom.newCircle(8, 10, 0), carom.newRectangle
    moves.worldOf({ box(0, 0, 10, 10), box(10, 0, 10, 10), box(0, 10, 10, 10) }):pushOut(point)
    near({ 10, 10 }, { point:getPosition() }, 1e-10)
  end)

  it("heeds only the shapes of its filter, and never the shape itself", function()
    local world = carom.newWorld()
    world:add(carom.newRectangle(-50, 0, 100, 50), "floor")
    local wall = world:add(carom.newRectangle(-50, -50, 50, 100), "wall")
    local box = world:add(carom.newRectangle(0, 0, 10, 10), "floor")
    for filter, expected in pairs {
      floor = { -2, -10 }, [{ "wall", "floor" }] = { 0, -10 }, unknown = { -2, -9 },
      [function(shape) return shape == wall end] = { 0, -9 },
    } do
      box:setPosition(-2, -9)
      assert.same({ expected[1], expected[2], true }, { world:pushOut(box, filter) })
    end
  end)

  it("lifts a shape that is not convex off the post in its notch", function()
    local world = carom.newWorld()
    world:add(carom.newRectangle(10, 8, 10, 100))
    local arch =
      carom.newPolygon(0, 0, { 0, 0, 30, 0, 30, 30, 25, 30, 25, 10, 5, 10, 5, 30, 0, 30 })
    local x, y, isFree = world:pushOut(arch)
    near({ 0, -2 }, { x, y }, 1e-9)
    assert.is_true(isFree)
  end)
end)

describe("pushOut from a random pile", function()
  local AXES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

  local function halfWidth(body)
    local least = body.axes[1] and math.huge or body.radius
    for i = 1, #body.axes, 2 do
      local low, high = convex.span(body, 0, 0, body.axes[i], body.axes[i + 1])
      least = math.min(least, (high - low) / 2)
    end
    return least
  end

  -- The first free place on a line from the start, found in even steps short of `reach`.
  local function freeDistance(stage, x, y, dirX, dirY, reach, steps)
    local mover, found = stage.mover, {}
    for step = 1, steps do
      local distance = reach * step / steps
      mover:setPosition(x + dirX * distance, y + dirY * distance)
      if select(2, stage.solids:queryShape(mover, nil, found)) == 0 then return distance end
    end
    return nil
  end

  local function assertNoBetterPlace(stage, x, y, pushed)
    local reach = pushed - 1e-6 * stage.unit
    if reach <= 0 then return end
    local function refute(dirX, dirY, limit, steps)
      local distance = freeDistance(stage, x, y, dirX, dirY, limit, steps)
      if distance then
        error(("pushed %.17g, but %.17g along %.17g, %.17g is free"):format(
          pushed, distance, dirX, dirY))
      end
    end
    for _, axis in ipairs(AXES) do refute(axis[1], axis[2], reach, 23) end
    local nearby = math.min(reach, halfWidth(stage.body) * 0.999)
    for i = 1, nearby > 0 and 60 or 0 do
      refute(math.cos(i * math.pi / 30), math.sin(i * math.pi / 30), nearby, 3)
    end
  end

  it("ends free, with no nearer place that a search can find", function()
    local pushes, kindsOfMover = 0, pieces.MOVER_KINDS
    rounds(42, function(random, round)
      local size = random:pick { 1.0, 16.0 }
      local kind = kindsOfMover[round % #kindsOfMover + 1]
      local stage = newStage(room.level(random, size, random:pick { 0, 1000 } * size, kind))
      for _ = 1, 15 do
        -- Off the grid, where a mover with no thickness cannot lie just on a seam.
        local startX, startY = stage.level.frame:point(random:between(0, 10), random:between(0, 8))
        context(function() return ("a %s from %.17g, %.17g"):format(kind, startX, startY) end,
          function()
            stage.mover:setPosition(startX, startY)
            local x, y, free = stage.world:pushOut(stage.mover, { "wall", "spring", "glue" })
            assert(free, "not freed")
            lists.assertEqual({}, stage.solids:queryShape(stage.mover))
            local pushed = math.sqrt((x - startX) ^ 2 + (y - startY) ^ 2)
            if pushed > 0 then pushes = pushes + 1 end
            assertNoBetterPlace(stage, startX, startY, pushed)
          end)
      end
    end)
    assert.is_true(pushes > 200)
  end)
end)
