local kit = require "kit"

local graphics, TILE = love.graphics, 32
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

art.hills = kit.sprite(1440, 544, function()
  for range, rgb in ipairs { 0xa9d3dc, 0x8cc4b4 } do
    kit.colour(rgb)
    for x = 0, 1440, 0.5 do
      local wave = 45 * math.sin(x / 130 + 2 * range) + 16 * math.sin(x / 90 * range)
      graphics.rectangle("fill", x, 230 + 70 * range + wave, 0.5, 544)
    end
  end
end)

local FLIP_X = 2 ^ 31 -- in a tile's value; the level uses none of Tiled's other flips
local sheet, quads = graphics.newImage("tiles.png"), {}
sheet:setFilter("nearest")
for y = 0, sheet:getHeight() - TILE, TILE do
  for x = 0, sheet:getWidth() - TILE, TILE do
    quads[#quads + 1] = graphics.newQuad(x, y, TILE, TILE, sheet)
  end
end
local STONE, PLANK, CRATE = quads[9], quads[11], quads[12]

---A picture of a tile map, which holds Tiled's values.
---@param map carom.Shape
---@return table batch
function art.newTiles(map)
  local batch = graphics.newSpriteBatch(sheet)
  for row = 1, map.rows do
    for column = 1, map.columns do
      local value = map:getTile(column, row)
      local x, y = map.x + (column - 0.5) * TILE, map.y + (row - 1) * TILE
      local quad, scaleX = quads[value % FLIP_X], value >= FLIP_X and -1 or 1
      if quad then batch:add(quad, x, y, 0, scaleX, 1, TILE / 2) end
    end
  end
  return batch
end

---@param crate carom.Shape
function art.drawCrate(crate)
  local x, y = crate:getBounds()
  kit.colour(0xffffff)
  graphics.draw(sheet, CRATE, x, y)
end

---@param wall carom.Shape
function art.drawWall(wall)
  for y = wall.y + wall.height - TILE, wall.y - TILE, -TILE do
    for x = wall.x, wall.x + wall.width - TILE, TILE do graphics.draw(sheet, STONE, x, y) end
  end
end

---@param bramble carom.Shape
function art.drawBramble(bramble)
  local x, top, width, height = bramble:getBounds()
  for y = top + 8, top + height - 8, 8 do
    local middle = x + width / 2 + 3 * math.sin(y)
    kit.colour(0x5a2d5e)
    graphics.polygon("fill", middle - 15, y - 4, middle + 15, y + 1, middle, y + 7)
    kit.colour(0x2f6b3a)
    graphics.circle("fill", middle, y, 8)
  end
end

---@param sword carom.Shape
function art.drawSword(sword)
  kit.colour(sword.enabled and 0xffffff or 0x8b93a5)
  graphics.polygon("fill", sword:getWorldVertices())
end

---@param lift carom.Shape
function art.drawLift(lift)
  kit.colour(0x3a2a4d)
  graphics.rectangle("fill", lift.x + 3, 0, 2, lift.y)
  graphics.rectangle("fill", lift.x + lift.width - 5, 0, 2, lift.y)
  kit.colour(0xffffff)
  for x = 0, lift.width - TILE, TILE do graphics.draw(sheet, PLANK, lift.x + x, lift.y) end
end

---@param beam carom.Shape
function art.drawBeam(beam)
  kit.colour(0x8b93a5)
  graphics.rectangle("fill", beam.x - 5, beam.y, 10, graphics.getHeight())
  kit.colour(0xb37a3e)
  graphics.polygon("fill", beam:getWorldVertices())
  kit.colour(0x3a2a4d)
  graphics.circle("fill", beam.x, beam.y, 5)
end

---@param crusher carom.Shape
function art.drawCrusher(crusher)
  local x, y, width, height = crusher:getBounds()
  kit.colour(0x23262f)
  graphics.rectangle("fill", x, y, width, height)
  kit.colour(0xffd84a)
  for left = x + 2, x + width - 14, 16 do
    local bottom = y + height - 2
    graphics.polygon("fill", left, bottom, left + 6, bottom - 14, left + 13, bottom - 14,
      left + 7, bottom)
  end
end

---@param player carom.Shape
---@param stride number how far the feet swing
function art.drawPlayer(player, stride)
  local x, y, lean = player.x, player.y, player.vx / 90
  local top = y - player.height
  kit.colour(0x3a2a4d)
  graphics.rectangle("fill", x - 8 + stride, y - 6, 7, 6, 2)
  graphics.rectangle("fill", x + 1 - stride, y - 6, 7, 6, 2)
  kit.colour(0xef5350)
  graphics.rectangle("fill", x - 10, top, 20, player.height - 4, 7)
  for side = -4, 4, 8 do
    kit.colour(0xffffff)
    graphics.ellipse("fill", x + side + lean, top + 9, 3.5, 4.5)
    kit.colour(0x3a2a4d)
    graphics.circle("fill", x + side + 1.5 * lean, top + 9, 2)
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
