-- What a player would notice of a character: no hanging, no wrong side, no speed from nowhere.
local carom = require "carom"
local cave = require "support.cave"
local frames = require "support.frames"
local heroes = require "support.hero"
local moves = require "support.moves"
local near = require "support.near"
local tiles = require "support.tiles"

local box, capsule, worldOf = carom.newRectangle, carom.newCapsule, moves.worldOf
local EVERY_KIND = { "box", "circle", "capsule", "octagon", "snowman", "hourglass" }

local function walk(world, shape, vx, options)
  shape:setVelocity(vx or shape.vx, shape.vy + 15)
  return world:walk(shape, 1 / 60, options)
end

local function ledge(shape)
  shape:setOneWay(0, -1)
  return shape
end

local function eachAmong(build, x, y, options, case, kinds)
  frames.eachAndTurned(function(f)
    heroes.each(f, build(f), x, y, options, case, kinds or EVERY_KIND)
  end)
end

local function ledgeIn(f, x1, y1, x2, y2)
  local shape = f:segment(x1, y1, x2, y2)
  shape:setOneWay(f:direction(0, -1))
  return shape
end

describe("a character does not hang", function()
  it("under a corner that it jumps toward", function()
    local world, hero = worldOf { box(192, 128, 16, 16) }, capsule(175, 182, 175, 194, 6)
    hero.vy = -400
    local met = 0
    for frame = 1, 15 do
      local _, _, ceiling, _, n = walk(world, hero, 120, { corner = 4 })
      near(188 + (-400 * frame + 7.5 * frame * (frame + 1)) / 60, hero.y, 1e-9, "y")
      assert.is_nil(ceiling)
      met = met + n
    end
    assert.is_true(met > 0)
  end)

  it("under a corner, whatever its shape and its level speed", function()
    for _, vx in ipairs { 0, 5, 60 } do
      eachAmong(function(f) return { f:box(4, -60, 100, 20) } end, 0, 0, { corner = 4 },
        function(hero)
          for _ = 1, 10 do hero:walk(vx, -6000, 0.001) end
          near(-60, select(2, hero:at()), hero:tolerance(), "y")
        end)
    end
  end)

  it("over a slope that rises faster than its jump", function()
    local world = worldOf { carom.newPolygon(0, 0, { 0, 1000, 1000, 0, 1000, 1000 }) }
    local hero = box(88, 876, 12, 24)
    hero.vy = -315
    for frame = 1, 30 do
      assert.truthy(walk(world, hero, 400))
      near({ 88 + 400 * frame / 60, 876 - 400 * frame / 60 }, { hero:getPosition() }, 1e-9)
    end
  end)

  it("on a \"touch\" slope without being told so", function()
    local world = worldOf { carom.newPolygon(0, 0, { 0, 1000, 1000, 0, 1000, 1000 }) }
    local hero = box(88, 876, 12, 24)
    hero.vy = -315
    assert.truthy(walk(world, hero, 400, { responses = "touch" }))
  end)

  it("in a V of steep walls, which is ground to jump from", function()
    local function valley(f) return { f:chain(0, 0, { -100, -150, 0, 0, 100, -150 }) } end
    eachAmong(valley, 3, -40, nil, function(hero)
      hero:runFor(40, 0)
      hero:runOnGround(3, 0)
      hero:runOnGround(3, 50)
      assert(hero.wall)
      hero:assertVelocity(0, 0)
      local x, y = hero:at()
      assert.is_nil(hero:walk(0, -300, 0.1))
      hero:assertAt(x, y - 30)
    end)
  end)
end)

