-- carom.draw: outlines in LÖVE, one pixel wide under any transform.
local DOT_PIXELS = 1.5

---The part of the shape's bounds that is in view, if any.
---@param shape carom.Shape
---@param screen carom.Screen
---@return number? x, number? y, number? width, number? height
local function visiblePart(shape, screen)
  local x, y, width, height = shape:getBounds()
  local view = screen.world
  local left, top = math.max(x, view[1]), math.max(y, view[2])
  local right, bottom = math.min(x + width, view[3]), math.min(y + height, view[4])
  if left <= right and top <= bottom then return left, top, right - left, bottom - top end
end

---@param core table
---@param graphics table
---@param screen carom.Screen
---@param stroke carom.Stroke
---@return carom.Pen
local function newPen(core, graphics, screen, stroke)
  local place = screen.place

  local function capsule(x1, y1, x2, y2, _, sideX, sideY)
    x1, y1 = place(x1, y1)
    x2, y2 = place(x2, y2)
    local dx, dy = screen.turn(sideX, sideY)
    stroke.start(x2 + dx, y2 + dy)
    stroke.halfTurn(x1, y1, sideX, sideY)
    stroke.halfTurn(x2, y2, -sideX, -sideY)
    stroke.finish()
  end

  local function line(points, first, last, closed)
    stroke.start(place(points[first], points[first + 1]))
    for i = first + 2, last, 2 do stroke.lineTo(place(points[i], points[i + 1])) end
    if closed then stroke.lineTo(place(points[first], points[first + 1])) end
    stroke.finish()
  end

  return {
    dot = function(x, y)
      x, y = place(x, y)
      graphics.circle("fill", x, y, DOT_PIXELS * screen.pixel, 8)
    end,
    circle = function(x, y, radius) capsule(x, y, x, y, radius, radius, 0) end,
    capsule = capsule,
    path = function(points, closed) line(points, 1, #points, closed) end,
    map = function(map)
      local x, y, width, height = visiblePart(map, screen)
      local edges = core.edges(map, x, y, width, height)
      for i = 1, #edges, 4 do line(edges, i, i + 3, false) end
    end,
  }
end

---@param core table
---@param prefix string
---@return fun(worldOrShape: carom.World|carom.Shape, filter?: carom.Filter)
return function(core, prefix)
  local outline = require(prefix .. ".outline")
  local currentScreen, newStroke = require(prefix .. ".screen"), require(prefix .. ".stroke")

  return function(worldOrShape, filter)
    -- The filter runs before any graphics state changes, so its errors leave nothing to undo.
    local shapes = outline.select(core, "draw", worldOrShape, filter)
    local graphics = (rawget(_G, "love") or {}).graphics
    if not graphics then error("'draw' needs love.graphics; 'toSVG' works anywhere", 2) end

    local screen = currentScreen(graphics)
    if not screen then return end
    local pen = newPen(core, graphics, screen, newStroke(graphics, screen))
    graphics.push("all")
    graphics.origin()
    graphics.setLineWidth(screen.pixel)
    graphics.setLineStyle("rough") -- Smooth lines take several times as many triangles.
    graphics.setLineJoin("none") -- A mitre would grow a spike on each sharp corner.
    local layer
    for _, shape in ipairs(shapes) do
      if visiblePart(shape, screen) then
        if shape.layer ~= layer then
          layer = shape.layer
          graphics.setColor(outline.colour(layer))
        end
        outline.trace(core, shape, pen)
      end
    end
    graphics.pop()
  end
end
