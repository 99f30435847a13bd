-- carom.draw: outlines in LÖVE, one pixel wide under any transform.
local DOT_PIXELS = 1.5

---The part of the world that the current transform puts on the window or canvas.
---@class carom.View
---@field left number
---@field top number
---@field right number
---@field bottom number
---@field pixel number the size of a pixel in the world's units

---@param graphics table
---@return carom.View
local function currentView(graphics)
  local target = graphics.getCanvas()
  -- A cube or array canvas, or one with a depth buffer, comes as { { canvas, ... } }.
  if type(target) == "table" then target = target[1][1] end
  local width, height = (target or graphics).getDimensions(target)
  local x1, y1 = graphics.inverseTransformPoint(0, 0)
  local x2, y2 = graphics.inverseTransformPoint(width, 0)
  local x3, y3 = graphics.inverseTransformPoint(0, height)
  local x4, y4 = graphics.inverseTransformPoint(width, height)
  local pixel = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2) / width
  local margin = DOT_PIXELS * pixel
  return {
    left = math.min(x1, x2, x3, x4) - margin,
    top = math.min(y1, y2, y3, y4) - margin,
    right = math.max(x1, x2, x3, x4) + margin,
    bottom = math.max(y1, y2, y3, y4) + margin,
    pixel = pixel,
  }
end

---The part of the shape's bounds that is in view, if any.
---@param shape carom.Shape
---@param view carom.View
---@return number? x, number? y, number? width, number? height
local function visiblePart(shape, view)
  local x, y, width, height = shape:getBounds()
  if x <= view.right and y <= view.bottom and x + width >= view.left and y + height >= view.top then
    local left, top = math.max(x, view.left), math.max(y, view.top)
    local right, bottom = math.min(x + width, view.right), math.min(y + height, view.bottom)
    return left, top, right - left, bottom - top
  end
end

---@param core table
---@param graphics table
---@param view carom.View
---@return carom.Pen
local function newPen(core, graphics, view)
  -- Enough sides to keep a circle within a quarter of a pixel of true.
  local function sidesFor(radius)
    return math.ceil(math.min(512, 8 + 4.5 * math.sqrt(radius / view.pixel)))
  end

  return {
    dot = function(x, y) graphics.circle("fill", x, y, DOT_PIXELS * view.pixel, 8) end,
    circle = function(x, y, radius) graphics.circle("line", x, y, radius, sidesFor(radius)) end,
    capsule = function(x1, y1, x2, y2, radius, sideX, sideY)
      local points, steps = {}, math.ceil(sidesFor(radius) / 2)
      local function cap(x, y, fromX, fromY)
        for step = 0, steps do
          local cos, sin = math.cos(math.pi * step / steps), math.sin(math.pi * step / steps)
          points[#points + 1] = x + fromX * cos - fromY * sin
          points[#points + 1] = y + fromX * sin + fromY * cos
        end
      end
      cap(x1, y1, sideX, sideY)
      cap(x2, y2, -sideX, -sideY)
      graphics.polygon("line", points)
    end,
    path = function(points, closed)
      if closed then graphics.polygon("line", points) else graphics.line(points) end
    end,
    map = function(map)
      local edges = core.edges(map, visiblePart(map, view))
      for i = 1, #edges, 4 do graphics.line(edges[i], edges[i + 1], edges[i + 2], edges[i + 3]) end
    end,
  }
end

---@param core table
---@param prefix string
---@return fun(worldOrShape: carom.World|carom.Shape, filter?: carom.Filter)
return function(core, prefix)
  local outline = require(prefix .. ".outline")

  return function(worldOrShape, filter)
    -- The filter runs before any graphics state changes, so its errors leave nothing to undo.
    local shapes = outline.select(core, "draw", worldOrShape, filter)
    local graphics = (rawget(_G, "love") or {}).graphics
    if not graphics then error("'draw' needs love.graphics; 'toSVG' works anywhere", 2) end

    local view = currentView(graphics)
    local pen = newPen(core, graphics, view)
    graphics.push("all")
    graphics.setLineWidth(view.pixel)
    graphics.setLineStyle("rough") -- Smooth lines take several times as many triangles.
    graphics.setLineJoin("none") -- A mitre would grow a spike on each sharp corner.
    local layer
    for _, shape in ipairs(shapes) do
      if visiblePart(shape, view) then
        if shape.layer ~= layer then
          layer = shape.layer
          graphics.setColor(outline.colour(layer))
        end
        outline.trace(shape, pen)
      end
    end
    graphics.pop()
  end
end
