-- The smallest use of carom: two circles and no world.
local carom = require "carom"

local game = {
  ship = carom.newCircle(100, 380, 24), -- Its sprite is 48 x 60, drawn centred on the position.
  meteor = carom.newCircle(300, 200, 55),
}

---Puts the ship at `x, y`.
---@param x number
---@param y number
function game.update(x, y)
  game.ship:setPosition(x, y)
  game.hit = game.ship:overlaps(game.meteor)
  game.distance = game.ship:centerDistance(game.meteor)
end

return game
