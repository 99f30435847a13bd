-- Reads an LDtk project into the description of a level. Each layer of each level is a map of its
-- own, since it has its own grid. An IntGrid is a group with a layer for each value, and a layer of
-- entities is one with a layer for each run of one identifier.
local here = (...):gsub("ldtk$", "")
local above = here:gsub("formats%.$", "")
local chunks = require(above .. "chunks")
local files = require(here .. "files")
local marks = require(above .. "marks")
local read = require(above .. "read")

local floor = math.floor

local NONE = {}

-- Between the levels of a linear layout, as LDtk's world view shows them. The file does not say.
local LEVEL_GAP = 48

---A field that may be null, which some decoders give as a value of their own.
---@param value any
---@param kind type
---@return any
local function optional(value, kind) return type(value) == kind and value or nil end

---@param load carom.LevelLoad
---@param path string
---@return table
local function parse(load, path)
  local content, isXml = files.parse(load, path)
  if isXml then read.fail("it is XML, so it is not from LDtk. For Tiled, call loadTiled") end
  return content
end

---Each fills in the group that stands for one type of layer.
---@type table<string, fun(load: carom.LevelLoad, group: table, instance: table, defs: table)>
local LAYERS = {}

---@param group table
---@param instance table
---@return integer cells
local function setSize(group, instance)
  group.width, group.height = read.whole(instance, "__cWid", 0), read.whole(instance, "__cHei", 0)
  chunks.measure(group, "orthogonal")
  return floor(group.width * group.height)
end

