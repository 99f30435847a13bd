-- What carom.draw and carom.toSVG share: which shapes to show, their colours, and their outlines.
local outline = {}

---`sx, sy` leads from the axis to one straight side, a quarter turn on from the axis's direction.
---@alias carom.PenCapsule
---| fun(x1: number, y1: number, x2: number, y2: number, radius: number, sx: number, sy: number)

---The few figures that every kind of shape is made of. Coordinates are the world's.
---@class carom.Pen
---@field dot fun(x: number, y: number)
---@field circle fun(x: number, y: number, radius: number)
---@field capsule carom.PenCapsule
---@field path fun(points: number[], closed: boolean)
---@field map fun(shape: carom.Shape) the bare edges of a shape that is more than one ring

---@param list any[]
---@param wanted any
---@return boolean
local function holds(list, wanted)
  for _, item in ipairs(list) do
    if item == wanted then return true end
  end
  return false
end

---@param filter carom.Filter?
---@param shape carom.Shape
---@return any keep
local function passes(filter, shape)
  if type(filter) == "function" then return filter(shape) end
  if type(filter) ~= "table" then return filter == nil or filter == shape.layer end
  local except = filter.except
  if except == shape or type(except) == "table" and holds(except, shape) then return false end
  if filter.oneWay == false and shape:getOneWay() then return false end
  if filter[1] and not holds(filter, shape.layer) then return false end
  return not filter.where or filter.where(shape)
end

---Checks the arguments of the public function `name`, blaming its caller, and applies the filter.
---@param core table
---@param name string
---@param subject any
---@param filter any
---@return carom.Shape[]
function outline.select(core, name, subject, filter)
  local subjectType = core.typeOf(subject)
  if not subjectType then
    local message = "bad argument #1 'worldOrShape' to '%s' (world or shape expected, got %s)"
    error(message:format(name, type(subject)), 3)
  end
  local filterError = core.checkFilter(name, filter, subject)
  if filterError then error(filterError, 3) end

  if subjectType == "shape" then return passes(filter, subject) and { subject } or {} end
  local enabled = {}
  for _, shape in ipairs((subject:getShapes(filter))) do
    enabled[#enabled + 1] = shape.enabled and shape or nil
  end
  return enabled
end

---A light colour that follows from the name alone, so it is the same in every frame and picture.
---@param layer string
---@return number red, number green, number blue from 0 to 1
function outline.colour(layer)
  local hash = 0
  -- This multiplier keeps common names, such as "player", "enemy" and "wall", well apart.
  for i = 1, #layer do hash = (hash * 2411 + layer:byte(i)) % 65521 end
  -- Steps of the golden ratio put names that differ by one letter far apart on the colour wheel.
  local hue = hash * 0.6180339887498949 % 1
  local floor = 0.35 + 0.125 * (hash % 3)
  local function channel(offset)
    local strength = math.abs((hue + offset) % 1 * 6 - 3) - 1
    return floor + (1 - floor) * math.max(0, math.min(1, strength))
  end
  return channel(0), channel(2 / 3), channel(1 / 3)
end

---Draws one shape with the pen.
---@param core table
---@param shape carom.Shape
---@param pen carom.Pen
function outline.trace(core, shape, pen)
  local kind = shape.kind
  local _, _, width, height = shape:getBounds()
  local isPoint = width == 0 and height == 0
  if kind == "tilemap" or kind == "compound" and not isPoint then return pen.map(shape) end

  local points = shape:getWorldVertices()
  local x1, y1, x2, y2 = points[1], points[2], points[3], points[4]
  local radius = (shape.radius or 0) * shape.scale
  local length = x2 and math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2) or 0
  if isPoint then
    pen.dot(x1, y1)
  elseif kind == "polygon" and core.hasLinks(shape) then
    pen.map(shape)
  elseif radius == 0 then
    pen.path(points, kind == "rectangle" or kind == "polygon")
  elseif length == 0 then
    pen.circle(x1, y1, radius)
  else
    pen.capsule(x1, y1, x2, y2, radius, (y1 - y2) / length * radius, (x2 - x1) / length * radius)
  end
end

return outline
