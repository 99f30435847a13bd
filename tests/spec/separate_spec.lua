local carom = require "carom"
local frames = require "support.frames"
local kinds = require "support.kinds"
local lists = require "support.lists"
local moves = require "support.moves"
local near = require "support.near"
local tiles = require "support.tiles"

local function countPairs(world, ...)
  return select(2, lists.ofPairs(nil, world:collisions(...))) / 2
end

local function crowdOf(count, make)
  local shapes = {}
  for i = 1, count do shapes[i] = make(i) end
  return moves.worldOf(shapes, "crowd"), shapes
end

describe("separate", function()
  it("parts two shapes in equal shares, whatever their sizes", function()
    frames.eachAndTurned(function(f)
      local small, large = f:circle(0, 0, 2), f:circle(8, 0, 10)
      local world = moves.worldOf({ small, large }, "crowd")
      assert(world:separate("crowd") == 0 and not small:overlaps(large))
      f:assertPoint(-2, 0, small:getPosition())
      f:assertPoint(10, 0, large:getPosition())
    end)
  end)

  it("parts every convex kind from a box", function()
    frames.eachAndTurned(function(f)
      moves.eachMover(f, -8, 0, 10, 10, function(shape)
        local box, startX, startY = f:box(0, -50, 30, 100), shape:getPosition()
        assert(moves.worldOf({ shape, box }, "crowd"):separate("crowd") == 0)
        f:assertVector(-1, 0, shape.x - startX, shape.y - startY)
      end)
    end)
  end)

  it("leaves alone shapes that are apart or touching, other layers, and velocities", function()
    local world, shapes = crowdOf(3, function(i) return carom.newCircle(10 * i, 0.1, 5) end)
    shapes[1]:setVelocity(3, 4)
    local a, b = world:add(carom.newCircle(0, 50, 5)), world:add(carom.newCircle(1, 50, 5))
    assert.equal(0, world:separate("crowd", "default"))
    assert.equal(0, world:separate("unknown"))
    assert.same({ 10, 0.1, 20, 0.1, 30, 0.1 }, (world:getPositions("crowd")))
    assert.same({ 0, 1, 3, 4 }, { a.x, b.x, shapes[1]:getVelocity() })
  end)

  it("returns the pairs that still overlap, and makes four passes unless told otherwise", function()
    local function run(passes)
      local world = crowdOf(30, function(i) return carom.newCircle(i % 6 * 7, i, 5) end)
      local left = world:separate("crowd", nil, passes)
      assert.equal(countPairs(world, "crowd"), left)
      return left, (world:getPositions("crowd"))
    end
    assert.same({ run(4) }, { run() })
    assert.is_true(run(1) > 0)
    assert.is_true(run(200) < run(1))
  end)

  for name, make in pairs {
    circles = function(f) return f:circle(7, 7, 5) end,
    boxes = function(f) return f:box(2, 2, 10, 10) end,
  } do
    it("fans out five " .. name .. " spawned on one point", function()
      frames.each(function(f)
        local world, shapes = crowdOf(5, function() return make(f) end)
        local startX, startY = shapes[1]:getPosition()
        for _ = 1, 60 do world:separate("crowd") end
        local spreadX, spreadY = 0, 0
        for _, shape in ipairs(shapes) do
          spreadX = math.max(spreadX, math.abs(shape.x - startX) / f.scale)
          spreadY = math.max(spreadY, math.abs(shape.y - startY) / f.scale)
        end
        assert.equal(0, countPairs(world, "crowd"))
        assert.is_true(math.min(spreadX, spreadY) > 3, "they part along one line")
        assert.is_true(math.max(spreadX, spreadY) < 25, "they fly apart")
      end, frames.sizes)
    end)
  end

  it("never pushes a shape into or through a solid, however thin", function()
    frames.eachAndTurned(function(f)
      for _, floor in ipairs(kinds.floors(f)) do
        local small, large = f:circle(50, -1.5, 1), f:circle(50, -21, 20.5)
        local world = moves.worldOf({ small, large }, "crowd")
        world:add(floor, "wall")
        world:separate("crowd", "wall", 20)
        f:assertPoint(50, -1, small:getPosition())
        assert(not small:overlaps(floor) and select(2, f:casePoint(large:getPosition())) < -22.4)
      end
    end)
  end)

  it("takes as solid what it is given", function()
    local function leftmost(solids)
      local world, shapes = crowdOf(2, function(i) return carom.newCircle(i, 0, 5) end)
      world:add(carom.newSegment(-5, -50, -5, 50), "near")
      world:add(carom.newSegment(-6, -50, -6, 50), "far")
      world:separate("crowd", solids)
      return shapes[1].x
    end
    near(0, leftmost("slide"), 1e-9)
    near(-1, leftmost { far = "bounce", near = "cross" }, 1e-9)
    near(-1, leftmost("far"), 1e-9)
    near(0, leftmost { "far", "near" }, 1e-9)
    near(-1, leftmost(function(shape) return shape.layer == "far" end), 1e-9)
    near(-3.5, leftmost("unknown"), 1e-9)
  end)

  it("refuses a layer that holds a tile map, and moves nothing", function()
    local world, shapes = crowdOf(2, function(i) return carom.newCircle(i, 0, 5) end)
    world:add(carom.newTileMap(0, 0, 1, 1, 1, { 1 }), "crowd")
    assert.error_matches(function() world:separate("crowd") end, "separate.*tile map")
    assert.same({ 1, 2 }, { shapes[1].x, shapes[2].x })
  end)
end)

