local kit = require "kit"

local graphics = love.graphics
local COLOURS = { 0xf5c211, 0x1c5fd4, 0xe01b24, 0x7a3ba8, 0xff7800, 0x0c5c2e, 0x7d2b1e, 0x16161a }
local IVORY = 0xfaf6ea
local art = { balls = {} }

for number = 0, 15 do
  art.balls[number] = kit.sprite(48, 48, function()
    local colour = number == 0 and IVORY or COLOURS[(number - 1) % 8 + 1]
    kit.colour(colour)
    graphics.circle("fill", 24, 24, 24)
    kit.colour(IVORY)
    if number > 8 then
      graphics.arc("fill", "closed", 24, 24, 24, 0.65, math.pi - 0.65)
      graphics.arc("fill", "closed", 24, 24, 24, -0.65, 0.65 - math.pi)
    end
    graphics.circle("fill", 24, 24, 12)
    kit.colour(0x16161a)
    if number > 0 then kit.text(tostring(number), 24, 14, 17, "center") end
    kit.colour(0xffffff, 0.55)
    graphics.circle("fill", 13, 12, 4)
  end)
end

---@param number integer 0 for the cue ball
---@param x number
---@param y number
function art.drawBall(number, x, y)
  kit.colour(0x000000, 0.28)
  graphics.circle("fill", x + 2, y + 3, 12)
  kit.colour(0xffffff)
  graphics.draw(art.balls[number], x, y, 0, 0.5, 0.5, 24, 24)
end

---A picture of the table, painted from the very shapes that the balls hit.
---@param world carom.World
---@return table image
function art.newTable(world)
  return kit.sprite(1000, 620, function()
    kit.gradient(1000, 620, 0x1d2230, 0x10131b)
    kit.colour(0x3d2314)
    graphics.rectangle("fill", 28, 48, 944, 524, 26)
    kit.colour(0x6b3f22)
    graphics.rectangle("fill", 32, 52, 936, 516, 22)
    kit.colour(0x17804f)
    graphics.rectangle("fill", 60, 80, 880, 460)
    kit.colour(0xffffff, 0.008)
    for radius = 60, 210, 10 do graphics.ellipse("fill", 500, 310, 2 * radius, radius) end
    kit.colour(0xffffff, 0.15)
    graphics.line(290, 100, 290, 520)
    kit.colour(0x08090c)
    for _, pocket in ipairs(world:getShapes("pocket")) do
      graphics.circle("fill", pocket.x, pocket.y, pocket.radius + 12)
    end
    kit.colour(0x0f6039)
    for _, cushion in ipairs(world:getShapes("cushion")) do
      graphics.polygon("fill", cushion:getWorldVertices())
    end
    kit.colour(IVORY)
    for _, x in ipairs { 185, 290, 395, 605, 710, 815 } do
      for y = 66, 554, 488 do graphics.circle("fill", x, y, 3, 4) end
    end
    for y = 205, 415, 105 do
      for x = 46, 954, 908 do graphics.circle("fill", x, y, 3, 4) end
    end
  end)
end

---@param ball carom.Shape
---@param angle number where it aims
---@param pull number how far it is drawn back
function art.drawCue(ball, angle, pull)
  graphics.push()
  graphics.translate(ball.x, ball.y)
  graphics.rotate(angle + math.pi)
  graphics.translate(ball.radius + 6 + pull, 0)
  kit.colour(0xe8c58a)
  graphics.polygon("fill", 0, -2.5, 200, -4.5, 200, 4.5, 0, 2.5)
  kit.colour(0x2b1a12)
  graphics.polygon("fill", 200, -4.5, 330, -6, 330, 6, 200, 4.5)
  kit.colour(0x62a0ea)
  graphics.rectangle("fill", 0, -2.5, 4, 5)
  graphics.pop()
end

return art
