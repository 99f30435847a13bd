local art, game, kit = require "art", require "game", require "kit"

local graphics = love.graphics
local beep = kit.tone(880, 880, 0.18)
local showBoxes, lookX, lookY = false, 0, 0

function love.keypressed(key)
  if key == "b" then showBoxes = not showBoxes end
  if key == "escape" then love.event.quit() end
end

function love.update(dt)
  lookX, lookY = kit.arrows()
  if game.update(math.min(dt, 1 / 20), lookX, lookY) then beep() end
end

local function drawSprite(image, circle)
  local x, y, size = circle:getBounds()
  kit.colour(0x5a3410, 0.25)
  graphics.circle("fill", circle.x + size * 0.06, circle.y + size * 0.09, circle.radius)
  kit.colour(0xffffff)
  graphics.draw(image, x, y, 0, size / image:getWidth())
end

local function drawBox(circle, rgb)
  kit.colour(rgb, 0.18)
  graphics.rectangle("fill", circle:getBounds())
  kit.colour(rgb)
  graphics.rectangle("line", circle:getBounds())
  graphics.circle("line", circle.x, circle.y, circle.radius)
end

function love.draw()
  local robot, rocks = game.robot, game.world:getShapes("rock")
  kit.colour(0xffffff)
  graphics.draw(art.sand)
  for _, rock in ipairs(rocks) do drawSprite(art.rock, rock) end
  drawSprite(art.robot, robot)
  kit.colour(game.against and 0xff4d4d or 0x5ce1ff)
  for side = -8, 8, 16 do
    graphics.circle("fill", robot.x + side + 3 * lookX, robot.y - 4.5 + 2 * lookY, 4)
  end

  local status = game.against and "Beep! The circles meet" or ""
  if showBoxes then
    drawBox(robot, 0x27384c)
    for _, rock in ipairs(rocks) do
      local boxesOverlap = game.boxesOverlap(rock)
      drawBox(rock, rock == game.against and 0xe01b24 or boxesOverlap and 0x1668ff or 0x27384c)
      if boxesOverlap and not game.against then status = "The boxes overlap; the circles do not" end
    end
  end
  kit.bar(0, "Arrows: steer     B: bounding boxes", status)
end
