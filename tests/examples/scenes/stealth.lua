local player, game = require "player", require "game"

local function goTo(key, isThere)
  player.hold(key)
  player.waitUntil(600, isThere)
  player.hold()
end

assert(player.sees("In shadow") and #game.lamp.light > 60)

-- Standing in a guard's way ends badly.
goTo("right", function() return game.thief.x > 224 end)
goTo("up", function() return game.thief.y < 460 end)
player.waitUntil(900, function() return game.state == "caught" end)
assert(player.sees("Caught"))

-- A wall hides the thief while that guard goes by, and a swing from behind fells him.
player.hold("r")
local thief, guard = game.thief, game.guards[2]
goTo("right", function() return thief.x > 224 end)
player.waitUntil(900, function() return guard.x < 200 end)
assert(game.alarm == 0)
goTo("up", function() return thief.y < 460 end)
goTo("left", function() return thief.x < guard.x + 45 end)
player.hold("space")
player.waitUntil(10, function() return not guard.enabled end)
assert(player.sees("Take the gem") and player.sounds == 2)

-- The last guard is slipped past while she faces away.
local sentry = game.guards[3]
goTo("right", function() return thief.x > 400 end)
player.waitUntil(900, function() return sentry.data.stop == 1 end)
goTo("right", function() return thief.x > 740 end)
player.waitUntil(900, function() return sentry.data.stop == 2 and sentry.x < 700 end)
goTo("up", function() return thief.y < 250 end)
goTo("left", function() return thief.x < 692 end)
goTo("up", function() return game.state ~= "playing" end)
assert(player.sees("The gem is yours"))
