-- Where LÖVE's current transform puts the world. LÖVE works in floats, which are a whole unit apart
-- at 1e7, so carom.draw places its points itself, in doubles.

-- How far past its edges the screen reaches, so that half a line or a dot still shows.
local MARGIN = 2
-- A point so far out that the transform's offset vanishes beside it. As a power of two, it gives
-- back the other terms without rounding.
local FAR = 2 ^ 80

---The window or canvas that is being drawn to. Its own units are those of `love.graphics.origin`.
---@class carom.Screen
---@field pixel number the size of a pixel, in its own units
---@field stretch number no length in the world grows by more than this on the screen
---@field left number
---@field top number
---@field right number
---@field bottom number
---@field place fun(x: number, y: number): number, number a point of the world, on the screen
---@field turn fun(dx: number, dy: number): number, number the same for an offset
---@field world number[] left, top, right and bottom of the part of the world that shows

---@param inWorld fun(x: number, y: number): number, number
---@param width number
---@param height number
---@return number[]
local function worldInView(inWorld, width, height)
  local x1, y1 = inWorld(-MARGIN, -MARGIN)
  local x2, y2 = inWorld(width + MARGIN, -MARGIN)
  local x3, y3 = inWorld(-MARGIN, height + MARGIN)
  local x4, y4 = inWorld(width + MARGIN, height + MARGIN)
  return {
    math.min(x1, x2, x3, x4), math.min(y1, y2, y3, y4),
    math.max(x1, x2, x3, x4), math.max(y1, y2, y3, y4),
  }
end

---@param graphics table
---@return carom.Screen? screen nil under a transform that flattens everything
return function(graphics)
  local target = graphics.getCanvas()
  -- A cube or array canvas, or one with a depth buffer, comes as { { canvas, ... } }.
  if type(target) == "table" then target = target[1][1] end
  local width, height = (target or graphics).getDimensions(target)

  local originX, originY = graphics.transformPoint(0, 0)
  local function axis(x, y)
    x, y = graphics.transformPoint(x, y)
    return (x - originX) / FAR, (y - originY) / FAR
  end
  local xx, xy = axis(FAR, 0)
  local yx, yy = axis(0, FAR)
  local area = xx * yy - xy * yx
  if area == 0 or area - area ~= 0 then return nil end

  local function inWorld(x, y)
    x, y = x - originX, y - originY
    return (x * yy - y * yx) / area, (y * xx - x * xy) / area
  end

  return {
    pixel = 1 / (target or graphics).getDPIScale(target),
    stretch = math.sqrt(xx * xx + xy * xy + yx * yx + yy * yy),
    left = -MARGIN, top = -MARGIN, right = width + MARGIN, bottom = height + MARGIN,
    place = function(x, y) return x * xx + y * yx + originX, x * xy + y * yy + originY end,
    turn = function(dx, dy) return dx * xx + dy * yx, dx * xy + dy * yy end,
    world = worldInView(inWorld, width, height),
  }
end
