-- Cuts an outline that crosses itself into trapezoids that cover what Tiled fills: the places from
-- which a ray meets the outline an odd number of times.
--
--    ______       Between two heights at which edges end or cross, the edges keep their order
--    \    /       from left to right. The first and second bound a trapezoid, the third and
--   --\--/--      fourth the next, and so on. A trapezoid goes on down for as long as the same
--   ---\/---      two edges bound it.
--      /\
--     /__\

---Of vertices, crossings and pieces, which bounds the work. It is a compound's limit on parts.
local MOST = 1024

---@class carom.TiledEdge
---@field index integer
---@field x1 number at the top
---@field y1 number
---@field x2 number
---@field y2 number

---@param edge carom.TiledEdge
---@param y number
---@return number
local function xAt(edge, y)
  if y == edge.y2 then return edge.x2 end
  return edge.x1 + (edge.x2 - edge.x1) * (y - edge.y1) / (edge.y2 - edge.y1)
end

---@param points number[]
---@return carom.TiledEdge[] edges all that are not level
local function edgesOf(points)
  local edges, x1, y1 = {}, points[#points - 1], points[#points]
  for i = 2, #points, 2 do
    local x2, y2 = points[i - 1], points[i]
    if y1 < y2 then edges[#edges + 1] = { index = i, x1 = x1, y1 = y1, x2 = x2, y2 = y2 } end
    if y1 > y2 then edges[#edges + 1] = { index = i, x1 = x2, y1 = y2, x2 = x1, y2 = y1 } end
    x1, y1 = x2, y2
  end
  return edges
end

---@param edges carom.TiledEdge[]
---@return number[]? heights at which edges end or cross, in order
local function heightsOf(edges)
  local heights, crossings = {}, 0
  for i, a in ipairs(edges) do
    heights[#heights + 1], heights[#heights + 2] = a.y1, a.y2
    for j = 1, i - 1 do
      local b = edges[j]
      local top, bottom = math.max(a.y1, b.y1), math.min(a.y2, b.y2)
      if top < bottom then
        local above, below = xAt(a, top) - xAt(b, top), xAt(a, bottom) - xAt(b, bottom)
        if above * below < 0 then
          heights[#heights + 1] = top + (bottom - top) * above / (above - below)
          crossings = crossings + 1
        end
      end
    end
    if crossings > MOST then return nil end
  end
  table.sort(heights)
  return heights
end

---@param edges carom.TiledEdge[]
---@param y number
---@return carom.TiledEdge[] edges that pass that height, from left to right
local function edgesAt(edges, y)
  local passing, xs = {}, {}
  for _, edge in ipairs(edges) do
    if edge.y1 < y and y < edge.y2 then passing[#passing + 1], xs[edge] = edge, xAt(edge, y) end
  end
  table.sort(passing, function(a, b)
    if xs[a] ~= xs[b] then return xs[a] < xs[b] end
    return a.index < b.index
  end)
  return passing
end

---@param points number[]
---@return number[][] pieces none if the outline has no area, or is too tangled
return function(points)
  local edges = #points <= 2 * MOST and edgesOf(points)
  local heights = edges and heightsOf(edges)
  if not (edges and heights) then return {} end

  -- Edges that meet, or crossings at one height, may be this far apart after rounding.
  local rounding = 0
  for _, number in ipairs(points) do rounding = math.max(rounding, math.abs(number) / 2 ^ 40) end

  local bands, lastOfLeft, top = {}, {}, heights[1]
  for _, bottom in ipairs(heights) do
    if bottom - top > rounding then
      local passing = edgesAt(edges, (top + bottom) / 2)
      for i = 2, #passing, 2 do
        local left, right = passing[i - 1], passing[i]
        local band = lastOfLeft[left]
        if not (band and band.right == right and band.bottom == top) then
          band = { left = left, right = right, top = top }
          bands[#bands + 1], lastOfLeft[left] = band, band
        end
        band.bottom = bottom
      end
      if #bands > MOST then return {} end
      top = bottom
    end
  end

  local function ends(band, y)
    local left, right = xAt(band.left, y), xAt(band.right, y)
    return left, right - left > rounding and right or left
  end
  local pieces = {}
  for _, band in ipairs(bands) do
    local y1, y2 = band.top, band.bottom
    local left1, right1 = ends(band, y1)
    local left2, right2 = ends(band, y2)
    if left1 < right1 or left2 < right2 then
      pieces[#pieces + 1] = { left1, y1, right1, y1, right2, y2, left2, y2 }
    end
  end
  return pieces
end
