-- carom.draw lights the pixels on a shape's outline and no others, for a game in 1 x 1 tiles.
local carom = require "carom"

local graphics, ZOOM, SIZE = love.graphics, 10, 100
local canvas = graphics.newCanvas(SIZE, SIZE)

local function graphicsState()
  return table.concat({ graphics.getLineWidth(), graphics.getLineJoin(), graphics.getLineStyle(),
    graphics.getStackDepth(), graphics.getColor() }, " ")
end

local function picture(shape)
  graphics.push("all")
  graphics.setCanvas(canvas)
  graphics.clear()
  graphics.scale(ZOOM)
  graphics.setColor(0.5, 0.25, 0, 0.5)
  graphics.setLineWidth(3)
  local before = graphicsState()
  carom.draw(shape)
  assert(not pcall(carom.draw, shape, error))
  assert(graphicsState() == before)
  graphics.pop()
  return canvas:newImageData()
end

-- Whether the outline comes within `pixels` of the middle of a pixel.
local function nearOutline(shape, column, row, pixels)
  local x, y, reach = (column + 0.5) / ZOOM, (row + 0.5) / ZOOM, pixels / ZOOM
  if not shape:contains(x, y) then return shape:distance(carom.newCircle(x, y, 0)) < reach end
  for angle = 0, 2 * math.pi, 0.2 do
    if not shape:contains(x + reach * math.cos(angle), y + reach * math.sin(angle)) then
      return true
    end
  end
  return false
end

local turned = carom.newRectangle(5, 5, 3, 2, 1.5, 1)
turned.angle, turned.scale = 0.5, 2

for _, shape in ipairs {
  carom.newCircle(5, 5, 4), carom.newCircle(5.05, 5.05, 0), turned,
  carom.newRectangle(1, 5.05, 8, 0), carom.newCapsule(3, 3, 7, 6, 2), carom.newSegment(1, 2, 9, 7),
  carom.newPolygon(1, 1, { 0, 0, 8, 1, 2, 2, 1, 8 }), carom.newChain(1, 1, { 0, 0, 8, 1, 2, 7 }),
  carom.newChain(1, 1, { 0, 0, 8, 1, 2, 7 }, true),
  carom.newTileMap(1.05, 1.05, 4, 4, 2, { 2, 1, 1, 1 }, { [2] = { 0, 4, 4, 0, 4, 4 } }),
} do
  local pixels, lit = picture(shape), 0
  local function isLit(column, row) return select(4, pixels:getPixel(column, row)) > 0 end
  for column = 1, SIZE - 2 do
    for row = 1, SIZE - 2 do
      local where = ("%s: pixel %d, %d"):format(tostring(shape), column, row)
      if isLit(column, row) then
        lit = lit + 1
        assert(nearOutline(shape, column, row, 2), where .. " is off the outline")
      elseif nearOutline(shape, column, row, 0.2) then -- Where two lines join, one may be dark.
        assert(isLit(column - 1, row) or isLit(column + 1, row) or isLit(column, row - 1)
          or isLit(column, row + 1), where .. " is a gap in the outline")
      end
    end
  end
  assert(lit > 0)
end
