-- The shape that a tile has in a cell, and the `kinds` of a tile map.
local here = (...):gsub("kinds$", "")
local figures = require(here .. "figures")
local plans = require(here .. "plans")
local read = require(here .. "read")
local tiles = require(here .. "tiles")

local MOST_SHAPED, MOST_VERTICES = 4096, 256 -- of a tile map
local MOST_SPARE = 65536 -- tiles of one tileset that are made ready for `setTile`
local FIRST_FLAG, FIRST_FLIP = 2 ^ 28, 2 ^ 29

local kinds = {}

---A tile's shape, placed from the top-left of its cell's box.
---@param load carom.LevelLoad
---@param tile carom.LevelTile
---@param parts carom.LevelParts
---@param value number
---@return carom.Shape
function kinds.shape(load, tile, parts, value)
  local carom, grid = load.carom, load.grid
  -- Pictures overlap on such a map, so the cell stands for the tile.
  if parts.isWhole and grid.cell then
    local shapes, outline = {}, { shape = "polygon", width = 0, height = 0, points = grid.cell }
    figures.add(carom, shapes, outline, { 1, 0, 0, 1, 0, grid.height })
    local shape = figures.join(carom, shapes)
    if parts.isOneWay then shape:setOneWay(0, -1) end
    return shape
  end
  local size = tile.tileset.fitsGrid and grid or tile
  local placement = tiles.placement(load, tile, value, size.width, size.height)
  placement[6] = placement[6] + grid.height
  return plans.shape(carom, parts, placement, 0, -1)
end

---@param shape carom.Shape
---@param grid carom.LevelGrid
---@return boolean
local function fillsCell(shape, grid)
  if shape.kind ~= "rectangle" and shape.kind ~= "polygon" then return false end
  local points = shape:getWorldVertices()
  if #points ~= 8 or shape.width == 0 or shape.height == 0 then return false end
  for i = 2, 8, 2 do
    local x, y = points[i - 1], points[i]
    if (x ~= 0 and x ~= grid.width) or (y ~= 0 and y ~= grid.height) then return false end
  end
  return true
end

---A shape that just fills its cell is given by name, which is a tile map's fastest case.
---@param load carom.LevelLoad
---@param tile carom.LevelTile
---@param parts carom.LevelParts?
---@param value number
---@return carom.TileKind
local function kindOf(load, tile, parts, value)
  if not parts then return false end
  if not parts.made[value] then
    local shape = kinds.shape(load, tile, parts, value)
    parts.made[value] = not fillsCell(shape, load.grid) and shape
      or parts.isOneWay and "oneway" or "solid"
  end
  return parts.made[value]
end

---@param parts carom.LevelParts?
---@return boolean
local function isTooFine(parts)
  for _, drawn in ipairs(parts or {}) do
    if drawn.figure.points and #drawn.figure.points > 2 * MOST_VERTICES then return true end
  end
  return false
end

---Whether the tile map's own way to flip a kind, which is within the cell, would be wrong.
---@param tile carom.LevelTile
---@param parts carom.LevelParts?
---@param grid carom.LevelGrid
---@return boolean
local function needsOwnFlips(tile, parts, grid)
  if not parts then return false end
  local tileset = tile.tileset
  return tile.width ~= grid.width or tile.height ~= grid.height or grid.width ~= grid.height
    or tileset.offsetX ~= 0 or tileset.offsetY ~= 0
    or (not parts.isWhole and next(parts.oneWay) ~= nil)
end

---Calls `visit` with the value of each tile of the map's tilesets. Those that have no entry are all
---alike, so one of a tileset stands for the rest.
---@param load carom.LevelLoad
---@param visit fun(value: number, tile: carom.LevelTile, like: number)
local function eachTile(load, visit)
  for _, source in ipairs(load.map.tilesets) do
    local count, hasEntry = read.whole(source, "tilecount", 0, 0), {}
    local isCollection = false -- of pictures, where an id with no entry is no tile
    for _, entry in ipairs(source.tiles or {}) do
      local id = read.whole(entry, "id", 0)
      count, hasEntry[id] = math.max(count, id + 1), true
      isCollection = isCollection or entry.image ~= nil
    end
    local plain, plainValue
    for id = 0, math.min(count, MOST_SPARE, FIRST_FLAG - source.firstgid) - 1 do
      local value = source.firstgid + id
      if hasEntry[id] then
        visit(value, assert(tiles.find(load, value)), value)
      elseif not isCollection then
        plain, plainValue = plain or assert(tiles.find(load, value)), plainValue or value
        visit(value, plain, plainValue)
      end
    end
  end
end

---The kinds of a map: of the values that it holds, and then, for `setTile`, of every other tile of
---the tilesets, as far as a map has room.
---@param load carom.LevelLoad
---@param values number[]
---@param partsOf fun(tile: carom.LevelTile, isSpare?: boolean): carom.LevelParts?
---@return table<number, carom.TileKind>
function kinds.list(load, values, partsOf)
  local result, shaped, flipped = {}, 0, {}
  local function add(value, kind)
    result[value], shaped = kind, shaped + (type(kind) == "userdata" and 1 or 0)
  end
  local function addSpare(value, tile, parts, like)
    local mayBeShaped = parts and not (parts.isWhole and type(parts.made[like]) == "string")
    if result[value] == nil and not (mayBeShaped and shaped >= MOST_SHAPED) then
      add(value, kindOf(load, tile, parts, like))
    end
  end

  for _, value in ipairs(values) do
    local tile = tiles.find(load, value)
    add(value, tile and kindOf(load, tile, partsOf(tile), value) or false)
  end
  eachTile(load, function(value, tile, like)
    local parts = partsOf(tile, value ~= like)
    if isTooFine(parts) then return end
    addSpare(value, tile, parts, like)
    if needsOwnFlips(tile, parts, load.grid) then
      flipped[#flipped + 1] = { value, tile, parts, like }
    end
  end)
  for _, spare in ipairs(flipped) do
    for flips = FIRST_FLIP, 7 * FIRST_FLIP, FIRST_FLIP do
      addSpare(spare[1] + flips, spare[2], spare[3], spare[4] + flips)
    end
  end
  load.tileId = nil
  return result
end

return kinds
