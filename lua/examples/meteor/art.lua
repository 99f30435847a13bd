local kit = require "kit"

local graphics, random = love.graphics, love.math.newRandomGenerator(3)
local art = {}

art.space = kit.sprite(640, 480, function()
  kit.gradient(640, 480, 0x070a1c, 0x251a45)
  for _ = 1, 220 do
    kit.colour(0xffffff, 0.2 + 0.8 * random:random())
    graphics.circle("fill", random:random(640), random:random(480), 0.5 + random:random() ^ 4)
  end
end)

art.meteor = kit.sprite(110, 110, function()
  kit.colour(0x5d5563)
  graphics.circle("fill", 55, 55, 55)
  kit.colour(0x8a7f88)
  graphics.circle("fill", 53, 53, 50)
  for _, crater in ipairs { { 36, 36, 14 }, { 74, 60, 11 }, { 44, 78, 9 }, { 70, 26, 6 } } do
    local x, y, radius = crater[1], crater[2], crater[3]
    kit.colour(0xa89ca3)
    graphics.circle("fill", x + 1.5, y + 1.5, radius + 1)
    kit.colour(0x645b69)
    graphics.circle("fill", x, y, radius)
  end
end)

art.ship = kit.sprite(48, 60, function()
  kit.colour(0xffb13c)
  graphics.polygon("fill", 18, 48, 30, 48, 24, 60)
  kit.colour(0xe5484d)
  graphics.polygon("fill", 24, 14, 48, 42, 40, 48, 8, 48, 0, 42)
  kit.colour(0xe8eef5)
  graphics.polygon("fill", 24, 0, 32, 14, 34, 34, 31, 50, 17, 50, 14, 34, 16, 14)
  kit.colour(0x2f9bff)
  graphics.ellipse("fill", 24, 22, 5, 8)
end)

return art
