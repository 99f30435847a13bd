-- moveSolid. Most cases run for four kinds of shape, in every frame.
local carom = require "carom"
local frames = require "support.frames"
local heroes = require "support.hero"
local moves = require "support.moves"
local near = require "support.near"
local tiles = require "support.tiles"

-- Moves the hero's nth solid by a motion in the numbers of the case. Returns the crushed.
local function shift(hero, nth, dx, dy, options)
  local solid = hero.solids[nth]
  dx, dy = hero.f:vector(dx, dy)
  options = options or {}
  options.movers = options.movers or "hero"
  options.upX, options.upY = hero.options.upX, hero.options.upY
  return (hero.world:moveSolid(solid, solid.x + dx, solid.y + dy, nil, options))
end

local function eachAmong(boxes, x, y, case, kinds)
  frames.eachAndTurned(function(f)
    local shapes = {}
    for i, box in ipairs(boxes) do
      shapes[i] = f:box(box[1], box[2], box[3], box[4])
      if box.isOneWay and f.angle then shapes[i]:setOneWay(0, -1) end
      if box.isOneWay and not f.angle then shapes[i]:setOneWay(f:direction(0, -1)) end
    end
    heroes.each(f, shapes, x, y, nil, case, kinds)
  end)
end

local DECK, FLOOR = { -30, 0, 60, 8 }, { -500, 0, 1000, 20 }

describe("a rider", function()
  it("keeps its place and its velocity, whichever way and however far it is taken", function()
    eachAmong({ DECK }, 10, 0, function(hero)
      hero.shape:setVelocity(hero.f:vector(3, 4))
      local x, y = 10, 0
      for _, way in ipairs { { 0.1, -0.1 }, { -700, 0 }, { 0, 900 }, { 300, -1000 } } do
        assert.same({}, shift(hero, 1, way[1], way[2]))
        x, y = x + way[1], y + way[2]
        hero:assertAt(x, y)
      end
      hero:assertVelocity(3, 4)
    end)
  end)

  it("is left behind without `carries`, but still lifted", function()
    eachAmong({ DECK }, 0, 0, function(hero)
      shift(hero, 1, 5, -3, { carries = false })
      hero:assertAt(0, -3)
      shift(hero, 1, 0, 9, { carries = false })
      hero:assertAt(0, -3)
    end)
  end)

  it("is held back by a wall, unharmed", function()
    eachAmong({ DECK, { 10, -100, 5, 99 } }, 0, 0, function(hero)
      assert.same({}, shift(hero, 1, 20, 0))
      hero:assertAt(4, 0)
    end)
  end)

  it("on two platforms is carried once", function()
    for _, order in ipairs { { 1, 2 }, { 2, 1 } } do
      for _, way in ipairs { { 1, 0 }, { -1, 0 }, { 0, -2 }, { 0, 2 } } do
        eachAmong({ { -30, 0, 30, 8 }, { 0, 0, 30, 8 } }, 3, 0, function(hero)
          for _, nth in ipairs(order) do shift(hero, nth, way[1], way[2]) end
          hero:assertAt(3 + way[1], way[2])
        end, { "box" })
      end
    end
  end)

  it("is set down on the floor by a lift that sinks into it", function()
    eachAmong({ { -30, -10, 60, 8 }, FLOOR }, 0, -10, function(hero)
      assert.same({}, shift(hero, 1, 0, 30))
      hero:assertAt(0, 0)
    end)
  end)

  it("goes round with a turn, and does not itself turn", function()
    local world = carom.newWorld()
    local beam = world:add(carom.newRectangle(0, 0, 200, 8, 100, 0))
    local box = world:add(carom.newRectangle(-60, -24, 12, 24), "hero")
    local ball = world:add(carom.newCircle(50, -5, 5), "hero")
    for frame = 1, 50 do world:moveSolid(beam, 0, 0, frame / 100, { movers = "hero" }) end
    local cos, sin = math.cos(0.5), math.sin(0.5)
    near({ -60 * cos, -60 * sin - 24, 0 }, { box.x, box.y, box.angle }, 1e-3)
    near({ 50 * cos + 5 * sin, 50 * sin - 5 * cos }, { ball.x, ball.y }, 1e-9)
  end)

  it("rides a tile map", function()
    local map = tiles.map(16, { "####" })
    heroes.each(frames.sizes[1], { map }, 20, 0, nil, function(hero)
      shift(hero, 1, 7, 30)
      hero:assertAt(27, 30)
    end)
  end)
end)