function LAYERS.IntGrid(_, group, instance, defs)
  local count = setSize(group, instance)
  local cells = read.table(instance, "intGridCsv")
  local names, isHeld, values = {}, {}, {}
  for _, value in ipairs(chunks.check({ x = 0, y = 0, width = group.width, height = group.height,
    data = cells }, {}, {})) do
    if value ~= 0 then isHeld[value], names[value] = true, group.name end
  end
  local definition = defs.layers[instance.layerDefUid] or NONE
  for _, value in ipairs(read.list(definition, "intGridValues", NONE)) do
    names[read.whole(value, "value", 1)] = optional(value.identifier, "string") or group.name
  end
  for value in read.pairs(names) do values[#values + 1] = floor(value) end
  table.sort(values)

  for i, value in ipairs(values) do
    local data = {}
    for at = 1, isHeld[value] and count or 0 do data[at] = cells[at] == value and value or 0 end
    group.layers[i] = {
      type = "tilelayer", name = names[value], id = value, class = group.name,
      mark = marks.ofName(names[value]) or marks.ofName(group.name) or "solid",
      width = group.width, height = group.height, data = data,
      chunks = not isHeld[value] and NONE or nil,
    }
  end
end

---@param entity table
---@return table
local function objectOf(entity)
  local properties = {}
  for _, field in ipairs(read.list(entity, "fieldInstances", NONE)) do
    properties[read.text(field, "__identifier")] = field.__value
  end
  local name = read.text(entity, "__identifier")
  local at, pivot = read.table(entity, "px"), read.table(entity, "__pivot")
  return {
    id = entity.iid, name = name, class = name, properties = properties, x = at[1], y = at[2],
    width = entity.width, height = entity.height, pivotX = pivot[1], pivotY = pivot[2],
  }
end

function LAYERS.Entities(load, group, instance, defs)
  local layers = group.layers
  local function addLayer(name)
    layers[#layers + 1] = { type = "objectgroup", name = name, mark = "sensor", objects = {} }
  end
  for _, name in ipairs(defs.entities) do addLayer(name) end -- so that each name is known
  for _, entity in ipairs(read.list(instance, "entityInstances")) do
    load.object = { id = entity.iid, name = entity.__identifier }
    local object = objectOf(entity)
    if not layers[1] or layers[#layers].name ~= object.name then addLayer(object.name) end
    table.insert(layers[#layers].objects, object)
  end
  load.object = nil
end

-- Pictures are scenery, so their cells are worked out only if the option `layers` may want them.
function LAYERS.Tiles(load, layer, instance)
  layer.type, layer.layers = "tilelayer", nil
  if not (load.chooser or load.names and load.names[layer.name]) then
    layer.chunks = NONE
    return
  end
  local data, size = {}, read.positive(instance, "__gridSize")
  for at = 1, setSize(layer, instance) do data[at] = 0 end
  local key = instance.__type == "Tiles" and "gridTiles" or "autoLayerTiles"
  for _, tile in ipairs(read.list(instance, key)) do
    local at = read.table(tile, "px")
    local column = floor(read.number(at, 1) / size + 0.5)
    local row = floor(read.number(at, 2) / size + 0.5)
    if column >= 0 and column < layer.width and row >= 0 and row < layer.height then
      data[floor(row * layer.width + column + 1)] = floor(read.whole(tile, "t", 0)) + 1
    end
  end
  layer.data = data
end

LAYERS.AutoLayer = LAYERS.Tiles

---@param load carom.LevelLoad
---@param placed { level: table, x: number, y: number }
---@param instance table
---@param defs table
---@return carom.LevelMap
local function mapOf(load, placed, instance, defs)
  local name = read.text(instance, "__identifier")
  load.layerName = name
  local size = read.positive(instance, "__gridSize")
  local layer = {
    type = "group", name = name, layers = {}, id = instance.iid,
    offsetx = placed.x + read.number(instance, "__pxTotalOffsetX", 0),
    offsety = placed.y + read.number(instance, "__pxTotalOffsetY", 0),
  }
  read.choice(instance, "__type", LAYERS)(load, layer, instance, defs)
  -- The id of a tile is an IntGrid's value, or a picture's id in its tileset.
  local firstgid = instance.__type == "IntGrid" and 0 or 1
  return {
    orientation = "orthogonal", tilewidth = size, tileheight = size, layers = { layer },
    tilesets = { { name = name, firstgid = firstgid, tilewidth = size, tileheight = size } },
    file = load.file, level = load.levelName, keepsNames = true,
  }
end

---@param world table
---@return { level: table, x: number, y: number }[]
local function layOut(world)
  local placed, layout, along = {}, world.worldLayout, 0
  for i, level in ipairs(read.list(world, "levels")) do
    local x, y = 0, 0
    if layout == "LinearHorizontal" then
      x, along = along, along + read.number(level, "pxWid") + LEVEL_GAP
    elseif layout == "LinearVertical" then
      y, along = along, along + read.number(level, "pxHei") + LEVEL_GAP
    else
      x, y = read.number(level, "worldX"), read.number(level, "worldY")
    end
    placed[i] = { level = level, x = x, y = y }
  end
  return placed
end

---The levels to load, and where.
---@param project table
---@param wanted string|number|nil
---@return { level: table, x: number, y: number }[]
local function chooseLevels(project, wanted)
  local worlds = read.list(project, "worlds", NONE)
  if not worlds[1] then worlds = { project } end
  if wanted == nil and not worlds[2] then return layOut(worlds[1]) end
  local names, count = {}, 0
  for _, world in ipairs(worlds) do
    for _, level in ipairs(read.list(world, "levels")) do
      count = count + 1
      if wanted == count or wanted == read.text(level, "identifier") then
        return { { level = level, x = 0, y = 0 } }
      end
      names[#names + 1] = level.identifier
    end
  end
  for _, world in ipairs(worlds) do
    if wanted and wanted == world.identifier then return layOut(world) end
    names[#names + 1] = world.identifier
  end
  if wanted == nil then
    read.fail("it has several worlds, so the option 'level' must name a level or a world: %s",
      read.showAll(names))
  end
  return read.fail("it has no level %s; it has %d: %s", read.show(wanted), count,
    read.showAll(names)) --[[@as any]]
end

---@param project table
---@return { layers: table<any, table>, entities: string[] }
local function definitionsOf(project)
  local given, defs = read.table(project, "defs"), { layers = {}, entities = {} }
  for _, layer in ipairs(read.list(given, "layers")) do
    defs.layers[read.number(layer, "uid")] = layer
  end
  for i, entity in ipairs(read.list(given, "entities", NONE)) do
    defs.entities[i] = read.text(entity, "identifier")
  end
  return defs
end

---@param load carom.LevelLoad
---@param project table|string the project, or its path
---@return carom.LevelMap[]
return function(load, project)
  if type(project) == "string" then project = parse(load, files.resolve(nil, project)) end
  if project.defs == nil then
    read.fail("it has no 'defs', so it is not a project from LDtk%s",
      project.layers and ". For Tiled, call loadTiled" or "")
  end
  local file, defs, maps = load.file, definitionsOf(project), {}
  for _, placed in ipairs(chooseLevels(project, load.level)) do
    local level = placed.level
    load.file, load.levelName, load.layerName = file, read.text(level, "identifier"), nil
    if type(level.layerInstances) ~= "table" and optional(level.externalRelPath, "string") then
      level = parse(load, files.resolve(file, level.externalRelPath))
      if level.layerInstances == nil and level.externalRelPath then
        read.fail("the level refers to itself or to another, and has no layers")
      end
    end
    for _, instance in ipairs(read.list(level, "layerInstances")) do
      maps[#maps + 1] = mapOf(load, placed, instance, defs)
    end
  end
  load.file = file
  return maps
end
