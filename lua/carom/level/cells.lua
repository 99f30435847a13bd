-- Loads a tile layer: as tile maps if the map is orthogonal, or else as a shape for each tile.
local here = (...):gsub("cells$", "")
local chunks = require(here .. "chunks")
local kinds = require(here .. "kinds")
local marks = require(here .. "marks")
local plans = require(here .. "plans")
local read = require(here .. "read")
local tiles = require(here .. "tiles")

local NOTHING = {}
local ROLES = { "solid", "sensor" }

---What becomes of one tile of a layer.
---@class carom.LevelChoice
---@field item carom.TiledItem
---@field plan carom.LevelPlan
---@field solid? string carom's layer for its solid parts
---@field sensor? string and for its sensors

---A tile as its marks have it. With none, a plain one is a block only in a layer that the game
---asked for, and only if its tileset does not say which tiles are solid.
---@param load carom.LevelLoad
---@param layer carom.LevelLayer
---@param tile carom.LevelTile
---@return carom.LevelPlan
local function planByMarks(load, layer, tile)
  local mark = marks.of(tile.class, tile.properties, layer.mark)
  if not mark and #tile.drawn == 0
    and (not (layer.target or load.chooser) or tiles.marksSolid(tile.tileset)) then
    return NOTHING
  end
  return plans.of(tile, mark, nil, "off")
end

---@param load carom.LevelLoad
---@param layer carom.LevelLayer
---@param tile carom.LevelTile
---@return carom.LevelChoice
local function choose(load, layer, tile)
  local item = load:item(layer, tile.tileset.name, tile.class, tile.id, read.copy(tile.properties),
    #tile.drawn > 0)
  if not load.chooser then return { item = item, plan = planByMarks(load, layer, tile) } end

  local target, kind = load:choose(item)
  if not target then return { item = item, plan = NOTHING } end
  local mark = marks.of(tile.class, tile.properties, layer.mark)
  local plan = plans.of(tile, mark ~= "off" and mark or nil, kind, "off")
  return { item = item, plan = plan, solid = target, sensor = target }
end

---Asks once about each tile, however it is flipped.
---@param load carom.LevelLoad
---@param layer carom.LevelLayer
---@param values number[]
---@return table<carom.LevelTile, carom.LevelChoice>
local function chooseAll(load, layer, values)
  local choices, isMarked = {}, false
  for _, value in ipairs(values) do
    local tile = tiles.find(load, value)
    if tile and not choices[tile] then
      choices[tile] = choose(load, layer, tile)
      isMarked = isMarked or choices[tile].plan.isMarked or false
    end
  end
  load.tileId = nil
  local solid = load:targetOf(layer, isMarked)
  local sensor = load.map.keepsNames and solid or "sensor"
  for _, choice in read.pairs(choices) do
    choice.solid, choice.sensor = choice.solid or solid, choice.sensor or sensor
  end
  return choices
end

---The different pairs of a role and a layer of carom's, in the order met.
---@param load carom.LevelLoad
---@param layer carom.LevelLayer
---@param values number[]
---@param choices table<carom.LevelTile, carom.LevelChoice>
---@return { role: string, target: string }[]
local function listMaps(load, layer, values, choices)
  local maps, isListed = {}, { solid = {}, sensor = {} }
  local function list(role, target)
    if not isListed[role][target] then maps[#maps + 1] = { role = role, target = target } end
    isListed[role][target] = true
  end
  -- A layer that was asked for by name has its map even if it is empty, for `setTile`.
  if layer.target and layer.mark ~= "sensor" then list("solid", layer.target) end
  for _, role in ipairs(ROLES) do
    for _, value in ipairs(values) do
      local choice = choices[tiles.find(load, value)]
      if choice and choice.plan[role] then list(role, choice[role]) end
    end
  end
  load.tileId = nil
  return maps
end

---All the maps of a layer hold Tiled's values, and differ in which are empty.
---@param load carom.LevelLoad
---@param layer carom.LevelLayer
---@param values number[]
---@param choices table<carom.LevelTile, carom.LevelChoice>
local function addMaps(load, layer, values, choices)
  local carom, grid, source = load.carom, load.grid, layer.source
  local maps = listMaps(load, layer, values, choices)
  local joined = maps[1] and chunks.join(layer.chunks)
  for _, map in ipairs(maps) do
    local role, target = map.role, map.target
    local listed = kinds.list(load, values, function(tile, isSpare)
      local choice = not isSpare and choices[tile]
      if not choice then return planByMarks(load, layer, tile)[role] end
      return choice[role] == target and choice.plan[role] or nil
    end)
    for _, chunk in ipairs(joined) do
      local x, y = layer.x + chunk.x * grid.width, layer.y + chunk.y * grid.height
      local item = load:item(layer, layer.name, read.text(source, "class"), source.id,
        read.copy(layer.properties), true)
      load:keep(carom.newTileMap(x, y, grid.width, grid.height, chunk.width, chunk.data, listed),
        target, item, role == "sensor")
    end
  end
end

---@param load carom.LevelLoad
---@param layer carom.LevelLayer
---@param values number[]
---@param choices table<carom.LevelTile, carom.LevelChoice>
---@param role string
local function addShapes(load, layer, values, choices, role)
  local grid, shapes, chosen = load.grid, {}, {}
  for _, value in ipairs(values) do
    local tile = tiles.find(load, value)
    local parts = tile and choices[tile].plan[role]
    if tile and parts then
      shapes[value], chosen[value] = kinds.shape(load, tile, parts, value), choices[tile]
    end
  end
  load.tileId = nil
  for _, chunk in ipairs(next(shapes) and layer.chunks or NOTHING) do
    for i, value in ipairs(chunk.data) do
      if shapes[value] then
        local column, row = (i - 1) % chunk.width, math.floor((i - 1) / chunk.width)
        local x, y = grid.corner(chunk.x + column, chunk.y + row)
        local shape, choice = shapes[value]:clone(), chosen[value]
        shape:translate(layer.x + x, layer.y + y - grid.height)
        load:keep(shape, choice[role], choice.item, role == "sensor")
      end
    end
  end
end

---@param load carom.LevelLoad
---@param layer carom.LevelLayer
return function(load, layer)
  local values = chunks.unpack(load.core, layer.chunks, layer.source)
  local choices = chooseAll(load, layer, values)
  if load.grid.cell then
    for _, role in ipairs(ROLES) do addShapes(load, layer, values, choices, role) end
  else
    addMaps(load, layer, values, choices)
  end
  layer.chunks = nil -- so that only one layer is held unpacked
end
