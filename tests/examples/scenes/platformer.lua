-- Plays the level from its start to the flag, by the keys alone.
local player, game = require "player", require "game"
local hero, beam, crusher, lift = game.player, game.beam, game.crusher, game.lift
local crate, topCrate, farCrate = unpack(game.crates)

local lastEvent
local onEvent = game.onEvent
function game.onEvent(event)
  lastEvent = event
  onEvent(event)
end

local function near(expected, value)
  if math.abs(expected - value) > 1e-6 then error(value .. " is not " .. expected, 2) end
end

local function onGround() return game.ground end
local function onGroundAtFullSpeed() return game.ground and hero.vx > 229 end

local function run(x, check)
  player.hold("right")
  player.waitUntil(600, function()
    assert(not check or check(), "at " .. hero.x .. ", " .. hero.y)
    return hero.x > x
  end)
end

local function stop()
  player.hold()
  player.wait(30)
end

local function jump(...)
  player.hold("space", ...)
  player.wait(2)
  player.waitUntil(90, onGround)
  player.hold()
end

-- Slopes: no slipping on the way up, and no hop or lost speed over the crest and down.
player.wait(1)
run(170, onGround)
stop()
hero.vx = 0
local restingX, restingY = hero:getPosition()
player.wait(30)
assert(restingY < 430 and restingY > 390 and hero.x == restingX and hero.y == restingY)
run(290, onGround)
run(510, onGroundAtFullSpeed)
stop()
near(448, hero.y)
assert(game.coins == 2 and player.sounds == 2)

-- One-way tiles: up through two, and down through one at a time.
jump()
near(352, hero.y)
jump()
near(256, hero.y)
for _, y in ipairs { 352, 448, 448 } do
  player.hold("down")
  player.wait(1)
  stop()
  near(y, hero.y)
end

-- A crate that is pushed off the ledge lands on the one below, and the player climbs over the two.
jump()
player.hold("right")
player.waitUntil(120, function() return game.highCrate.y > 353 end)
stop()
near(game.lowCrate.y - 32, game.highCrate.y)
jump("right")

-- Stairs, at full speed.
run(700, onGround)
run(760, onGroundAtFullSpeed)
near(352, hero.y)

-- A stack and a row of crates go at 90 a second as far as the wall, which is too high without them.
run(820, onGround)
player.wait(15)
local crateX = crate.x
player.wait(20)
assert(math.abs(crate.x - crateX - 30) < 0.1)
player.wait(60)
near(928, farCrate.x)
near(896, crate.x)
near(896, topCrate.x)
near(888, hero.x)
player.hold("space", "right")
player.waitUntil(60, function() return hero.x > 896 end)
player.hold("space")
player.waitUntil(60, onGround)
player.hold()
assert(game.ground == topCrate)
player.wait(1)
jump("right")
near(224, hero.y)

-- Down the stairs without leaving them, and into the gap while the beam stands upright.
run(1190, onGround)
stop()
near(320, hero.y)
local function waitForBeam(angle)
  player.waitUntil(400, function() return (beam.angle - angle) % math.pi < 0.01 end)
end
waitForBeam(1.2)
run(1260)
player.hold()
player.waitUntil(120, function() return lastEvent == "fall" end)
assert(hero.x == 1184 and hero.y == 320)

-- A rider keeps its place on the turning beam.
waitForBeam(-0.3)
run(1300)
stop()
hero.vx = 0
local function fromAxle() -- of the corner that it stands on
  return math.sqrt((hero.x - 8 - beam.x) ^ 2 + (hero.y - beam.y) ^ 2)
end
waitForBeam(0.3)
assert(game.ground == beam)
local reach, height = fromAxle(), hero.y
for _ = 1, 15 do
  player.wait(1)
  assert(game.ground == beam)
end
assert(hero.y < height - 3 and math.abs(fromAxle() - reach) < 0.01 and hero.angle == 0)
run(1420, onGround)
jump("right")
run(1570)
near(320, hero.y)

-- The crusher gets whoever waits under it, and not who runs while it is up.
run(1800, onGround)
stop()
local function passCrusher(x)
  player.waitUntil(200, function() return crusher.y > 287 end)
  player.wait(30)
  lastEvent = nil
  run(x, onGround)
  stop()
  assert(lastEvent ~= "crush")
end
passCrusher(1965)
player.waitUntil(200, function() return lastEvent == "crush" end)
assert(hero.x == 1792)
near(420, crusher.y + crusher.height)
passCrusher(2090)

-- Only a crouch gets under the overhang, and the player stays down until it is past.
player.hold("right")
player.wait(30)
near(2104, hero.x)
player.hold("right", "down")
player.waitUntil(60, function() return hero.x > 2130 end)
stop()
assert(hero.height == 16 and hero.y == 448)
run(2240, onGround)
stop()
assert(hero.height == 28)

-- The lift comes down through the player, and takes it up. A jump lands on it as it rises.
player.waitUntil(400, function() return lift.y > 447.9 end)
player.waitUntil(60, function() return lift.y < 430 end)
assert(game.ground == lift)
jump()
assert(game.ground == lift and lift.y < 400)
player.waitUntil(200, function()
  assert(game.ground == lift)
  near(lift.y, hero.y)
  return lift.y < 195
end)

-- The sword cuts only in a swing, and on the side that the player faces.
player.hold("right")
player.wait(60)
near(2376, hero.x)
player.hold("left")
player.wait(1)
player.hold("x")
player.wait(30)
assert(game.world:count("bramble") == 1 and not game.sword.enabled)
player.hold("right")
player.wait(10)
player.hold("x")
player.wait(2)
assert(game.world:count("bramble") == 1)
player.waitUntil(10, function() return lastEvent == "cut" end)
assert(game.sword.enabled and game.world:count("bramble") == 0)

player.hold("right", "tab")
player.waitUntil(120, function() return game.won end)
near(192, hero.y)
assert(player.sees("You made it"))
