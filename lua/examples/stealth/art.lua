local game, kit = require "game", require "kit"

local graphics, random, TILE = love.graphics, love.math.newRandomGenerator(3), game.TILE
local art = {}

art.floor = kit.sprite(800, 600, function()
  kit.colour(0x11151f)
  graphics.rectangle("fill", 0, 0, 800, 600)
  for y = game.map.y, 600, TILE do
    for x = 0, 800, TILE do
      kit.colour(0x2a3347, 0.55 + 0.25 * random:random())
      graphics.rectangle("fill", x + 1, y + 1, TILE - 2, TILE - 2, 2)
    end
  end
end)

art.walls = kit.sprite(800, 600, function()
  local map = game.map
  kit.colour(0x0a0c13)
  for y = map.y, 600, TILE do
    for x = 0, 800, TILE do
      if map:contains(x + 1, y + 1) then graphics.rectangle("fill", x, y, TILE, TILE) end
    end
  end
  local edges = game.world:queryEdges(1, map.y + 1, 798, 574, "wall")
  kit.colour(0x66779e)
  graphics.setLineWidth(2)
  for i = 1, #edges, 4 do graphics.line(edges[i], edges[i + 1], edges[i + 2], edges[i + 3]) end
end)

-- Seen from above, and facing right.
local function figure(coat, hat)
  return kit.sprite(28, 28, function()
    kit.colour(0xf0c9a0)
    graphics.circle("fill", 21, 6, 3)
    graphics.circle("fill", 21, 22, 3)
    kit.colour(coat)
    graphics.ellipse("fill", 13, 14, 8, 12)
    kit.colour(hat)
    graphics.circle("fill", 14, 14, 6.5)
    graphics.ellipse("fill", 19, 14, 4, 4.5)
  end)
end

art.thief, art.guard = figure(0x2fbf9a, 0x12463c), figure(0xc9504a, 0x5a1d20)

art.gem = kit.sprite(24, 24, function()
  kit.colour(0x4fd2ff)
  graphics.polygon("fill", 6, 3, 18, 3, 23, 9, 12, 22, 1, 9)
  kit.colour(0xd6f6ff)
  graphics.polygon("fill", 8, 9, 12, 3, 16, 9, 12, 22)
end)

-- White, and fading out toward its rim.
local glow = love.image.newImageData(128, 128)
glow:mapPixel(function(x, y)
  return 1, 1, 1, math.max(0, 1 - ((x - 63.5) ^ 2 + (y - 63.5) ^ 2) / 64 ^ 2 * 0.9)
end)
art.glow = graphics.newImage(glow)

return art
