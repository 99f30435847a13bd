local player, game = require "player", require "game"

player.hold("b", "up")
player.wait(24)
player.hold("right")
player.wait(42)
assert(player.sees("boxes overlap") and player.sounds == 0)

player.hold("down", "right")
player.waitUntil(60, function() return game.against end)
player.wait(5)
assert(player.sees("Beep") and player.sounds == 1)
assert(not game.robot:overlaps(game.against) and game.robot:distance(game.against) < 1e-6)
