-- Brute force for the calls that aim and see, by the tests that need no world.
local carom = require "carom"
local lists = require "support.lists"
local near = require "support.near"

local sight = {}

local function length(x, y) return math.sqrt(x * x + y * y) end

function sight.segmentGap(x, y, x1, y1, x2, y2)
  local dx, dy = x2 - x1, y2 - y1
  local square = dx * dx + dy * dy
  local share =
    square > 0 and math.max(0, math.min(1, ((x - x1) * dx + (y - y1) * dy) / square)) or 0
  return length(x1 + share * dx - x, y1 + share * dy - y)
end

-- How far an outline reaches from the eye in a unit direction.
function sight.reach(outline, x, y, dx, dy)
  local farthest = 0
  for i = 1, #outline, 2 do
    local k = (i + 1) % #outline + 1
    local ax, ay, bx, by = outline[i] - x, outline[i + 1] - y, outline[k] - x, outline[k + 1] - y
    local before, after = dx * ay - dy * ax, dx * by - dy * bx
    if before <= 0 and after > 0 then
      local share = before / (before - after)
      farthest = math.max(farthest, (ax + (bx - ax) * share) * dx + (ay + (by - ay) * share) * dy)
    end
  end
  return farthest
end

function sight.outlineGap(outline, x, y)
  local least = math.huge
  for i = 1, #outline, 2 do
    local k = (i + 1) % #outline + 1
    least = math.min(least,
      sight.segmentGap(x, y, outline[i], outline[i + 1], outline[k], outline[k + 1]))
  end
  return least
end

-- `shapes` are those that pass the filter, in add order. Distances within `slack` may come in
-- any order.
function sight.checkNearest(shapes, x, y, count, maxDistance, slack, found, n)
  local point, gaps, sorted = carom.newCircle(x, y, 0), {}, {}
  for _, shape in ipairs(shapes) do
    gaps[shape] = point:distance(shape)
    if gaps[shape] <= (maxDistance or 1e300) then sorted[#sorted + 1] = gaps[shape] end
  end
  table.sort(sorted)
  assert(n == #found, "n is not the length")
  for i = 1, math.max(n, math.min(count, #sorted)) do
    assert(i <= count, "there are too many")
    local gap = found[i] and assert(gaps[found[i]], "a shape is wrong or repeated")
    near(sorted[i] or maxDistance, gap or maxDistance, slack, "the distance of number " .. i)
    if found[i] then gaps[found[i]] = nil end
  end
end

-- Beside the shapes that contain the point, queryPoint may list only some whose outlines hold it,
-- and only where those that it lists cover a small ring round it.
function sight.checkPoint(shapes, x, y, found, n)
  local listed, point, isSeam, largest = {}, carom.newCircle(x, y, 0), false, 1e-150
  local smallest = math.huge
  for _, shape in ipairs(found) do
    local left, top, width, height = shape:getBounds()
    listed[shape], largest = true, math.max(largest, math.abs(left) + width, math.abs(top) + height)
    smallest = math.min(smallest, math.max(width, height))
  end
  local rounding = largest * 2 ^ -42
  lists.assertEqual(lists.keep(shapes, function(shape)
    if not shape.enabled or shape:contains(x, y) then return shape.enabled end
    isSeam = isSeam or listed[shape]
    return listed[shape] and point:distance(shape) <= rounding
  end), found, n)
  -- Beside a huge shape, the ring may be larger than a small one.
  for step = 1, isSeam and smallest > 16 * rounding and 16 or 0 do
    point:setPosition(x + 8 * rounding * math.cos(step), y + 8 * rounding * math.sin(step))
    assert(#lists.keep(found, function(shape) return point:distance(shape) <= rounding end) > 0,
      "a point in the open is taken for a seam")
  end
end

-- Holds the hits of sweepAll to `steps` poses along the way. Depths and gaps within `slack` are
-- touches.
function sight.checkSwing(shapes, subject, dx, dy, turn, steps, slack, hits)
  local ghost, hitOn = subject:clone(), {}
  local function depthAt(t, other)
    ghost:setPosition(subject.x + dx * t, subject.y + dy * t)
    ghost.angle = subject.angle + turn * t
    return select(3, ghost:contact(other)) or -1
  end
  for i, hit in ipairs(hits) do
    assert(not hitOn[hit.other], "a shape is listed twice")
    assert(hit.t >= (i > 1 and hits[i - 1].t or 0) and hit.t <= 1, "the hits are out of order")
    hitOn[hit.other] = hit
  end
  for _, other in ipairs(shapes) do
    local hit = hitOn[other]
    hitOn[other] = nil
    if hit then
      local depth = depthAt(hit.t, other)
      assert(hit.inside and hit.t == 0 and depth >= 0 or hit.inside == false and depth <= slack,
        "a hit is late, or wrong about being inside")
      assert(ghost:distance(other) <= slack, "a hit is early")
      local point = carom.newCircle(hit.x, hit.y, 0)
      assert(hit.inside or point:distance(other) + point:distance(ghost) <= 2 * slack,
        "a hit's point is not on both")
      near(1, length(hit.nx, hit.ny), 1e-6, "the normal's length")
    end
    for step = 0, other ~= subject and steps or -1 do
      if hit and step / steps >= hit.t then break end
      assert(depthAt(step / steps, other) <= slack, "an overlap is missed")
    end
  end
  assert(next(hitOn) == nil, "a shape is listed against the filter")
end

return sight
