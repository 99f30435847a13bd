-- Characters. Most cases run for four kinds of shape, in every frame.
local carom = require "carom"
local frames = require "support.frames"
local heroes = require "support.hero"
local moves = require "support.moves"
local near = require "support.near"
local tiles = require "support.tiles"

local SIXTIETH = 1 / 60

-- Ground under a line of points, as one polygon, as a chain, and as a polygon for each edge.
local function eachGround(f, line, case)
  local outline, columns = { line[#line - 1], 500, line[1], 500 }, {}
  for i, number in ipairs(line) do outline[4 + i] = number end
  for i = 1, #line - 3, 2 do
    local x1, y1, x2, y2 = line[i], line[i + 1], line[i + 2], line[i + 3]
    if x2 > x1 then
      columns[#columns + 1] = f:polygon(0, 0, { x1, y1, x2, y2, x2, 500, x1, 500 })
    end
  end
  for _, shapes in ipairs { { f:polygon(0, 0, outline) }, { f:chain(0, 0, line) }, columns } do
    case(shapes)
  end
end

local function eachOnGround(line, x, y, options, case, kinds)
  frames.eachAndTurned(function(f)
    eachGround(f, line, function(shapes) heroes.each(f, shapes, x, y, options, case, kinds) end)
  end)
end

local function eachAmong(build, x, y, options, case, kinds)
  frames.eachAndTurned(function(f) heroes.each(f, build(f), x, y, options, case, kinds) end)
end

local function ledge(f, x, y, width)
  local shape = f:box(x, y, width, 4)
  if f.angle then shape:setOneWay(0, -1) else shape:setOneWay(f:direction(0, -1)) end
  return shape
end

local FLOOR = { -200, 0, 400, 0 }
local HILL = { -200, 0, 20, 0, 60, -40, 100, 0, 400, 0 }

describe("walk, on slopes,", function()
  it("keeps its bits while it stands", function()
    eachOnGround(HILL, 40, -60, nil, function(hero)
      hero:land()
      local x, y = hero.shape:getPosition()
      for _, gravity in ipairs { 0, 15, 1e-9, 1e6 } do
        assert(hero:walk(0, gravity, SIXTIETH))
        assert(x == hero.shape.x and y == hero.shape.y)
        assert(hero.shape.vx == 0 and hero.shape.vy == 0)
      end
    end)
  end)

  it("keeps its speed and its ground over a crest, however fast it goes", function()
    for _, count in ipairs { 1, 7, 40 } do
      eachOnGround(HILL, 0, 0, nil, function(hero)
        for frame = 1, count do
          hero:runOnGround(1, 120, 1 / count)
          near(120 * frame / count, (hero:at()), hero:tolerance(), "x")
          hero:assertVelocity(120, 0)
        end
        hero:assertAt(120, 0)
      end)
    end
  end)

  it("measures its speed along the ground, if asked", function()
    local ramp = { -200, 0, 16, 0, 96, -60, 400, -60 }
    eachOnGround(ramp, 0, 0, { alongSlope = true }, function(hero)
      hero:runOnGround(3, 20, 1)
      hero:assertAt(50, -30)
    end, { "box" })
  end)

  it("takes a steep slope for a wall, and does not lose the floor", function()
    eachOnGround({ -200, 0, 20, 0, 56.4, -100, 400, -100 }, 0, 0, nil, function(hero)
      hero:runOnGround(20, 120)
      near(0, select(2, hero:at()), hero:tolerance(), "height")
      assert(hero.wall and not hero.ceiling)
      hero:assertVelocity(0, 0)
    end)
  end)

  it("slides down a steep slope that it pushes at", function()
    eachOnGround({ -200, 0, 20, 0, 56.4, -100, 400, -100 }, 30, -60, nil, function(hero)
      local _, last = hero:at()
      while not hero:run(300) do
        local _, y = hero:at()
        assert(y > last)
        last = y
      end
      near(0, select(2, hero:at()), hero:tolerance(), "height")
    end)
  end)

  it("climbs a slope of exactly maxSlope, and no steeper one", function()
    eachOnGround(HILL, 0, 0, { maxSlope = math.pi / 4 }, function(hero)
      hero:runOnGround(2, 60, 1)
      hero:assertAt(120, 0)
    end)
    eachOnGround(HILL, 0, 0, { maxSlope = math.rad(44) }, function(hero)
      hero:runOnGround(2, 60, 1)
      hero:assertAt(14, 0)
    end, { "box" })
  end)

  it("keeps a jump from a slope, uphill and down", function()
    for _, vx in ipairs { -400, 0, 400 } do
      eachOnGround({ -200, 200, 200, -200 }, 0, -20, nil, function(hero)
        hero:land()
        local x, y = hero:at()
        -- Uphill, the slope rises faster than the jump.
        assert.equal(vx > 0, hero:walk(vx, -300, 0.01) ~= nil)
        hero:assertVelocity(vx, -300)
        near(x + vx / 100, (hero:at()), hero:tolerance(), "x")
        assert(select(2, hero:at()) <= y - 3 + hero:tolerance())
      end)
    end
  end)

  it("lands on a slope without sliding or slowing", function()
    eachOnGround({ -200, -200, 200, 200 }, 0, -20, nil, function(hero)
      assert(hero:walk(10, 1000, 1))
      near(10, (hero:at()), hero:tolerance(), "x")
      hero:assertVelocity(10, 0)
    end)
  end)

  it("goes over a round hill", function()
    eachAmong(function(f) return { f:box(-200, 0, 600, 20), f:circle(60, 90, 100) } end, 0, 0, nil,
      function(hero)
        hero:runOnGround(6, 10, 1)
        hero:assertAt(60, -10)
        hero:runOnGround(1, 60, 1)
        hero:assertAt(120, 0)
      end)
  end)

  it("crosses ramp tiles", function()
    local map = tiles.map(16, { "..../#\\....", ".../###\\...", "###########" })
    heroes.each(frames.sizes[1], { map }, 8, 32, nil, function(hero)
      hero:runOnGround(40, 120)
      hero:assertAt(88, 0)
      hero:runOnGround(40, 120)
      hero:assertAt(168, 32)
    end)
  end)
end)

describe("walk, at steps,", function()
  local KERB = { -200, 0, 20, 0, 20, -3, 400, -3 }

  it("takes a kerb at full speed, up and down", function()
    for _, count in ipairs { 1, 20, 150 } do
      eachOnGround(KERB, 0, 0, { step = 4 }, function(hero)
        hero:runOnGround(count, 40, 1 / count)
        hero:assertAt(40, -3)
        hero:assertVelocity(40, 0)
        hero:runOnGround(count, -40, 1 / count)
        hero:assertAt(0, 0)
      end)
    end
  end)

  it("takes a step of exactly its height, and none higher", function()
    eachOnGround(KERB, 0, 0, { step = 3 }, function(hero)
      hero:runOnGround(8, 5, 1)
      hero:assertAt(40, -3)
    end)
    eachOnGround(KERB, 0, 0, { step = 2.9 }, function(hero)
      hero:runOnGround(8, 5, 1)
      near(0, select(2, hero:at()), hero:tolerance(), "height")
      assert(hero.wall)
    end)
  end)

  it("takes stairs whose treads are narrower than itself", function()
    local stairs = { -200, 0 }
    for step = 0, 7 do
      for _, number in ipairs { 20 + 5 * step, -4 * step, 20 + 5 * step, -4 * step - 4 } do
        stairs[#stairs + 1] = number
      end
    end
    stairs[#stairs + 1], stairs[#stairs + 2] = 400, -32
    eachOnGround(stairs, 0, 0, { step = 4 }, function(hero)
      hero:runOnGround(12, 7, 1)
      hero:assertAt(84, -32)
      hero:runOnGround(12, -7, 1)
      hero:assertAt(0, 0)
    end)
  end)

  it("takes stairs with an arm that reaches over the next one", function()
    local world = moves.worldOf {
      carom.newRectangle(0, 100, 99, 9), carom.newRectangle(28, 92, 99, 8),
      carom.newRectangle(36, 84, 99, 8),
    }
    local parts = { carom.newCapsule(0, -18, 0, -6, 6), carom.newRectangle(4, -16, 10, 4) }
    local hero = carom.newCompound(22, 100, parts)
    hero.vx = 120
    for _ = 1, 20 do assert(world:walk(hero, SIXTIETH, { step = 8 })) end
    near({ 62, 84 }, { hero:getPosition() }, 1e-9)
  end)

  it("does not use steps to climb a steep slope", function()
    eachOnGround({ -200, 0, 20, 0, 56.4, -100, 400, -100 }, 0, 0, { step = 8 }, function(hero)
      hero:runOnGround(20, 120)
      near(0, select(2, hero:at()), hero:tolerance(), "height")
    end)
  end)

  it("needs room above, but no more than the step takes", function()
    local function under(ceiling)
      return function(f)
        return { f:box(-200, 0, 600, 20), f:box(20, -3, 300, 3), f:box(-200, ceiling - 9, 600, 9) }
      end
    end
    local tall = { "box", "capsule", "octagon" }
    eachAmong(under(-27.5), 0, 0, { step = 8 }, function(hero)
      hero:runOnGround(8, 5, 1)
      hero:assertAt(40, -3)
    end, tall)
    eachAmong(under(-26), 0, 0, { step = 8 }, function(hero)
      hero:runOnGround(8, 5, 1)
      near(0, select(2, hero:at()), hero:tolerance(), "height")
    end, tall)
  end)

  it("takes no step from the air, and is not drawn down in it", function()
    eachOnGround(KERB, 0, -2, { step = 4 }, function(hero)
      assert.is_nil(hero:walk(40, 0, 1))
      hero:assertAt(14, -2)
    end, { "box" })
  end)

  it("falls off a higher edge", function()
    eachOnGround({ -200, 0, 20, 0, 20, 30, 400, 30 }, 0, 0, { step = 4 }, function(hero)
      assert.is_nil(hero:walk(40, 0, 1))
      local x, y = hero:at()
      assert(math.abs(x - 40) < hero:tolerance() and y < 4 + hero:tolerance())
      hero:assertVelocity(40, 0)
    end)
  end)

  it("keeps a jump at the foot of a step", function()
    eachOnGround(KERB, 14, 0, { step = 4 }, function(hero)
      assert.is_nil(hero:walk(0, -300, 0.1))
      hero:assertAt(14, -30)
    end)
  end)
end)

describe("walk, in the air,", function()
  local function room(f)
    return { f:box(-200, 0, 600, 20), f:box(20, -100, 20, 100), f:box(-200, -60, 220, 10) }
  end

  it("names the wall and the ceiling, and takes their speed", function()
    eachAmong(room, 0, 0, nil, function(hero)
      assert.is_nil(hero:walk(100, -100, 1))
      assert(hero.wall.other == hero.solids[2] and hero.ceiling.other == hero.solids[3])
      hero.f:assertNormal(-1, 0, hero.wall.nx, hero.wall.ny)
      hero:assertVelocity(0, 0)
      assert(hero.n == 2 and hero.hits[1] == hero.wall and hero.hits[2] == hero.ceiling)
    end)
  end)

  it("keeps its rise along a wall", function()
    eachAmong(room, 14, 0, nil, function(hero)
      hero:walk(100, -100, 0.1)
      hero:assertAt(14, -10)
      hero:assertVelocity(0, -100)
    end)
  end)

  it("is shifted past a corner over its head, and no farther than `corner`", function()
    local function overhang(f) return { f:box(3, -60, 100, 20) } end
    eachAmong(overhang, 0, 0, { corner = 3 }, function(hero)
      hero:walk(0, -100, 1)
      hero:assertAt(-3, -100)
      hero:assertVelocity(0, -100)
      assert.is_nil(hero.ceiling)
    end)
    eachAmong(overhang, 0, 0, { corner = 2.9 }, function(hero)
      hero:walk(0, -100, 1)
      hero:assertAt(0, -16)
      assert(hero.ceiling)
    end, { "box" })
  end)

  it("bounces off a spring, which is no ground, and crosses a coin", function()
    local options = { responses = { solid = "bounce", coin = "cross" } }
    eachOnGround(FLOOR, 0, -30, options, function(hero)
      local coin = hero.world:add(hero.f:circle(0, -2, 1), "coin")
      assert.is_nil(hero:walk(0, 100, 0.5))
      hero:assertAt(0, -20)
      hero:assertVelocity(0, -100)
      assert(hero.hits[1].other == coin and not hero.wall and not hero.ceiling)
    end)
  end)
end)

describe("walk's ground", function()
  it("is the one with the longest face under it, then the first added", function()
    local function floors(f) return { f:box(-200, 0, 200, 20), f:box(0, 0, 200, 20) } end
    for x, expected in pairs { [-1] = 1, [0] = 1, [1] = 2 } do
      eachAmong(floors, x, 0, nil, function(hero)
        assert.equal(hero.solids[expected], hero:run(0).other)
      end)
    end
  end)

  it("is all that a dt of 0 gives", function()
    eachOnGround(FLOOR, 0, 0, nil, function(hero)
      assert(hero:walk(50, 70, 0))
      hero:assertAt(0, 0)
      hero:assertVelocity(50, 70)
    end)
  end)

  it("holds at a crawl", function()
    eachOnGround(HILL, 40, -60, nil, function(hero)
      hero:land()
      hero:runOnGround(5, 1e-7)
      hero:runOnGround(5, -1e-13)
    end)
  end)

  it("gives way to `drop` only where it is a ledge, and one ledge at a time", function()
    eachAmong(function(f)
      return { ledge(f, -50, 0, 100), ledge(f, -50, 10, 100), f:box(-50, 50, 100, 9) }
    end, 0, 0, { drop = true }, function(hero)
      for nth, y in ipairs { 10, 50, 50 } do
        assert.equal(hero.solids[math.min(nth + 1, 3)], hero:walk(0, 100, 1).other)
        hero:assertAt(0, y)
      end
    end)
  end)

  it("may be a one-way tile in a map that has solid ones", function()
    local map = tiles.map(16, { "#--#", "....", "####" })
    heroes.each(frames.sizes[1], { map }, 32, 0, nil, function(hero)
      hero:runOnGround(2, 0)
      hero.options.drop = true
      hero:run(0)
      hero.options.drop = false
      hero:runFor(30, 0)
      hero:assertAt(32, 32)
      hero:walk(0, -300, SIXTIETH)
      hero:runFor(60, 0)
      hero:assertAt(32, 0)
    end)
  end)

  it("does not catch a foot that rises past it", function()
    eachAmong(function(f) return { ledge(f, -50, 0, 100) } end, 0, 10, { step = 4 }, function(hero)
      assert.is_nil(hero:walk(0, -10, 1))
      hero:assertVelocity(0, -10)
    end)
  end)
end)

describe("walk's options", function()
  local world = moves.worldOf { carom.newRectangle(-50, 10, 100, 5) }
  local box = carom.newRectangle(0, 0, 10, 10)

  it("may be left out, or inherited", function()
    assert(world:walk(box, 0))
    assert.is_nil((world:walk(box, 0, setmetatable({}, { __index = { upY = 1 } }))))
  end)

  it("take one part of up alone for an axis", function()
    local ball = carom.newCircle(-55, 12, 5)
    ball:setVelocity(60, 0)
    assert(world:walk(ball, 1, { upX = -1 }))
    assert.same({ -55, 12, 0, 0 }, { ball.x, ball.y, ball.vx, ball.vy })
  end)

  it("are refused by name", function()
    for message, options in pairs {
      ["no option 'maxslope'; the options are .*maxSlope"] = { maxslope = 1 },
      ["'maxSlope': must be in radians"] = { maxSlope = 45 },
      ["'step': must not be negative"] = { step = -1 },
      ["'upY': must not be 0"] = { upY = 0 },
      ["'drop': boolean expected, got number"] = { drop = 1 },
      ["'responses': layer name, table or function expected"] = { responses = true },
      ["#3 'options'.*'responses'.*'slid'"] = { responses = { solid = "slid" } },
      ["table expected, got string"] = "solid",
    } do
      assert.error_matches(function() world:walk(box, 1, options) end, message)
    end
    assert.error_matches(function() world:walk(box, -1) end, "'dt'.*negative")
  end)
end)

describe("a round character that starts a hair past a crest", function()
  it("keeps to the ground", function()
    local world = moves.worldOf { carom.newChain(0, 0, { 100, 150, 150, 100, 200, 100 }) }
    local ball = carom.newCircle(150 - 1e-6, 94, 6)
    ball:setVelocity(-100, 10)
    assert.truthy(world:walk(ball, 0.03))
    near({ 146.999999, 94.803848155 }, { ball:getPosition() }, 1e-9, "position")
  end)
end)
