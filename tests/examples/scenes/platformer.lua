local player, game = require "player", require "game"
local hero, platform = game.player, game.platform

local function onFloor() return game.floor end

local function runTo(x, check)
  player.hold("right")
  player.waitUntil(600, function()
    if check then assert(check()) end
    return hero.x > x
  end)
  player.hold()
  player.wait(30)
end

local function jump(...)
  player.hold("space", ...)
  player.wait(2)
  player.waitUntil(90, onFloor)
  player.hold()
end

-- Over the hill with its feet on the ground, and no slipping on the way up.
runTo(215, onFloor)
local restingX = hero.x
player.wait(30)
assert(hero.y < 14 * 32 - 10 and math.abs(hero.x - restingX) < 0.1)
runTo(590, onFloor)
assert(game.coins == 2 and player.sounds == 2)

-- Up through a ledge, and down again.
jump()
assert(hero.y == 11 * 32)
player.hold("down")
player.wait(40)
assert(hero.y == 14 * 32)

-- Into the gap and back to its edge, then across it on the platform.
runTo(990, onFloor)
player.waitUntil(600, function() return platform.x > 1200 end)
runTo(1040)
player.waitUntil(120, onFloor)
assert(hero.x > 960 and hero.x < 1024 and hero.y == 12 * 32)
player.waitUntil(600, function() return platform.x < 1030 end)
runTo(1060)
assert(game.floor == platform)
player.waitUntil(600, function() return platform.x > 1275 end)
assert(game.floor == platform)

player.hold("right", "tab")
player.waitUntil(600, function() return game.won end)
assert(player.sees("You made it"))
