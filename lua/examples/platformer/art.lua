local kit, level = require "kit", require "level"

local graphics, TILE = love.graphics, level.TILE
local random = love.math.newRandomGenerator(5)
local art = {}

art.sky = kit.sprite(960, 544, function()
  kit.gradient(960, 544, 0x5fb4f0, 0xfdf0d5)
  kit.colour(0xffffff)
  for _, cloud in ipairs { { 110, 110 }, { 420, 70 }, { 760, 140 } } do
    graphics.rectangle("fill", cloud[1], cloud[2], 120, 26, 13)
    graphics.circle("fill", cloud[1] + 42, cloud[2] + 2, 22)
    graphics.circle("fill", cloud[1] + 76, cloud[2] + 4, 16)
  end
end)

art.hills = kit.sprite(1400, 544, function()
  for range, rgb in ipairs { 0xa9d3dc, 0x8cc4b4 } do
    kit.colour(rgb)
    for x = 0, 1400, 0.5 do
      local wave = 45 * math.sin(x / 130 + 2 * range) + 16 * math.sin(x / 90 * range)
      graphics.rectangle("fill", x, 230 + 70 * range + wave, 0.5, 544)
    end
  end
end)

---@param x number
---@param y number
---@param width number
function art.drawPlank(x, y, width)
  kit.colour(0x7a4a26)
  graphics.rectangle("fill", x, y, width, 12, 3)
  kit.colour(0xd9a05b)
  graphics.rectangle("fill", x + 1, y, width - 2, 8, 2)
end

local function drawEarth(symbol, x, y)
  if symbol == "=" then art.drawPlank(x, y, TILE) end
  if not level.OUTLINES[symbol] then return end
  graphics.push()
  graphics.translate(x, y)
  kit.colour(0x8a5a3b)
  graphics.polygon("fill", level.OUTLINES[symbol])
  kit.colour(0x74492f)
  local pebbleX, pebbleY = random:random(6, 26), random:random(8, 27)
  if symbol == "#" then graphics.ellipse("fill", pebbleX, pebbleY, 4, 3) end
  graphics.pop()
end

-- The first edge of each outline is its top.
local function drawGrass(symbol, x, y, column, row)
  local outline = level.OUTLINES[symbol]
  if not outline or level.OUTLINES[level[row - 1]:sub(column, column)] then return end
  local x1, y1, x2, y2 = x + outline[1], y + outline[2], x + outline[3], y + outline[4]
  for _, band in ipairs { { 0x3f9142, 11 }, { 0x6cc551, 7 } } do
    kit.colour(band[1])
    graphics.polygon("fill", x1, y1, x2, y2, x2, y2 + band[2], x1, y1 + band[2])
  end
end

art.level = kit.sprite(#level[1] * TILE, #level * TILE, function()
  level.each(drawEarth)
  level.each(drawGrass)
end)

---@param player carom.Shape
---@param stride number how far the feet swing
function art.drawPlayer(player, stride)
  local x, y, lean = player.x, player.y, player.vx / 90
  kit.colour(0x3a2a4d)
  graphics.rectangle("fill", x - 8 + stride, y - 6, 7, 6, 2)
  graphics.rectangle("fill", x + 1 - stride, y - 6, 7, 6, 2)
  kit.colour(0xef5350)
  graphics.rectangle("fill", x - 10, y - 28, 20, 24, 7)
  for side = -4, 4, 8 do
    kit.colour(0xffffff)
    graphics.ellipse("fill", x + side + lean, y - 19, 3.5, 4.5)
    kit.colour(0x3a2a4d)
    graphics.circle("fill", x + side + 1.5 * lean, y - 19, 2)
  end
end

---@param coin carom.Shape
---@param time number
function art.drawCoin(coin, time)
  local width = 2 + (coin.radius - 2) * math.abs(math.cos(3 * time + coin.x / 60))
  kit.colour(0xd98e04)
  graphics.ellipse("fill", coin.x, coin.y, width, coin.radius)
  kit.colour(0xffd84a)
  graphics.ellipse("fill", coin.x, coin.y, width * 0.72, coin.radius - 2)
end

---@param flag carom.Shape
---@param time number
function art.drawFlag(flag, time)
  local x, y, _, height = flag:getBounds()
  kit.colour(0xef5350)
  graphics.polygon("fill", x, y, x + 42, y + 14 + 3 * math.sin(4 * time), x, y + 28)
  kit.colour(0x3a2a4d)
  graphics.rectangle("fill", x - 2, y, 4, height)
end

return art
