local player = require "player"

player.point(221, 200) -- Just touching.
player.wait(1)
assert(player.sees("79%.0") and not player.sees("HIT") and player.sounds == 0)

player.point(222, 200)
player.wait(5)
assert(player.sees("78%.0") and player.sees("HIT") and player.sounds == 1)
