-- Finds pairs by sorting along one line, for layouts that no peer's grid could hold. It is only
-- there to check results, and is not timed.
local referee = {}

-- Calls visit(i, j), with i < j, for at least every two circles whose gap is below `margin`.
function referee.eachNear(crowd, margin, visit)
  local order, from, to = {}, {}, {}
  for i = 1, crowd.count do
    -- No layout is perpendicular to this line.
    local along = 0.8 * crowd.x[i] + 0.6 * crowd.y[i]
    local reach = crowd.radius[i] + margin / 2 + math.abs(along) * 1e-12
    order[i], from[i], to[i] = i, along - reach, along + reach
  end
  table.sort(order, function(i, j) return from[i] < from[j] end)
  for first = 1, crowd.count do
    local i = order[first]
    for second = first + 1, crowd.count do
      local j = order[second]
      if from[j] > to[i] then break end
      visit(math.min(i, j), math.max(i, j))
    end
  end
end

function referee.overlap(dx, dy, reach) return dx * dx + dy * dy < reach * reach end

-- Returns the number of overlapping pairs and the sum of their indexes.
function referee.pairs(crowd)
  local x, y, radius, n, sum = crowd.x, crowd.y, crowd.radius, 0, 0
  referee.eachNear(crowd, 0, function(i, j)
    if referee.overlap(x[i] - x[j], y[i] - y[j], radius[i] + radius[j]) then
      n, sum = n + 1, sum + i + j
    end
  end)
  return n, sum
end

-- Whether a circle overlaps an upright square.
function referee.meetsSquare(x, y, radius, left, top, side)
  return referee.overlap(math.max(left - x, x - left - side, 0),
    math.max(top - y, y - top - side, 0), radius)
end

-- Whether a circle overlaps a segment.
function referee.meetsSegment(x, y, radius, x1, y1, x2, y2)
  local dx, dy = x2 - x1, y2 - y1
  local t = math.max(0, math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)))
  return referee.overlap(x1 + t * dx - x, y1 + t * dy - y, radius)
end

return referee
