-- Random shapes of every kind that overlap one another, within about 12 of the origin. On the grid
-- they touch and line up all the time. `data.isCurved` tells whether a shape may have a curve.
local carom = require "carom"

local clutter = {}

local NOTCHED = { -2, -1, 2, -1, 2, 3, 0, 1, -2, 3 }
local FRAME, HOLE = { -4, -4, 4, -4, 4, 4, -4, 4 }, { -2, -2, 2, -2, 2, 2, -2, 2 }
local FLIPPED = 0x80000000

function clutter.number(random, onGrid, low, high)
  return onGrid and random:integer(low, high) or random:between(low, high)
end

local function newMap(random, x, y, values, kinds)
  local tiles = {}
  for i = 1, 64 do tiles[i] = random:chance(0.6) and 0 or random:pick(values) end
  return carom.newTileMap(x - 8, y - 8, 2, 2, 8, tiles, kinds)
end

local function manySided(count)
  local flat = {}
  for i = 1, count do
    local angle = 2 * math.pi * i / count
    flat[2 * i - 1], flat[2 * i] = 3 * math.cos(angle), 2 * math.sin(angle)
  end
  return flat
end

local function boxes(random, number)
  local parts = {}
  for i = 1, random:integer(2, 5) do
    parts[i] = carom.newRectangle(number(-3, 2), number(-3, 2), number(1, 3), number(1, 3))
  end
  return parts
end

-- Each takes (random, number, x, y), and returns a shape and whether it has curves.
clutter.MOVABLE = {
  function(_, n, x, y) return carom.newCircle(x, y, n(1, 3)), true end,
  function(_, n, x, y) return carom.newRectangle(x, y, n(1, 6), n(1, 4)) end,
  function(_, n, x, y) return carom.newRectangle(x, y, n(1, 6), n(1, 2), n(-3, 3), n(0, 1)) end,
  function(_, n, x, y) return carom.newCapsule(x, y, x + n(-4, 4), y + n(-4, 4), n(1, 2)), true end,
  function(_, n, x, y) return carom.newSegment(x, y, x + n(1, 5), y + n(-4, 4)) end,
  function(_, n, x, y) return carom.newPolygon(x, y, { 0, 0, n(1, 5), 0, n(-2, 2), n(1, 4) }) end,
  function(_, _, x, y) return carom.newPolygon(x, y, NOTCHED) end,
  function(_, _, x, y) return carom.newPolygon(x, y, FRAME, { HOLE }) end,
  function(_, _, x, y) return carom.newPolygon(x, y, manySided(40)) end,
  function(random, _, x, y) return carom.newChain(x, y, NOTCHED, random:chance(0.5)) end,
  function(random, n, x, y) return carom.newCompound(x, y, boxes(random, n)) end,
  function(random, n, x, y)
    local parts = boxes(random, n)
    parts[1] = carom.newCircle(n(-3, 3), n(-3, 3), n(1, 2))
    parts[#parts + 1] = carom.newCapsule(n(-3, 3), n(-3, 3), n(-3, 3), n(-3, 3), 1)
    return carom.newCompound(x, y, parts), true
  end,
}

local SLOPES = { [2] = "oneway", [3] = { 0, 2, 2, 0, 2, 2 }, [4] = { 0, 1, 2, 1, 2, 2, 0, 2 } }

clutter.MAPS = {
  function(random, _, x, y) return newMap(random, x, y, { 1 }) end,
  function(random, _, x, y) return newMap(random, x, y, { 1, 1, 2, 3, 4, 3 + FLIPPED }, SLOPES) end,
  function(random, _, x, y)
    return newMap(random, x, y, { 1, 1, 2, 3 },
      { [2] = carom.newRectangle(-1, 0, 4, 1), [3] = carom.newCircle(1, 1, 1) }), true
  end,
}

function clutter.make(random, onGrid, makers)
  local function number(low, high) return clutter.number(random, onGrid, low, high) end
  local shape, isCurved = random:pick(makers)(random, number, number(-8, 8), number(-8, 8))
  shape.data = { isCurved = isCurved }
  if shape.kind ~= "tilemap" then
    shape.angle = onGrid and random:integer(0, 3) * math.pi / 2 or random:between(0, 7)
    shape.flipX = random:chance(0.3)
  end
  return shape
end

function clutter.shape(random, onGrid)
  return clutter.make(random, onGrid, random:chance(0.15) and clutter.MAPS or clutter.MOVABLE)
end

function clutter.world(random, onGrid, count)
  local world = carom.newWorld()
  for _ = 1, count do
    local shape = clutter.shape(random, onGrid)
    world:add(shape, random:pick { "a", "b" }, shape.data)
  end
  return world
end

return clutter
