-- What the tiles of a map mean, worked out in Lua, so that a map can be set beside other shapes.
local carom = require "carom"

local tiles = {}

-- Tiled's flip bits. It swaps the axes first, then mirrors.
tiles.FLIP_X, tiles.FLIP_Y, tiles.FLIP_DIAGONAL = 2 ^ 31, 2 ^ 30, 2 ^ 29

tiles.SOLID, tiles.ONE_WAY, tiles.RAMP, tiles.LOW_RAMP, tiles.SLAB = 1, 2, 3, 4, 5

-- Kinds for the values above, in a tile of the given size.
function tiles.kinds(width, height)
  return {
    [tiles.ONE_WAY] = "oneway",
    [tiles.RAMP] = { 0, height, width, 0, width, height },
    [tiles.LOW_RAMP] = { 0, height, width, height / 2, width, height },
    [tiles.SLAB] = { 0, height / 2, width, height / 2, width, height, 0, height },
  }
end

function tiles.randomSlope(random)
  return random:integer(tiles.RAMP, tiles.SLAB) + random:integer(0, 7) * tiles.FLIP_DIAGONAL
end

-- The vertices of a tile that is not empty, from its top-left, and whether it is one-way.
function tiles.outline(value, kinds, width, height)
  local kind = kinds[value % tiles.FLIP_DIAGONAL]
  if type(kind) ~= "table" then
    return { 0, 0, width, 0, width, height, 0, height }, kind == "oneway"
  end
  local function has(bit) return value % (2 * bit) >= bit end
  local flat = {}
  for i = 1, #kind, 2 do
    local x, y = kind[i] / width, kind[i + 1] / height
    if has(tiles.FLIP_DIAGONAL) then x, y = y, x end
    flat[i] = (has(tiles.FLIP_X) and 1 - x or x) * width
    flat[i + 1] = (has(tiles.FLIP_Y) and 1 - y or y) * height
  end
  return flat, false
end

-- Calls visit(value, column, row) for each tile of a flat array that is not empty.
function tiles.each(values, columns, visit)
  for i, value in ipairs(values) do
    if value ~= 0 then visit(value, (i - 1) % columns + 1, math.floor((i - 1) / columns) + 1) end
  end
end

-- A flat array and its columns from rows of text: "#" solid, "-" one-way, "/" and "\" ramps.
function tiles.parse(rows)
  local symbols = {
    ["."] = 0, ["#"] = tiles.SOLID, ["-"] = tiles.ONE_WAY,
    ["/"] = tiles.RAMP, ["\\"] = tiles.RAMP + tiles.FLIP_X,
  }
  local values = {}
  for symbol in table.concat(rows):gmatch(".") do values[#values + 1] = symbols[symbol] end
  return values, #rows[1]
end

-- A map of square tiles at 0, 0 from such rows.
function tiles.map(size, rows)
  local values, columns = tiles.parse(rows)
  return carom.newTileMap(0, 0, size, size, columns, values, tiles.kinds(size, size))
end

return tiles