describe("separate with no solids given", function()
  local function playerAndEnemy(rules)
    local world = carom.newWorld(rules)
    world:add(carom.newCircle(0, 0, 10), "player")
    return world, world:add(carom.newCircle(15, 0, 6), "enemy")
  end

  it("does not guess whether another layer blocks", function()
    local world, enemy = playerAndEnemy()
    assert.error_matches(function() world:separate("enemy") end, "'player'.*rule.*'solids'")
    assert.equal(15, enemy.x)
    world:getShapes("player")[1].sensor = true
    assert.equal(0, world:separate("enemy"))
    assert.equal(15, enemy.x)
  end)

  it("leaves an enemy on a player that its rule leaves out", function()
    local world, enemy = playerAndEnemy { enemy = { wall = "slide" }, player = {} }
    world:separate("enemy")
    assert.same({ 15, 1 }, { enemy.x, countPairs(world, "player", "enemy") })
    world:separate("enemy", "player")
    near(16, enemy.x, 1e-9)
  end)

  it("gives each shape the solids of its own layer's rule", function()
    local world = carom.newWorld { imp = { wall = "bounce" }, ghost = { wall = "cross" } }
    world:add(carom.newSegment(-5, -50, -5, 50), "wall")
    local imp = world:add(carom.newCircle(1, -20, 5), "imp")
    local ghost = world:add(carom.newCircle(1, 20, 5), "ghost")
    world:add(carom.newCircle(2, -20, 5), "ghost")
    world:add(carom.newCircle(2, 20, 5), "imp")
    assert.equal(0, world:separate({ "imp", "ghost" }, nil, 20))
    near({ 0, -3.5 }, { imp.x, ghost.x }, 1e-9)
    world:setRule("ghost", nil)
    assert.error_matches(function() world:separate { "imp", "ghost" } end, "'wall'")
  end)
end)

describe("separate among special shapes", function()
  for field, value in pairs { sensor = true, enabled = false } do
    it(("passes over one whose %s is %s"):format(field, tostring(value)), function()
      local world, shapes = crowdOf(3, function(i) return carom.newCircle(i, 0, 5) end)
      local wall = world:add(carom.newRectangle(-12, -50, 10, 100), "wall")
      shapes[2][field], wall[field] = value, value
      assert.equal(0, world:separate("crowd", "wall"))
      near({ -3, 0, 2, 0, 7, 0 }, world:getPositions("crowd"), 1e-9)
    end)
  end

  it("passes over one that is attached, which follows its parent", function()
    local world, shapes = crowdOf(3, function(i) return carom.newCircle(i, 0, 5) end)
    local shield = world:add(carom.newCircle(0, 1, 5), "wall")
    shapes[2]:attach(shapes[1])
    shield:attach(shapes[1])
    assert.equal(0, world:separate("crowd", false))
    near({ -3, 0, -2, 0, 7, 0 }, world:getPositions("crowd"), 1e-9)
    world:separate("crowd", "wall")
    near({ -3, -4 }, { shapes[1].x, shield.x }, 1e-9)
  end)
end)

