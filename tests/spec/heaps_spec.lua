-- Loads that walls and other loads lead aside: wedges, and heaps of balls.
local carom = require "carom"
local lists = require "support.lists"
local near = require "support.near"
local newRandom = require "support.random"
local yards = require "support.yard"

local ball, box, RULES = carom.newCircle, carom.newRectangle, yards.RULES
local workOf = require("carom.core").movementWork

require("support.validation").during(setup, teardown)

local function assertNoOverlaps(world)
  for a, b in world:collisions() do
    assert.is_true(a.layer == "solid" and b.layer == "solid" or select(3, a:contact(b)) < 1e-9)
  end
end

local function assertListed(expected, crushed) lists.assertEqual(expected, crushed, #crushed) end

-- Balls of radius 4 to 5 in a square grid, between a ram that ends at x 0 and a wall.
local function pit(count)
  local world, random, balls = carom.newWorld(RULES), newRandom(count), {}
  local columns = math.ceil(math.sqrt(1.5 * count))
  world:add(box(-50, 0, 300, 16), "solid")
  world:add(box(11 * columns, -900, 16, 900), "solid")
  for i = 0, count - 1 do
    local x = i % columns * 11 + random:between(5.1, 5.9)
    local y = -math.floor(i / columns) * 11 - random:between(5.1, 5.9)
    balls[i + 1] = world:add(ball(x, y, random:between(4, 5)), "crate")
  end
  return world, world:add(box(-20, -600, 20, 600), "solid"), balls
end

-- Calls case(yard, ram, loads, drive) in every frame, at three speeds. There is a floor, and a wall
-- at x 100. `drive(distance)` takes the ram to the right, and returns whom it crushed last.
local function eachSpeed(build, case)
  for _, speed in ipairs { 0.25, 3, 1000 } do
    yards.each(RULES, function(yard)
      yard:floor()
      yard:box("solid", 100, -100, 16, 100)
      local ram, loads = build(yard)
      case(yard, ram, loads, function(distance)
        local crushed
        for gone = 0, distance - 1e-9, speed do
          crushed = yard:drive(ram, math.min(speed, distance - gone), 0)
        end
        return crushed
      end)
    end)
  end
end

local function addBall(yard, x, y, radius) return yard:add(yard.f:circle(x, y, radius), "crate") end

describe("a ram at any speed", function()
  it("squeezes a ball out of a row that is all but straight", function()
    eachSpeed(function(yard)
      local loads = { addBall(yard, 70, -9.5, 9.5), addBall(yard, 90, -10, 10) }
      return yard:box("solid", 40.5, -15, 20, 10), loads
    end, function(yard, ram, loads, drive)
      assert.same({}, drive(4.4))
      yard:assertShift(4.4, 0, ram, loads[1])
      near({ 0, -11.2 }, { yard:shiftOf(loads[2]) }, 0.05)
    end)
  end)

  it("crushes a row of equal balls, and not the one that lies on it", function()
    eachSpeed(function(yard)
      local loads = { addBall(yard, 70, -10, 10), addBall(yard, 90, -10, 10) }
      addBall(yard, 80, -10 - math.sqrt(125), 5)
      return yard:box("solid", 38, -15, 20, 10), loads
    end, function(yard, ram, loads, drive)
      assertListed(loads, drive(5))
      yard:assertShift(2, 0, ram)
    end)
  end)

  it("crushes both of two crates abreast", function()
    eachSpeed(function(yard)
      local plank = yard:box("crate", 80, -40, 4, 40)
      return yard:box("solid", 58, -25, 20, 10), { plank, yard:crate(84, -16), yard:crate(84, -36) }
    end, function(yard, ram, loads, drive)
      assertListed(loads, drive(5))
      yard:assertShift(2, 0, ram)
    end)
  end)

  it("shoves a player along the floor by a slanted shoulder", function()
    eachSpeed(function(yard)
      return yard:box("solid", -58, -52, 48, 30), { yard:player(0, 0, "octagon") }
    end, function(yard, ram, loads, drive)
      assert.same({}, drive(80))
      yard:assertShift(80, 0, ram)
      near({ 74.5, 0 }, { yard:shiftOf(loads[1]) }, 0.01)
    end)
  end)

  it("takes a stack up a ramp as one", function()
    eachSpeed(function(yard)
      yard:add(yard.f:polygon(16, 0, { 0, 0, 80, 0, 80, -40 }), "solid")
      local stack = { yard:crate(0, -16), yard:crate(2, -32), yard:crate(4, -48) }
      return yard:box("solid", -20, -100, 20, 100), stack
    end, function(yard, _, stack, drive)
      assert.same({}, drive(30))
      for _, crate in ipairs(stack) do near({ 30, -15 }, { yard:shiftOf(crate) }, 1e-6) end
    end)
  end)

  it("shoots a ball out along a wall that leans by 14 degrees, but not by 4", function()
    for lean, isHeld in pairs { [0.25] = false, [0.07] = true } do
      eachSpeed(function(yard)
        yard:add(yard.f:polygon(50, -10, { 0, 0, 40, 0, 80 * lean, -80 }), "solid")
        local x = 50 + 20 * lean - 5 * math.sqrt(1 + lean * lean)
        return yard:box("solid", x - 26, -100, 20, 100), { addBall(yard, x, -30, 5) }
      end, function(yard, ram, loads, drive)
        assertListed(isHeld and loads or {}, drive(3))
        near({ isHeld and 1 or 3, 0 }, { yard:shiftOf(ram) }, 0.03)
        near(isHeld and 0 or -8, select(2, yard:shiftOf(loads[1])), 0.3)
      end)
    end
  end)
end)

describe("a ball on the shoulder of a character that walks into it", function()
  it("is not set down on the ground inside the character", function()
    local yard = yards.new(require("support.frames").sizes[1], RULES)
    yard:floor()
    yard:box("solid", -16, -100, 16, 100)
    yard:box("solid", 0, -17, 16, 17)
    yard:box("solid", 28, -100, 16, 100)
    local player, load = yard:player(22, 0, "octagon"), addBall(yard, 10, -20 - 26 / 3, 10)
    yard:walk(player, -240)
    yard:assertShift(0, 0, player)
    assert.is_false(player:overlaps(load))
  end)
end)

describe("a press with `corner`", function()
  it("does not sink into a crate that a slipping ball has lifted into its way", function()
    local world = carom.newWorld { crate = "slide", solid = {} }
    world:add(box(-16, 0, 224, 16), "solid")
    local press = world:add(box(28.33, -54.75, 48, 30), "solid")
    for _, crate in ipairs {
      box(49.74, -24.2, 11.49, 16), box(61.95, -24.05, 12.01, 16), ball(81.61, -7.65, 7.65),
      ball(60.88, -4.1, 4.1), ball(93.2, -23.74, 7.74),
    } do
      world:add(crate, "crate")
    end
    world:moveSolid(press, 27.5, -54.19, nil, { corner = 3 })
    for _, crate in ipairs(world:queryShape(press)) do
      near(0, select(3, press:contact(crate)), 1e-9)
    end
  end)
end)

describe("a crate that slides up into a notch of the solid", function()
  it("goes along in the notch, with little work", function()
    local world = carom.newWorld(RULES)
    world:add(box(-100, 0, 300, 16), "solid")
    local cross = carom.newCompound(0, -21.5, { box(-30, -4, 60, 8), box(-4, -30, 8, 60) })
    world:add(cross, "solid")
    local tent = { -8, 6, 8, 6, 0, -8 }
    local first = world:add(carom.newPolygon(12, -6.64, tent), "crate")
    local second = world:add(carom.newPolygon(27.64, -6, tent), "crate")
    world:add(ball(46, -9.5, 9.5), "crate")
    world:add(box(37, -35, 16, 16), "crate")
    local work = workOf(world)
    assert.same({}, (world:moveSolid(cross, 12, -21.1)))
    near({ 24, -9.1 }, { first:getPosition() }, 1e-6)
    near({ 38.23, -6 }, { second:getPosition() }, 0.01)
    assert.is_true(workOf(world) - work < 20000)
    assertNoOverlaps(world)
  end)
end)

describe("a ball in a wedge", function()
  it("lifts a crate that it is led into, though it is not pushed that way", function()
    local world = carom.newWorld(RULES)
    world:add(box(-16, -100, 16, 100), "solid")
    world:add(box(-16, 0, 100, 16), "solid")
    world:add(ball(5, -5, 5), "crate")
    local wedged = world:add(ball(13, -11, 5), "crate")
    local lid = world:add(box(0, -32.25, 16, 16), "crate")
    local ram = world:add(box(18, -20, 30, 16), "solid")
    assert.same({}, (world:moveSolid(ram, 16, -20)))
    near({ 11, -13 }, { wedged:getPosition() }, 0.01)
    near({ 0, -34 }, { lid:getPosition() }, 0.01)
  end)

  it("is not crushed for want of a last, tiny push", function()
    for nth = 1, 40 do
      local world = carom.newWorld(RULES)
      world:add(box(-16, -100, 16, 100), "solid")
      world:add(box(-16, 0, 100, 16), "solid")
      world:add(ball(6.8, -6.8, 6.8), "crate")
      world:add(ball(15.9, -20.6, 9.7), "crate")
      local top = world:add(ball(8.6, -37.4, 8.6), "crate")
      local ram = world:add(box(25.6, -33, 48, 30), "solid")
      for frame = 1, nth do
        assert.same({}, (world:moveSolid(ram, 25.6 - 2 * frame / nth, -33)))
      end
      assert.is_true(top.y < -39)
    end
  end)
end)

describe("a heap of balls", function()
  it("is pushed, and ends with no overlaps", function()
    local world = carom.newWorld(RULES)
    local plough = world:add(carom.newRectangle(-15, -5, 10, 120), "player")
    for column = 0, 11 do
      for row = 0, 9 do
        world:add(carom.newCircle(8.7 * column, 10 * row + column % 2 * 5, 5), "crate")
      end
    end
    for _ = 1, 10 do world:move(plough, plough.x + 2, plough.y) end
    near(5, plough.x, 1e-6)
    assertNoOverlaps(world)
  end)

  it("in a pit rises before a plough, and crushes nobody", function()
    local world, ram, balls = pit(30)
    local work = workOf(world)
    for _ = 1, 40 do assert.same({}, (world:moveSolid(ram, ram.x + 1, ram.y))) end
    near(20, ram.x, 0)
    assert.is_true((workOf(world) - work) / 40 < 500 * #balls)
    assertNoOverlaps(world)
  end)

  it("in a pit rises before a pusher too", function()
    local world, ram = pit(120)
    ram.layer = "player"
    for _ = 1, 12 do world:move(ram, ram.x + 2, ram.y) end
    near(4, ram.x, 1e-6)
    assertNoOverlaps(world)
  end)

  it("under a lid stops the plough for good once it is packed", function()
    local world, ram = pit(30)
    world:add(box(-50, -60, 200, 5), "solid")
    local crushed = world:moveSolid(ram, 50, ram.y)
    local stop = ram.x
    -- The balls cover about 1,900, and cannot fill more than nine tenths of a box 55 high.
    assert.is_true(#crushed >= 4 and stop > 0 and stop < 18.6)
    for _ = 1, 5 do assert.is_true(#world:moveSolid(ram, ram.x + 0.1, ram.y) >= 4) end
    near(stop, ram.x, 0.05)
    assertNoOverlaps(world)
  end)
end)
