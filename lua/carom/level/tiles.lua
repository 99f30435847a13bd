-- Finds a tile in the map's tilesets, and says where Tiled draws it.
local here = (...):gsub("tiles$", "")
local affine = require(here .. "affine")
local figures = require(here .. "figures")
local marks = require(here .. "marks")
local newGrid = require(here .. "grid")
local read = require(here .. "read")

local NONE = {}

-- The top four bits of a tile's value are flags.
local FLIP_X, FLIP_Y, DIAGONAL, THIRD_TURN = 2 ^ 31, 2 ^ 30, 2 ^ 29, 2 ^ 28

-- The point of a tile object that is at its x and y, as shares of its width and height.
local ALIGNMENTS = {
  topleft = { 0, 0 }, top = { 0.5, 0 }, topright = { 1, 0 },
  left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
  bottomleft = { 0, 1 }, bottom = { 0.5, 1 }, bottomright = { 1, 1 },
  unspecified = false,
}

---@class carom.LevelTileset
---@field name string
---@field first number the value of its first tile
---@field marksSolid? boolean whether it marks any tile solid, once that is asked
---@field source table
---@field entries table<number, table> by the id of the tile
---@field offsetX number
---@field offsetY number
---@field alignment number[]
---@field fitsGrid boolean
---@field keepsAspect boolean

---@class carom.LevelTile
---@field tileset carom.LevelTileset
---@field id integer
---@field class string
---@field properties table
---@field width number
---@field height number
---@field drawn carom.LevelDrawn[]
---@field group table the layer that those are on
---@field plans table<string, carom.LevelPlan> those made so far

---A shape of the collision editor, or the whole of a tile.
---@class carom.LevelDrawn
---@field figure carom.LevelFigure
---@field place carom.Affine
---@field class string
---@field properties table

local tiles = {}

---@param load carom.LevelLoad
---@param source table
---@return carom.LevelTileset
local function readTileset(load, source)
  local entries = {}
  for _, tile in ipairs(source.tiles or NONE) do entries[read.whole(tile, "id", 0)] = tile end
  local offset = read.table(source, "tileoffset", NONE)
  return {
    name = read.text(source, "name"), first = source.firstgid, source = source, entries = entries,
    offsetX = read.number(offset, "x", 0), offsetY = read.number(offset, "y", 0),
    alignment = read.choice(source, "objectalignment", ALIGNMENTS, "unspecified")
      or ALIGNMENTS[load.grid.orientation == "isometric" and "bottom" or "bottomleft"],
    fitsGrid = source.tilerendersize == "grid",
    keepsAspect = source.fillmode == "preserve-aspect-fit",
  }
end

---The shapes drawn on a tile. Points are left out: they mark places, and would snag movers.
---@param carom carom
---@param source table the tileset
---@param group table
---@param height number of the tile
---@return carom.LevelDrawn[]
local function readDrawn(carom, source, group, height)
  -- The collision editor is a map of one cell, which is isometric if the tileset is.
  local cell, skew, left, top = read.table(source, "grid", NONE), affine.IDENTITY, 0, 0
  if cell.orientation == "isometric" then
    local grid = newGrid {
      orientation = "isometric", height = 1, tilewidth = cell.width, tileheight = cell.height,
    }
    skew, left, top = grid.skew, grid.originX, height - grid.height
  end

  local drawn = {}
  for _, object in ipairs(read.list(group, "objects", NONE)) do
    local figure = object.shape ~= "text" and figures.read(object)
    if figure and figure.shape ~= "point" then
      local x, y = affine.apply(skew, read.number(object, "x"), read.number(object, "y"))
      local turn = affine.turn(carom, read.number(object, "rotation", 0), left + x, top + y)
      drawn[#drawn + 1] = {
        figure = figure, place = affine.compose(turn, skew),
        class = read.class(object), properties = object.properties or NONE,
      }
    end
  end
  return drawn
end

