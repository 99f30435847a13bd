-- Separating axes in plain Lua: the judge of whether a path met a shape. It asks carom nothing,
-- and makes no garbage, so that it can keep up with millions of moves.
local convex = {}

local huge, max, min, sqrt = math.huge, math.max, math.min, math.sqrt

-- A convex outline of one or more points, thickened by a radius.
function convex.new(flat, radius)
  local part = { radius = radius, xs = {}, ys = {}, axes = {} }
  local left, top, right, bottom, area = huge, huge, -huge, -huge, 0
  local function addAxis(x, y)
    local length = sqrt(x * x + y * y)
    if length > 0 then
      part.axes[#part.axes + 1] = x / length
      part.axes[#part.axes + 1] = y / length
    end
  end
  for i = 1, #flat, 2 do
    local x, y, following = flat[i] + 0.0, flat[i + 1] + 0.0, (i + 1) % #flat + 1
    local ex, ey = flat[following] - x, flat[following + 1] - y
    -- A capsule of no length is one point.
    if #flat ~= 4 or i == 1 or ex ~= 0 or ey ~= 0 then
      part.xs[#part.xs + 1], part.ys[#part.ys + 1] = x, y
    end
    left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
    area = area + (x - flat[1]) * ey - (y - flat[2]) * ex
    addAxis(ey, -ex)
  end
  part.isThin = radius == 0 and math.abs(area) <= 1e-6 * (right - left + bottom - top) ^ 2
  if part.isThin then
    addAxis(1, 0)
    addAxis(0, 1)
  end
  part.left, part.top = left - radius, top - radius
  part.right, part.bottom = right + radius, bottom + radius
  return part
end

convex.POINT = convex.new({ 0, 0 }, 0)

-- The least and greatest extent of a part along a unit direction, measured from x, y.
local function span(part, x, y, nx, ny)
  local xs, ys, low, high = part.xs, part.ys, huge, -huge
  for i = 1, #xs do
    local along = (xs[i] - x) * nx + (ys[i] - y) * ny
    low, high = min(low, along), max(high, along)
  end
  return low - part.radius, high + part.radius
end
convex.span = span

local function gapAlong(body, x, y, dx, dy, part, nx, ny)
  local bodyLow, bodyHigh = span(body, 0, 0, nx, ny)
  local partLow, partHigh = span(part, x, y, nx, ny)
  local travel = dx * nx + dy * ny
  return max(bodyLow + min(travel, 0) - partHigh, partLow - bodyHigh - max(travel, 0))
end

local function clearsAlong(body, x, y, dx, dy, part, gap, nx, ny)
  local length = sqrt(nx * nx + ny * ny)
  return length > 0 and gapAlong(body, x, y, dx, dy, part, nx / length, ny / length) > gap
end

local function clearsByAxes(body, x, y, dx, dy, part, gap, axes)
  for i = 1, #axes, 2 do
    if gapAlong(body, x, y, dx, dy, part, axes[i], axes[i + 1]) > gap then return true end
  end
  return false
end

local function clearsByCorners(body, x, y, dx, dy, part, gap)
  for i = 1, #body.xs do
    for j = 1, #part.xs do
      local nx, ny = x - part.xs[j] + body.xs[i], y - part.ys[j] + body.ys[i]
      if clearsAlong(body, x, y, dx, dy, part, gap, nx, ny)
        or clearsAlong(body, x, y, dx, dy, part, gap, nx + dx, ny + dy) then
        return true
      end
    end
  end
  return false
end

-- Whether a body, going from x, y by dx, dy, stays more than `gap` from a part all the way.
-- A negative gap allows an overlap of that depth.
function convex.clears(body, x, y, dx, dy, part, gap)
  local boundsGap = max(
    part.left - x - max(dx, 0) - body.right, x + min(dx, 0) + body.left - part.right,
    part.top - y - max(dy, 0) - body.bottom, y + min(dy, 0) + body.top - part.bottom)
  return boundsGap > gap
    or clearsByAxes(body, x, y, dx, dy, part, gap, part.axes)
    or clearsByAxes(body, x, y, dx, dy, part, gap, body.axes)
    or clearsAlong(body, x, y, dx, dy, part, gap, dy, -dx)
    or body.radius + part.radius > 0 and clearsByCorners(body, x, y, dx, dy, part, gap)
end

return convex