describe("2,000 circles that chase one point among walls", function()
  local COUNT, RADIUS, SPEED, FRAMES, LAST_FRAMES = 2000, 4, 1, 80, 10
  local TARGET_X, TARGET_Y, FENCE_X = 330, 320, 360
  local crowd

  -- A room of tiles with pillars, cut in two by a fence of no thickness beside the target.
  local function newArena()
    local rows = {}
    for row = 1, 20 do
      rows[row] = (row == 1 or row == 20) and ("#"):rep(20)
        or row % 4 == 0 and "#" .. ("..#."):rep(4) .. "..#" or "#" .. ("."):rep(18) .. "#"
    end
    local fence = carom.newSegment(FENCE_X, 0, FENCE_X, 640)
    return moves.worldOf({ tiles.map(32, rows), fence }, "wall")
  end

  -- A loose spiral round the target, so that the crowd is soon packed.
  local function spawn(world)
    local circles, turn = {}, 0
    while #circles < COUNT do
      turn = turn + 1
      local distance, angle = 5 * math.sqrt(turn), 2.4 * turn
      local circle = carom.newCircle(
        TARGET_X + distance * math.cos(angle), TARGET_Y + distance * math.sin(angle), RADIUS)
      if select(2, world:queryShape(circle, "wall")) == 0 then
        circles[#circles + 1] = world:add(circle, "crowd", circle.x < FENCE_X)
      end
    end
    return circles
  end

  local function chase(world, circles, hits)
    for _, circle in ipairs(circles) do
      local x, y = circle:getPosition()
      local dx, dy = TARGET_X - x, TARGET_Y - y
      local share = SPEED / math.max(math.sqrt(dx * dx + dy * dy), SPEED)
      world:move(circle, x + dx * share, y + dy * share, "wall", hits)
    end
    world:separate("crowd", "wall")
  end

  local function meanDistance(a, b)
    local sum = 0
    for i = 1, #a, 2 do sum = sum + math.sqrt((a[i] - b[i]) ^ 2 + (a[i + 1] - b[i + 1]) ^ 2) end
    return sum / COUNT
  end

  lazy_setup(function()
    local world, hits = newArena(), {}
    crowd = { world = world, circles = spawn(world), wallOverlaps = 0, motion = 0 }
    for frame = 1, FRAMES do
      local before = frame > FRAMES - LAST_FRAMES and world:getPositions("crowd")
      chase(world, crowd.circles, hits)
      if frame % 10 == 0 then
        crowd.wallOverlaps = crowd.wallOverlaps + countPairs(world, "crowd", "wall")
      end
      if before then
        local motion = meanDistance(before, world:getPositions("crowd"))
        crowd.motion = crowd.motion + motion / LAST_FRAMES
      end
    end
  end)

  it("stay out of the walls, and on their side of them", function()
    assert.equal(0, crowd.wallOverlaps)
    for _, circle in ipairs(crowd.circles) do
      assert(circle.data == (circle.x < FENCE_X), "one crossed the fence")
      assert(math.min(circle.x, circle.y) > 32 and math.max(circle.x, circle.y) < 608, "one left")
    end
  end)

  it("stay apart", function()
    local deepest, sum, count = 0, 0, 0
    for a, b in crowd.world:collisions("crowd") do
      local depth = select(3, a:contact(b)) / (2 * RADIUS)
      deepest, sum, count = math.max(deepest, depth), sum + depth, count + 1
    end
    near(0, sum / math.max(count, 1), 0.05, "mean overlap, in diameters")
    near(0, deepest, 0.35, "deepest overlap, in diameters")
  end)

  it("come to a calm", function()
    near(0, crowd.motion / SPEED, 0.15, "mean motion a frame, as a share of their speed")
  end)
end)