describe("a mover in the way", function()
  it("is pushed ahead of a thin door at any speed", function()
    eachAmong({ { -20, -50, 0.5, 50 }, FLOOR }, 0, 0, function(hero)
      assert.same({}, shift(hero, 1, 400, 0))
      hero:assertAt(386.5, 0)
    end)
  end)

  it("is not passed through by a turn", function()
    local world = carom.newWorld()
    local blade = world:add(carom.newRectangle(0, 0, 100, 1))
    local ball = world:add(carom.newCircle(30, 30, 2), "hero")
    world:moveSolid(blade, 0, 0, math.pi / 2, { movers = "hero" })
    assert.is_true(ball.x <= -3 + 1e-9 and ball.y > 0)
  end)

  it("is crushed against the floor or a wall, and stays on its side of it", function()
    eachAmong({ { -30, -60, 60, 20 }, { -500, 0, 1000, 1 } }, 0, 0, function(hero)
      assert.same({}, shift(hero, 1, 0, 16))
      assert.same({ hero.shape }, shift(hero, 1, 0, 100))
      hero:assertAt(0, 0)
    end)
    eachAmong({ { -60, -50, 40, 50 }, FLOOR, { 20, -50, 1, 50 } }, 0, 0, function(hero)
      assert.same({ hero.shape }, shift(hero, 1, 60, 0))
      hero:assertAt(14, 0)
    end)
  end)

  it("is squeezed out from under a slanted press", function()
    local world = moves.worldOf({ carom.newRectangle(-500, 0, 1000, 20) }, "solid")
    local press = world:add(carom.newPolygon(0, -40, { -30, 30, 30, -30, -30, -30 }), "solid")
    local box = world:add(carom.newRectangle(-10, -24, 12, 24), "hero")
    assert.same({ {}, 0 }, { world:moveSolid(press, 0, -31, nil, { movers = "hero" }) })
    near({ -7, -24 }, { box:getPosition() }, 1e-9)
  end)

  it("is pushed up a slope", function()
    local world = carom.newWorld()
    world:add(carom.newPolygon(0, 0, { -50, 0, 0, 0, 100, -50, 100, 9, -50, 9 }))
    local door = world:add(carom.newRectangle(-40, -200, 10, 300))
    local box = world:add(carom.newRectangle(-20, -24, 12, 24), "hero")
    assert.same({ {}, 0 }, { world:moveSolid(door, 18, -200, nil, { movers = "hero" }) })
    near({ 28, -44 }, { box:getPosition() }, 1e-9)
  end)

  it("is chosen, as its solids are, by a name, a list or a function", function()
    local function isHero(shape) return shape.layer == "hero" end
    local function isSolid(shape) return shape.layer == "solid" end
    for _, options in ipairs {
      { movers = "hero" }, { movers = { "hero" } }, { movers = isHero },
      { movers = isHero, solids = isSolid }, { movers = { "hero" }, solids = { "solid" } },
    } do
      local shapes = { carom.newRectangle(-60, -50, 40, 50), carom.newRectangle(20, -50, 1, 50) }
      heroes.each(frames.sizes[1], shapes, 0, 0, nil, function(hero)
        local other = hero.world:add(carom.newCircle(-10, -45, 2), "coin")
        other.sensor = not options.solids
        assert.same({ hero.shape }, shift(hero, 1, 60, 0, options))
        hero:assertAt(14, 0)
        assert.equal(-10, other.x)
      end)
    end
  end)
end)

describe("a one-way lift that rises", function()
  local LEDGE = { -30, 0, 60, 4, isOneWay = true }

  it("picks up whoever falls onto it, in either order of the calls", function()
    local f = frames.sizes[1]
    for drop = 1, 200 do
      local ledge = f:box(-30, 0, 60, 4)
      ledge:setOneWay(0, -1)
      heroes.each(f, { ledge }, 0, -drop * 0.37, nil, function(hero)
        for _ = 1, 25 do
          if drop % 2 == 0 then hero:run(0) end
          shift(hero, 1, 0, -2.5)
          if drop % 2 == 1 then hero:run(0) end
        end
        hero:assertAt(0, -62.5)
      end, { heroes.ALL[drop % 4 + 1] })
    end
  end)

  it("passes a mover that it has already overlapped, and pushes none from below", function()
    eachAmong({ LEDGE }, 0, 10, function(hero)
      shift(hero, 1, 0, -40)
      shift(hero, 1, 0, 38)
      shift(hero, 1, 0, 8)
      hero:assertAt(0, 10)
    end)
  end)
end)

describe("moveSolid", function()
  it("names what is wrong, and moves nothing", function()
    local world = carom.newWorld()
    local deck = world:add(carom.newRectangle(0, 0, 10, 10))
    world:add(carom.newCircle(50, 0, 1), "a")
    for message, call in pairs {
      ["'movers': required"] = { deck, 1, 1, 0, {} },
      ["no option 'carry'"] = { deck, 1, 1, 0, { movers = "a", carry = true } },
      ["put nil before the options"] = { deck, 1, 1, { movers = "a" } },
      ["'hits': table expected"] = { deck, 1, 1, 0, { movers = "a", hits = true } },
      ["'corner': must not be negative"] = { deck, 1, 1, 0, { movers = "a", corner = -1 } },
      ["not in this world"] = { deck:clone(), 1, 1, 0, { movers = "a" } },
    } do
      assert.error_matches(function() world:moveSolid((table.unpack or unpack)(call)) end, message)
    end
    assert.equal(0, deck.x)
  end)
end)
