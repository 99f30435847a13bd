local art, game, kit = require "art", require "game", require "kit"

local graphics = love.graphics
local crash = kit.tone(220, 60, 0.3)
love.mouse.setVisible(false)

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
end

function love.update()
  local wasHit = game.hit
  game.update(love.mouse.getPosition())
  if game.hit and not wasHit then crash() end
end

function love.draw()
  local ship, meteor = game.ship, game.meteor
  kit.colour(0xffffff)
  graphics.draw(art.space)
  graphics.draw(art.meteor, meteor.x, meteor.y, love.timer.getTime() / 5, 1, 1, 55, 55)
  graphics.draw(art.ship, ship.x, ship.y, 0, 1, 1, 24, 30)

  kit.colour(game.hit and 0xff5a5f or 0x6fe3b0)
  graphics.circle("line", ship.x, ship.y, ship.radius)
  graphics.circle("line", meteor.x, meteor.y, meteor.radius)
  graphics.line(ship.x, ship.y, meteor.x, meteor.y)
  if game.hit then kit.text("HIT", meteor.x, 50, 56, "center") end
  kit.bar(452, ("Distance between centres: %.1f"):format(game.distance),
    ("They collide below %d"):format(ship.radius + meteor.radius))
end
