-- Makes the simplest shapes that show Tiled's objects once they are stretched, flipped or skewed.
local here = (...):gsub("figures$", "")
local affine = require(here .. "affine")
local read = require(here .. "read")
local untangle = require(here .. "untangle")

local abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt
local apply = affine.apply

local CURVE_ERROR = 0.1 -- pixels between a curve and the polygon that stands for it
local FEWEST_STEPS, MOST_STEPS = 4, 63 -- in a quarter of a curve; a tile takes 256 vertices

---An object as it was drawn, from its own origin.
---@class carom.LevelFigure
---@field shape string
---@field width number
---@field height number
---@field points? number[]

---Each adds the shapes of one kind of figure to `parts`, placed by `m`.
---@type table<string, fun(carom: carom, parts: table, figure: carom.LevelFigure, m: carom.Affine)>
local MAKERS = {}

---@param points number[]
---@param m carom.Affine
---@return number[]
local function placed(points, m)
  local result = {}
  for i = 2, #points, 2 do result[i - 1], result[i] = apply(m, points[i - 1], points[i]) end
  return result
end

---@param carom carom
---@param points number[]
---@param loop boolean
---@return carom.Shape
local function newLine(carom, points, loop)
  for i = 3, #points do
    if points[i] ~= points[i - 2] then return carom.newChain(0, 0, points, loop) end
  end
  return carom.newCircle(points[1], points[2], 0)
end

---Adds a polygon or, for an outline that cannot be one, whatever comes closest.
---@param carom carom
---@param parts carom.Shape[]
---@param points number[]
local function addArea(carom, parts, points)
  local ok, result = pcall(carom.newPolygon, 0, 0, points)
  if ok then
    parts[#parts + 1] = result
    return
  end
  local message = tostring(result)
  if not (message:find("crosses itself") or message:find("no area")) then error(result, 0) end
  local pieces = untangle(points)
  for _, piece in ipairs(pieces) do parts[#parts + 1] = carom.newPolygon(0, 0, piece) end
  if #pieces == 0 then parts[#parts + 1] = newLine(carom, points, #points > 4) end
end

function MAKERS.point(carom, parts, _, m) parts[#parts + 1] = carom.newCircle(m[5], m[6], 0) end

function MAKERS.polygon(carom, parts, figure, m) addArea(carom, parts, placed(figure.points, m)) end

function MAKERS.polyline(carom, parts, figure, m)
  parts[#parts + 1] = newLine(carom, placed(figure.points, m), false)
end

function MAKERS.rectangle(carom, parts, figure, m)
  local width, height = figure.width, figure.height
  if (m[2] == 0 and m[3] == 0) or (m[1] == 0 and m[4] == 0) then
    local dx, dy = m[1] * width + m[3] * height, m[2] * width + m[4] * height
    parts[#parts + 1] =
      carom.newRectangle(0, 0, abs(dx), abs(dy), 0 - m[5] - min(dx, 0), 0 - m[6] - min(dy, 0))
  else
    addArea(carom, parts, placed({ 0, 0, width, 0, width, height, 0, height }, m))
  end
end

-- The signs of x and y in each quarter of a turn.
local QUARTERS = { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } }

---Adds the figure's box with its corners rounded off by quarters of an ellipse.
---@param carom carom
---@param parts carom.Shape[]
---@param figure carom.LevelFigure
---@param m carom.Affine
---@param radiusX number
---@param radiusY number
local function addRounded(carom, parts, figure, m, radiusX, radiusY)
  local x, y = apply(m, figure.width / 2, figure.height / 2)
  local flatX, flatY = abs(figure.width) / 2 - radiusX, abs(figure.height) / 2 - radiusY
  local ux, uy, vx, vy = m[1] * radiusX, m[2] * radiusX, m[3] * radiusY, m[4] * radiusY
  local uu, vv, uv = ux * ux + uy * uy, vx * vx + vy * vy, ux * vx + uy * vy
  if abs(uu - vv) + abs(uv) <= uu * 1e-9 then -- the corners are arcs of a circle
    local dx, dy = m[1] * flatX + m[3] * flatY, m[2] * flatX + m[4] * flatY
    parts[#parts + 1] = dx == 0 and dy == 0 and carom.newCircle(x, y, sqrt(uu))
      or carom.newCapsule(x - dx, y - dy, x + dx, y + dy, sqrt(uu))
    return
  end

  -- A chord over an angle `a` of a circle strays from it by `radius * a * a / 8`.
  local steps = math.ceil(math.pi / 2 * sqrt(sqrt(uu + vv) / 8 / CURVE_ERROR))
  steps = max(FEWEST_STEPS, min(steps, MOST_STEPS))
  local points = {}
  for quarter, signs in ipairs(QUARTERS) do
    for step = 0, steps do
      local degrees = 90 * (quarter % 2 == 1 and step or steps - step) / steps
      local cos, sin = affine.direction(carom, degrees)
      points[#points + 1] = signs[1] * (flatX + radiusX * cos)
      points[#points + 1] = signs[2] * (flatY + radiusY * sin)
    end
  end
  local first = #parts + 1
  addArea(carom, parts, placed(points, { m[1], m[2], m[3], m[4], 0, 0 }))
  for i = first, #parts do parts[i]:translate(x, y) end
end

function MAKERS.ellipse(carom, parts, figure, m)
  addRounded(carom, parts, figure, m, abs(figure.width) / 2, abs(figure.height) / 2)
end

function MAKERS.capsule(carom, parts, figure, m)
  local radius = min(abs(figure.width), abs(figure.height)) / 2
  addRounded(carom, parts, figure, m, radius, radius)
end

local figures = {}

---@param object table
---@return carom.LevelFigure
function figures.read(object)
  read.choice(object, "shape", MAKERS, "rectangle")
  local shape, points = object.shape or "rectangle", nil
  local width, height = read.number(object, "width", 0), read.number(object, "height", 0)
  if shape == "polygon" or shape == "polyline" then
    points = {}
    for i, point in ipairs(read.list(object, shape)) do
      points[2 * i - 1], points[2 * i] = read.number(point, "x"), read.number(point, "y")
    end
    if #points == 0 then shape = "point" end
  elseif width == 0 and height == 0 then
    shape = "point"
  end
  return { shape = shape, width = width, height = height, points = points }
end

---Adds the shapes of a figure to `parts`.
---@param carom carom
---@param parts carom.Shape[]
---@param figure carom.LevelFigure
---@param m carom.Affine
function figures.add(carom, parts, figure, m) MAKERS[figure.shape](carom, parts, figure, m) end

---One shape for all the parts.
---@param carom carom
---@param parts carom.Shape[]
---@return carom.Shape
function figures.join(carom, parts)
  return parts[2] and carom.newCompound(0, 0, parts) or parts[1]
end

return figures
