local carom = require "carom"
local art, game, kit = require "art", require "game", require "kit"

local graphics = love.graphics
local sounds = {
  jump = kit.tone(260, 520, 0.14), coin = kit.tone(1100, 1700, 0.14),
  cut = kit.tone(900, 200, 0.1),
  fall = kit.tone(400, 80, 0.4), crush = kit.tone(160, 40, 0.3), flag = kit.tone(440, 1320, 0.7),
}
function game.onEvent(event) sounds[event]() end
game.start()

local function pictureOf(layer)
  for _, shape in ipairs(game.world:getShapes(layer)) do
    if shape.kind == "tilemap" then return art.newTiles(shape), shape.columns * shape.tileWidth end
  end
end

-- The scenery is marked as a sensor in the level, so that it is loaded too.
local scenery, tiles, levelWidth = pictureOf("sensor"), pictureOf("solid")

function love.keypressed(key)
  if key == "space" or key == "up" or key == "w" then game.jump() end
  if key == "x" then game.swing() end
  if key == "r" then game.start() end
  if key == "escape" then love.event.quit() end
end

function love.update(dt)
  local run, down = kit.arrows()
  game.update(math.min(dt, 1 / 30), run, down < 0 or love.keyboard.isDown("space"), down > 0)
end

function love.draw()
  local player, width = game.player, graphics.getWidth()
  local scroll = math.floor(math.max(0, math.min(levelWidth - width, player.x - width / 2)))
  kit.colour(0xffffff)
  graphics.draw(art.sky)
  graphics.draw(art.hills, -math.floor(scroll * 0.3))

  graphics.push()
  graphics.translate(-scroll, 0)
  graphics.draw(scenery)
  art.drawCrusher(game.crusher)
  kit.colour(0xffffff)
  graphics.draw(tiles)
  art.drawWall(game.overhang)
  art.drawBeam(game.beam)
  art.drawLift(game.lift)
  for _, crate in ipairs(game.crates) do art.drawCrate(crate) end
  for _, bramble in ipairs(game.world:getShapes("bramble")) do art.drawBramble(bramble) end
  art.drawFlag(game.flag, game.time)
  for _, coin in ipairs(game.world:getShapes("coin")) do art.drawCoin(coin, game.time) end
  art.drawPlayer(player, game.ground and math.sin(game.time * 22) * player.vx / 60 or 0)
  if game.swingStart then art.drawSword(game.sword) end
  if love.keyboard.isDown("tab") then
    kit.colour(0x0b0e16, 0.8)
    graphics.rectangle("fill", scroll, 0, graphics.getDimensions())
    carom.draw(game.world)
  end
  graphics.pop()

  local coins = ("%d of %d coins"):format(game.coins, game.allCoins)
  kit.bar(0, "Arrows: run    Space: jump    Down: crouch, drop    X: sword    Tab: shapes", coins)
  if game.won then
    kit.banner("You made it", ("%s in %.1f seconds. R to run again"):format(coins, game.time))
  end
end