---@param load carom.LevelLoad
---@param gid number with no flags
---@return carom.LevelTile
local function readTile(load, gid)
  local owner, first = NONE, 0
  for _, entry in ipairs(load.map.tilesets) do
    local start = entry.firstgid
    if start <= gid and start >= first then owner, first = entry, start end
  end
  if owner == NONE then read.fail("the tile value %d is in none of the map's tilesets", gid) end

  local id = math.floor(gid - first)
  load.tileId, load.tilesetName, load.tilesetFile = id, owner.name, owner.file
  load.tilesets[owner] = load.tilesets[owner] or readTileset(load, owner)
  local tileset = load.tilesets[owner]
  local source, entry = tileset.source, tileset.entries[id] or NONE
  local function size(key)
    if entry[key] then return read.positive(entry, key) end
    return read.positive(source, "tile" .. key)
  end
  local width, height = size("width"), size("height")
  local group = entry.objectGroup or NONE
  return {
    tileset = tileset, id = id, class = read.class(entry), width = width, height = height,
    properties = entry.properties or NONE, group = group, plans = {},
    drawn = readDrawn(load.carom, source, group, height),
  }
end

---@param value any
---@return boolean
function tiles.isValue(value)
  return type(value) == "number" and value >= 0 and value < 2 ^ 32 and value % 1 == 0
end

---The tile that a value of a layer or an object stands for. Errors name it from here on.
---@param load carom.LevelLoad
---@param value number
---@return carom.LevelTile? tile nil for an empty cell
function tiles.find(load, value)
  local gid = value % THIRD_TURN
  load.tileId = nil
  if gid == 0 then return nil end
  local tile = load.tiles[gid] or readTile(load, gid)
  load.tiles[gid], load.tileId, load.tilesetName = tile, tile.id, tile.tileset.name
  load.tilesetFile = tile.tileset.source.file
  return tile
end

---@param owner table
---@return boolean
local function isMarkedSolid(owner)
  return marks.of(read.class(owner), owner.properties or NONE) == "solid"
end

---Whether a tileset marks some tile solid, which says that its plain ones are not.
---@param tileset carom.LevelTileset
---@return boolean
function tiles.marksSolid(tileset)
  if tileset.marksSolid == nil then
    local isFound = false
    for _, entry in ipairs(tileset.source.tiles or NONE) do
      isFound = isFound or isMarkedSolid(entry)
      for _, object in ipairs(entry.objectGroup and entry.objectGroup.objects or NONE) do
        isFound = isFound or isMarkedSolid(object)
      end
    end
    tileset.marksSolid = isFound
  end
  return tileset.marksSolid
end

---The map from a tile's own pixels to where it is drawn: in a box whose bottom-left is the origin.
---@param load carom.LevelLoad
---@param tile carom.LevelTile
---@param value number for its flags
---@param width number of the box
---@param height number
---@return carom.Affine
function tiles.placement(load, tile, value, width, height)
  local function has(flag) return value % (2 * flag) >= flag end
  local tileset, scaleX, scaleY = tile.tileset, width / tile.width, height / tile.height
  if tileset.keepsAspect then
    scaleX = math.min(scaleX, scaleY)
    scaleY = scaleX
  end

  -- The tile is flipped and turned about its centre.
  local x, y = width / 2 + tileset.offsetX * scaleX, tileset.offsetY * scaleY - height / 2
  local signX, signY = has(FLIP_X) and -1 or 1, has(FLIP_Y) and -1 or 1
  local flip = { signX, 0, 0, signY, x, y }
  if load.grid.orientation == "hexagonal" then
    local degrees = (has(DIAGONAL) and 60 or 0) + (has(THIRD_TURN) and 120 or 0)
    local turn = affine.turn(load.carom, degrees, x, y)
    flip = affine.compose(turn, { signX, 0, 0, signY, 0, 0 })
  elseif has(DIAGONAL) then -- Width and height change places, and the bottom-left corner stays.
    local shift = (height - width) / 2
    flip = { 0, signY, signX, 0, x + shift, y + shift }
  end
  return affine.compose(flip,
    { scaleX, 0, 0, scaleY, -scaleX * tile.width / 2, -scaleY * tile.height / 2 })
end

return tiles