describe("a place of exactly a mover's size", function()
  it("lets a compound in", function()
    local world = worldOf { box(0, 100, 200, 16), box(50, 68, 100, 16) }
    local hero = carom.newCompound(30, 92, { carom.newCircle(0, -4, 4), box(-4, -4, 8, 12) })
    for _ = 1, 30 do assert.truthy(walk(world, hero, 120, { step = 4 })) end
    near({ 90, 92 }, { hero:getPosition() }, 1e-9)
  end)

  it("lets a box down a shaft among tiles of 0.32", function()
    for column = 2, 19 do
      local row = ("#"):rep(column - 1) .. "." .. ("#"):rep(20 - column)
      local world = worldOf { tiles.map(0.32, { row, row, row }) }
      local crate = box((column - 1) * 0.32, -0.5, 0.32, 0.32)
      for _ = 1, 20 do world:move(crate, crate.x, crate.y + 0.1) end
      near({ (column - 1) * 0.32, 1.5 }, { crate:getPosition() }, 1e-12)
    end
  end)

  it("lets a ball in between two sharp tips, from any distance", function()
    local function tip(y) return carom.newPolygon(20, y, { 0, 0, 40, 0, 40, 5 * y }) end
    local world = worldOf { box(-99, 7, 119, 9), tip(4), tip(-4), box(60, 4, 99, 9) }
    for start = 0, 2, 0.05 do
      local ball = carom.newCircle(start, 3, 4)
      for _ = 1, 40 do walk(world, ball, 120, { step = 3 }) end
      near({ start + 80, 0 }, { ball:getPosition() }, 1e-6)
    end
  end)

  it("lets every kind of character through, in every frame", function()
    for kind, height in pairs {
      box = 24, circle = 12, capsule = 24, octagon = 24, snowman = 19, hourglass = 24,
    } do
      local function tunnel(f)
        local top = -height - 9
        return { f:box(-50, 0, 300, 9), f:box(20, top, 30, 9), f:box(50, top, 30, 9) }
      end
      eachAmong(tunnel, 0, 0, { step = 4 }, function(hero)
        hero:runOnGround(50, 120)
        hero:assertAt(100, 0)
      end, { kind })
    end
    local function shaft(f) return { f:box(-26, 10, 20, 50), f:box(6, 10, 20, 50) } end
    eachAmong(shaft, 0, 0, nil, function(hero)
      for _ = 1, 20 do hero:walk(0, 300, 1 / 60) end
      hero:assertAt(0, 100)
    end)
  end)
end)

