-- What a good programmer writes in plain Lua for one scene: a uniform grid of linked cells in flat
-- arrays, and no garbage. Load it through plain.lua.
local common = require "bench.common"

local floor, sqrt = math.floor, math.sqrt
local grids = {}

-- Returns a function that finds the pairs of a crowd. `cell` is the diameter of its largest circle.
function grids.pairs(crowd, cell, firsts, seconds)
  local columns = math.ceil(crowd.width / cell) + 3 -- with an empty border
  local state = {
    heads = common.filled(columns * columns, 0),
    links = common.filled(crowd.count, 0),
    cells = common.filled(crowd.count, 1),
    -- Half of the neighbours is enough, as the other half looks this way.
    neighbours = { 1, columns - 1, columns, columns + 1 },
  }
  -- Everything comes as an argument, because Lua 5.4 reads those faster than upvalues.
  local function search(count, xs, ys, radii, heads, links, cells, neighbours, as, bs)
    for i = 1, count do heads[cells[i]] = 0 end
    local origin = columns + 2
    for i = 1, count do
      local x, y = xs[i], ys[i]
      local c = floor(y / cell) * columns + floor(x / cell) + origin
      cells[i], links[i], heads[c] = c, heads[c], i
    end
    local n = 0
    for i = 1, count do
      local x, y, radius, c, j = xs[i], ys[i], radii[i], cells[i], links[i]
      while j ~= 0 do
        local dx, dy, reach = xs[j] - x, ys[j] - y, radii[j] + radius
        if dx * dx + dy * dy < reach * reach then
          n = n + 1
          as[n], bs[n] = j, i
        end
        j = links[j]
      end
      -- The same walk again, written out: a call for each cell would slow this peer down.
      for k = 1, 4 do
        j = heads[c + neighbours[k]]
        while j ~= 0 do
          local dx, dy, reach = xs[j] - x, ys[j] - y, radii[j] + radius
          if dx * dx + dy * dy < reach * reach then
            n = n + 1
            as[n], bs[n] = j, i
          end
          j = links[j]
        end
      end
    end
    return n
  end
  return function()
    return search(crowd.count, crowd.x, crowd.y, crowd.radius, state.heads, state.links,
      state.cells, state.neighbours, firsts, seconds)
  end
end

-- Lists each enemy in every cell from which a shot could reach it in one frame.
local function fileEnemies(enemies, cell, columns, origin, reach)
  local heads, links, xs, ys = common.filled(columns * columns, 0), {}, {}, {}
  for i = 1, enemies.count do
    local x, y = enemies.x[i], enemies.y[i]
    for row = floor((y - reach) / cell), floor((y + reach) / cell) do
      local dy = math.max(row * cell - y, y - (row + 1) * cell, 0)
      for column = floor((x - reach) / cell), floor((x + reach) / cell) do
        local dx = math.max(column * cell - x, x - (column + 1) * cell, 0)
        if dx * dx + dy * dy < reach * reach then
          local c, entry = row * columns + column + origin, #links + 1
          xs[entry], ys[entry], links[entry], heads[c] = x, y, heads[c], entry
        end
      end
    end
  end
  return heads, links, xs, ys
end

-- Returns a function that sweeps and then moves the shots in `shots`, and returns the number of
-- hits and the sum of their times. The enemies stand still and are filed once, so a shot looks
-- only in the cell that holds the middle of its path. Unlike carom, it does not sort the hits.
function grids.shots(range, shots, cell)
  local reach, speed = range.reach, range.speed
  local border = math.ceil((reach + speed) / cell)
  local columns = math.ceil(range.side / cell) + 2 * border
  local origin = border * columns + border + 1
  local heads, links, enemyX, enemyY =
    fileEnemies(range.enemies, cell, columns, origin, reach + speed / 2)
  local reachSquared, speedSquared = reach * reach, speed * speed
  return function()
    local xs, ys, vxs, vys = shots.x, shots.y, shots.vx, shots.vy
    local hits, times = 0, 0
    for i = 1, shots.count do
      local x, y, vx, vy = xs[i], ys[i], vxs[i], vys[i]
      xs[i], ys[i] = x + vx, y + vy
      local midX, midY = x + vx * 0.5, y + vy * 0.5
      local entry = heads[floor(midY / cell) * columns + floor(midX / cell) + origin]
      while entry ~= 0 do
        local dx, dy = enemyX[entry] - x, enemyY[entry] - y
        local excess, toward = dx * dx + dy * dy - reachSquared, dx * vx + dy * vy
        if excess < 0 then
          hits = hits + 1
        elseif toward > 0 then
          local discriminant = toward * toward - speedSquared * excess
          if discriminant > 0 then
            local t = (toward - sqrt(discriminant)) / speedSquared
            if t < 1 then hits, times = hits + 1, times + t end
          end
        end
        entry = links[entry]
      end
    end
    return hits, times
  end
end

return grids
