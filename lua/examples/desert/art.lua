local kit = require "kit"

local graphics, random = love.graphics, love.math.newRandomGenerator(7)
local art = {}

art.sand = kit.sprite(800, 600, function()
  kit.gradient(800, 600, 0xf0cf94, 0xdfa866)
  for _ = 1, 70 do
    local x, y, ripple = random:random(-60, 800), random:random(600), {}
    for along = 0, random:random(50, 150), 5 do
      ripple[#ripple + 1] = x + along
      ripple[#ripple + 1] = y + 5 * math.sin((x + along) / 28 + y / 60)
    end
    kit.colour(0xb9803f, 0.25)
    graphics.setLineWidth(2)
    graphics.line(ripple)
  end
  for _ = 1, 400 do
    kit.colour(0x9a6630, 0.35)
    graphics.circle("fill", random:random(800), random:random(600), 0.5 + random:random())
  end
end)

art.rock = kit.sprite(120, 120, function()
  local function facet(rgb, x, y, radius, sides)
    local points = {}
    for i = 1, sides do
      local angle = (i + random:random() / 2) / sides * 2 * math.pi
      points[2 * i - 1], points[2 * i] = x + radius * math.cos(angle), y + radius * math.sin(angle)
    end
    kit.colour(rgb)
    graphics.polygon("fill", points)
  end
  facet(0x6e4636, 60, 60, 60, 16)
  facet(0x93604a, 56, 55, 52, 10)
  facet(0xb07a5c, 50, 47, 36, 7)
  facet(0xc7946f, 44, 39, 18, 5)
  facet(0x6e4636, 78, 78, 6, 5)
end)

art.robot = kit.sprite(56, 56, function()
  kit.colour(0x27384c)
  graphics.circle("fill", 28, 28, 28)
  kit.colour(0xdce7f0)
  graphics.circle("fill", 28, 28, 25)
  kit.colour(0x27384c)
  graphics.rectangle("fill", 9, 15, 38, 17, 8)
  for x = 19, 34, 5 do graphics.rectangle("fill", x, 38, 3, 7, 1) end
  kit.colour(0xff8a3c)
  graphics.circle("fill", 28, 9, 3)
end)

return art