describe("a character stays on its side", function()
  it("of a ledge, when a roof squeezes it", function()
    local world = worldOf { ledge(box(0, 100, 500, 8)), box(0, 40, 64, 36.5) }
    local hero = box(20, 76, 12, 24)
    for _ = 1, 20 do
      local ground, _, ceiling = walk(world, hero)
      assert(ground and ceiling and ceiling.inside)
    end
    assert.same({ 20, 76 }, { hero:getPosition() })
    assert.same({ 20, 76 }, { (world:move(hero, 20, 80)), hero.y })
  end)

  it("of a wall, when a flip puts its arm through that", function()
    local world = worldOf { box(44, 0, 4, 64), box(0, 64, 200, 16) }
    local hero = carom.newCompound(53, 54, { box(-5, -10, 10, 20), box(0, -2, 24, 3) })
    hero.flipX = true
    walk(world, hero)
    near({ 72, 54 }, { hero:getPosition() }, 1e-9)
  end)

  it("of a wall, when it is a sprite of many edges, and goes no farther than it must", function()
    local outline = { 0, 40, 0, 2, 30, 2, 30, 0, 0, 0, 0, -10 }
    for y = -10, 38, 2 do
      local x = y % 4 - 10
      for _, number in ipairs { x, y, x, y + 2 } do outline[#outline + 1] = number end
    end
    for i = 1, #outline, 2 do outline[i] = outline[i] + 4 end
    local world, hero = worldOf { box(40, -99, 2, 200) }, carom.newPolygon(50, 0, outline)
    hero.flipX = true
    world:walk(hero, 1 / 60)
    near({ 76, 0 }, { hero:getPosition() }, 1e-9)
  end)

  it("of a wall that its position has not passed, though its centre has", function()
    local world, lance = worldOf { box(44, -50, 2, 100) }, box(50, 0, 30, 4, 28, 2)
    assert.equal(74, select(3, world:check(lance, 50, 0))[1].touchX)
  end)

  it("of a sloping ledge, when it is rounded to whole pixels", function()
    for _, vx in ipairs { 0, 50, -50 } do
      local world = worldOf { ledge(carom.newSegment(0, 500, 1000, 0)) }
      local hero = box(489, 200, 12, 24)
      for frame = 1, 120 do
        assert(walk(world, hero, vx) or frame < 30)
        hero:setPosition(math.floor(hero.x + 0.5), math.floor(hero.y + 0.5))
      end
      near(500 - (hero.x + 12) / 2, hero.y + 24, 0.5, "its foot")
    end
  end)

  it("of a sloping ledge that it has dropped through, going either way", function()
    for _, vx in ipairs { -400, -120, 0, 120 } do
      for _, held in ipairs { 1, 60 } do
        local function slope(f) return { ledgeIn(f, -1000, 500, 1000, -500) } end
        eachAmong(slope, 0, -10, nil, function(hero)
          hero:land()
          for frame = 1, 30 do
            hero.options.drop = frame <= held
            assert.is_nil(hero:run(vx))
          end
          local x, y = hero:at()
          assert(y > -x / 2 + 100)
        end, { "box", "capsule" })
      end
    end
  end)
end)

describe("a character that is not rising", function()
  local function floor(f) return { ledgeIn(f, -100, 0, 100, 0) } end

  it("starts on ground that is within an eighth of its smaller side", function()
    for _, y in ipairs { -1.5, -0.1, 0.1, 1.5 } do
      eachAmong(floor, 0, y, nil, function(hero)
        assert(hero:walk(0, 0, 0))
        hero:assertAt(0, y)
        assert(hero:walk(60, 0, 1 / 60))
        hero:assertAt(1, 0)
      end)
    end
  end)

  it("is left alone farther off, and so is one that rises", function()
    for y, vy in pairs { [-1.6] = 0, [1.6] = 0, [-1] = -6, [1] = -6 } do
      eachAmong(floor, 0, y, nil, function(hero)
        assert.is_nil(hero:walk(60, vy, 1 / 60))
        hero:assertAt(1, y + vy / 60)
      end)
    end
  end)

  it("keeps its ground round a planet, though it is turned upright each frame", function()
    local outline = {}
    for i = 1, 24 do
      outline[2 * i - 1], outline[2 * i] =
        100 * math.cos(i * math.pi / 12), 100 * math.sin(i * math.pi / 12)
    end
    local world, hero = worldOf { carom.newPolygon(0, 0, outline) }, box(0, -112, 12, 24, 6, 12)
    for _ = 1, 240 do
      local angle = (math.atan2 or math.atan)(hero.x, -hero.y)
      local upX, upY = math.sin(angle), -math.cos(angle)
      hero.angle = angle
      hero:setVelocity(-200 * upY - 15 * upX, 200 * upX - 15 * upY)
      assert.truthy(world:walk(hero, 1 / 60, { upX = upX, upY = upY, step = 4 }))
    end
  end)
end)

describe("a character gains no level speed", function()
  it("from a corner that it falls past", function()
    local world, hero = worldOf { box(0, 100, 100, 100) }, capsule(105, 0, 105, 12, 6)
    for frame = 1, 40 do
      walk(world, hero)
      near({ 0, 15 * frame, 6 + frame * (frame + 1) / 8 }, { hero.vx, hero.vy, hero.y }, 1e-9)
    end
    near(106, hero.x, 1e-9)
  end)

  it("from a sloping ceiling, which ends its rise", function()
    local function roof(f) return { f:polygon(0, 0, { -100, 50, 100, -150, -100, -150 }) } end
    eachAmong(roof, 0, 0, nil, function(hero)
      hero:walk(0, -400, 0.2)
      assert(hero.ceiling)
      hero:assertVelocity(0, 0)
      near(0, (hero:at()), hero:tolerance(), "x")
    end)
  end)

  it("from a steep slope, down which it falls as fast as in the open", function()
    local function cliff(f) return { f:polygon(0, 0, { -50, -100, 50, 100, -50, 100 }) } end
    eachAmong(cliff, 0, -30, nil, function(hero)
      hero:walk(0, 100, 1)
      assert(hero.wall)
      hero:assertVelocity(0, 100)
      near(70, select(2, hero:at()), hero:tolerance(), "y")
      hero:walk(0, 100, 1)
      hero:assertAt(56, 170)
    end)
  end)
end)

describe("a character in an exact fit", function()
  local HOURGLASS = { -8, 12, -3, 0, -8, -12, 8, -12, 3, 0, 8, 12 }
  local RAMP = { 0, 16, 16, 0, 16, 16 }
  local CROSS =
    { -3, -6, 3, -6, 3, -3, 6, -3, 6, 3, 3, 3, 3, 6, -3, 6, -3, 3, -6, 3, -6, -3, -3, -3 }

  local function walkBy(f, world, shape, dx, dy)
    local options = { step = f:length(3) }
    options.upX, options.upY = f:direction(0, -1)
    shape:setVelocity(f:vector(dx, dy))
    return world:walk(shape, 1, options)
  end

  it("is not caught by a sharp corner of its own", function()
    for off = 0, 6 do
      local world = worldOf { box(160, 96, 16, 16), carom.newPolygon(192, 96, RAMP) }
      local hero = carom.newPolygon(184 + off * 4e-13, 122, HOURGLASS)
      assert.is_nil((walkBy(frames.new {}, world, hero, 0, 10)))
      near({ 184, 132, 10 }, { hero.x, hero.y, hero.vy }, 1e-9)
    end
  end)

  it("dashes under a lip from the very foot of a ramp", function()
    local world = worldOf { box(48, 80, 16, 16), carom.newPolygon(80, 96, RAMP) }
    local hero = box(65, 95, 16, 16)
    walkBy(frames.new {}, world, hero, -1, 0)
    walkBy(frames.new {}, world, hero, -5, 0)
    near({ 59, 96 }, { hero:getPosition() }, 1e-9)
  end)

  it("is told of the slope that `corner` has put it on", function()
    local lip, slope = box(160, 16, 16, 8), carom.newPolygon(144, 32, { 0, 0, 16, 16, 0, 16 })
    local hero = box(152, 21, 8, 16)
    hero:setVelocity(10, 1)
    local _, _, _, hits, n = worldOf({ lip, slope }):walk(hero, 1, { corner = 4 })
    near({ 162, 32 }, { hero:getPosition() }, 1e-9)
    moves.assertMet({ lip, slope }, hits, n)
  end)

  local function hourglassAt(f, x, y, height)
    return f:placed(x, y, cave.KINDS.hourglass(16, height))
  end

  it("has the ceiling that keeps it off a ramp, though it spans a hole there", function()
    local f = frames.new { scale = 0.1, shift = 0.3 }
    local world = worldOf {
      f:polygon(160, 64, { 0, 0, 8, 0, 8, 16, 0, 16 }), f:polygon(176, 80, RAMP),
      f:box(144, 96, 16, 16), f:box(176, 96, 16, 16),
    }
    local hero = hourglassAt(f, 17.076666666666604, 9.0999999999999428, 16)
    assert(select(3, walkBy(f, world, hero, 2, 0.25)))
    near({ 168, 88 }, { f:casePoint(hero:getPosition()) }, 1e-4)
  end)

  it("crosses the peak of a ramp that is level with a ceiling's end", function()
    local f, side = frames.new { scale = 1000 }, 16000
    local values, kinds = { 1, 1, 0, 0, 4, 0, 1, 1 }, tiles.kinds(side, side)
    local world = worldOf { carom.newTileMap(8 * side, 6 * side, side, side, 2, values, kinds) }
    local hero = f:placed(137999.99999999162, 124000.0000000013, cave.KINDS.hourglass(12, 24))
    walkBy(f, world, hero, 1, 0.25)
    near({ 139, 124 }, { f:casePoint(hero:getPosition()) }, 1e-4)
  end)

  it("does not stand between the two sides of a shaft, though rounding tilts them", function()
    for angle = 0.1, 6, 0.02 do
      local f = frames.new { shift = 2 ^ 20, angle = angle }
      local kerb = f:polygon(176, 32, { 0, 13, 16, 13, 16, 16, 0, 16 })
      local world = worldOf { kerb, f:box(208, 16, 16, 16), f:box(208, 32, 16, 32) }
      local x, y = f:point(200, 32)
      local hero = f:placed(x, y, cave.KINDS.octagon(16, 32))
      for _ = 1, 4 do assert.is_nil((walkBy(f, world, hero, 0, 0.25))) end
      near({ 200, 33 }, { f:casePoint(hero:getPosition()) }, 1e-4)
    end
  end)

  it("reaches the floor, though the nearest clear place is above it", function()
    local f = frames.new { shift = 2 ^ 20, mirrored = true }
    local world = worldOf {
      f:box(208, 64, 16, 16), f:box(208, 80, 16, 16), f:box(208, 96, 16, 16),
      f:polygon(176, 80, { 0, 0, 16, 0, 0, 16 }), f:box(192, 112, 16, 16),
    }
    local hero = hourglassAt(f, 1048376.0000000037, 1048671.250000031, 32)
    assert(walkBy(f, world, hero, 0, 5.75))
    near({ 200, 96 }, { f:casePoint(hero:getPosition()) }, 1e-4)
  end)

  it("enters a tunnel of its height from just above the floor", function()
    local f = frames.new { scale = 1000, quarters = 3 }
    local world =
      worldOf { f:box(160, 96, 16, 16), f:box(160, 144, 16, 16), f:box(176, 144, 16, 16) }
    local hero = hourglassAt(f, 127999.999999996, -184000.00000000079, 32)
    assert(walkBy(f, world, hero, -2, 0))
    near({ 182, 128 }, { f:casePoint(hero:getPosition()) }, 1e-4)
  end)

  it("enters such a tunnel from a little higher", function()
    local f = frames.new { scale = 1000 }
    local world = worldOf {
      f:polygon(176, 112, { 0, 16, 3, 0, 8, 11, 13, 0, 16, 16 }),
      f:box(208, 112, 16, 16), f:box(208, 128, 16, 16),
      f:box(176, 144, 16, 16), f:box(192, 144, 16, 16), f:box(208, 144, 16, 16),
    }
    local hero = hourglassAt(f, 199999.99999999951, 135999.99999999409, 16)
    assert(walkBy(f, world, hero, -4, 0))
    near({ 196, 136 }, { f:casePoint(hero:getPosition()) }, 1e-4)
  end)

  it("lands on a ledge across a shaft", function()
    local f = frames.new { scale = 0.1, shift = 0.3 }
    local world = worldOf {
      f:box(112, 16, 16, 16), f:box(144, 32, 16, 16),
      ledge(f:polygon(128, 32, { 0, 0, 16, 0, 16, 16, 0, 16 })),
      ledge(f:polygon(128, 48, { 0, 0, 16, 0, 16, 16, 0, 16 })),
    }
    local hero = hourglassAt(f, 13.900000000000027, 3.8500488281546494, 24)
    assert(walkBy(f, world, hero, 0, 1))
    near({ 136, 36 }, { f:casePoint(hero:getPosition()) }, 1e-4)
  end)

  it("walks up a slope whose ceiling ends just as its head gets there", function()
    frames.eachAndTurned(function(f)
      local world = worldOf { f:box(160, 65, 16, 16), f:polygon(140, 86, { 0, 0, 40, 20, 0, 20 }) }
      local hero = f:polygon(160, 88.5, CROSS)
      assert(walkBy(f, world, hero, -8, 0))
      near({ 152, 84.5 }, { f:casePoint(hero:getPosition()) }, 1e-4)
    end)
  end)
end)

describe("a level dash", function()
  it("from the end of a slope meets no lip at that height", function()
    for _, rise in ipairs { 16, -16 } do
      local function gap(f)
        local slope = f:polygon(0, 0, { -16, rise, 0, 0, -16, 32 })
        return { slope, f:box(30, 0, 50, 16), f:box(30, -40, 50, 16) }
      end
      eachAmong(gap, rise > 0 and -10 or -2, -20, nil, function(hero)
        hero:land()
        local x = hero:at()
        hero:walk(50 - x, 0, 1)
        hero:assertAt(50, 0)
      end, { "box", "hourglass" })
    end
  end)

  it("is shifted past a lip below or above, and no farther than `corner`", function()
    for top, y in pairs { [-3] = -3, [-41] = 3 } do
      local function lip(f) return { f:box(20, top, 30, 20) } end
      eachAmong(lip, 0, 0, { corner = 3 }, function(hero)
        hero:walk(600, 0, 0.1)
        hero:assertAt(60, y)
        hero:assertVelocity(600, 0)
        assert(not hero.wall and hero.hits[1].other == hero.solids[1])
      end, { "box", "hourglass" })
      eachAmong(lip, 0, 0, { corner = 2.9 }, function(hero)
        hero:walk(600, 0, 0.1)
        hero:assertAt(14, 0)
        assert(hero.wall)
      end, { "box" })
    end
  end)

  it("is not a fall along a wall", function()
    eachAmong(function(f) return { f:box(6, -3, 30, 20) } end, 0, 0, { corner = 4 }, function(hero)
      hero:walk(100, 100, 0.1)
      hero:assertAt(0, 10)
    end, { "box" })
  end)
end)

describe("a character's hits", function()
  it("have a bump that it has walked right over", function()
    local bump = carom.newPolygon(0, 100, { 30, 0, 40, -5, 50, 0 })
    local world, hero = worldOf { box(0, 100, 200, 16), bump }, box(0, 76, 12, 24)
    hero.vx = 100
    assert.equal(bump, select(4, world:walk(hero, 1))[1].other)
  end)
end)
