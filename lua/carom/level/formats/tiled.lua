-- Reads a Tiled map, in the form of its JSON or its Lua export, into the description of a level:
-- with its tilesets fetched and its templates applied. The map itself is not changed.
local here = (...):gsub("tiled$", "")
local above = here:gsub("formats%.$", "")
local files = require(here .. "files")
local fromXml = require(here .. "tmx")
local marks = require(above .. "marks")
local read = require(above .. "read")

local copy = read.copy

local NONE = {}
local SHAPES = { "polygon", "polyline", "ellipse", "capsule", "point", "text" }

-- The values kept for a tileset that only a template names.
local TILESET_ROOM, FIRST_FLAG = 2 ^ 20, 2 ^ 28

---@class carom.TiledReader
---@field load carom.LevelLoad
---@field tilesets table[]
---@field parsed table<string, table> by path, of tilesets
---@field templates table<string, table> by path
---@field entered table<table, true>
local Reader = {}
Reader.__index = Reader

---@param load carom.LevelLoad
---@param path string
---@param kind string that the file must be, if it says what it is
---@return table
local function parse(load, path, kind)
  local content, isXml = files.parse(load, path)
  if isXml then content = fromXml(content) end
  if type(content.type) == "string" and content.type ~= kind then
    read.fail("it is a %s, where a %s is expected", read.show(content.type), kind)
  end
  return content
end

---A typed value of the JSON, as the Lua export gives it.
---@param property table
---@param depth integer
---@return any
local function valueOf(property, depth)
  if property.type == "object" then return { id = property.value } end
  if property.type ~= "list" then return property.value end
  if depth > read.DEEPEST then read.fail("its properties are nested too deeply") end
  local items = {}
  for i, item in ipairs(read.list(property, "value")) do items[i] = valueOf(item, depth + 1) end
  return items
end

---The JSON lists properties, where the Lua export has them by name.
---@param owner table
---@return table
local function propertiesOf(owner)
  local given = read.table(owner, "properties", NONE)
  if given[1] == nil then return given end
  local properties = {}
  for _, property in ipairs(read.list(owner, "properties")) do
    properties[read.text(property, "name")] = valueOf(property, 0)
  end
  return properties
end

---@param object table
---@return string?
local function shapeOf(object)
  for _, shape in ipairs(SHAPES) do
    if object[shape] then return shape end
  end
end

---The object of a template. Errors in it name its file.
---@param path string
---@return table
function Reader:template(path)
  if self.templates[path] then return self.templates[path] end
  local load = self.load
  local file, layerName, instance = load.file, load.layerName, load.object
  load.layerName, load.object = nil, nil
  local content = parse(load, path, "template")
  local object = copy(read.table(content, "object"))
  if object.template then
    local isItself = files.resolve(path, read.text(object, "template")) == path
    read.fail("the template refers to %s", isItself and "itself" or "another, which none may")
  end
  object.shape, object.properties = shapeOf(object), propertiesOf(object)
  if object.gid then
    local entry = read.table(content, "tileset")
    object.tilesetPath = files.resolve(path, read.text(entry, "source"))
    object.gid = read.whole(object, "gid", 0) - read.whole(entry, "firstgid", 1)
  end
  load.file, load.layerName, load.object = file, layerName, instance
  self.templates[path] = object
  return object
end

---The first value that the map gives to the tileset in a file, which is added if it has none.
---@param path string
---@return number
function Reader:firstValueOf(path)
  local last = 0
  for _, tileset in ipairs(self.tilesets) do
    if tileset.file == path then return tileset.firstgid end
    last = math.max(last, tileset.firstgid)
  end
  if last + 2 * TILESET_ROOM > FIRST_FLAG then read.fail("templates name too many tilesets") end
  self:addTileset({ firstgid = last + TILESET_ROOM }, path)
  return last + TILESET_ROOM
end

---@param source table
---@param isOnTile? boolean in the collision editor, where no object is a picture
---@return table
function Reader:object(source, isOnTile)
  local properties = propertiesOf(source)
  if source.shape and (properties == NONE or properties == source.properties) then return source end
  local object = copy(source)
  object.shape, object.properties = source.shape or shapeOf(source), properties
  if source.template == nil then return object end

  local template = self:template(files.resolve(self.load.file, read.text(source, "template")))
  if object.name == "" then object.name = nil end
  if read.class(object) == "" then object.class = read.class(template) end
  if object.gid == nil and template.gid and not isOnTile then
    object.gid = template.gid + self:firstValueOf(template.tilesetPath)
  end
  for key, value in read.pairs(template) do
    if object[key] == nil and key ~= "class" and key ~= "gid" then object[key] = value end
  end
  object.properties = copy(properties, copy(template.properties))
  return object
end

---@param source table
---@param isOnTile? boolean
---@return table
function Reader:objectGroup(source, isOnTile)
  local group, objects = copy(source), {}
  for i, object in ipairs(read.list(source, "objects", isOnTile and NONE or nil)) do
    self.load.object = object
    objects[i] = self:object(object, isOnTile)
  end
  self.load.object = nil
  group.objects, group.properties = objects, propertiesOf(source)
  return group
end

---Before Tiled 1.2, the JSON had tiles and their properties in two tables, by id as a string.
---@param source table
---@return table[]
local function tileListOf(source)
  local given = read.table(source, "tiles", NONE)
  if given[1] ~= nil then return read.list(source, "tiles") end
  local list, properties = {}, read.table(source, "tileproperties", NONE)
  for id in read.pairs(copy(given, copy(properties))) do
    local tile = copy(read.table(given, id, NONE))
    tile.id, tile.properties = id, properties[id]
    list[#list + 1] = tile
  end
  return list
end

---@param source table
---@return table[]
function Reader:tiles(source)
  local tiles = {}
  for i, entry in ipairs(tileListOf(source)) do
    local tile, key = copy(entry), entry.objectgroup and "objectgroup" or "objectGroup"
    self.load.tileId, self.load.tilesetName = read.whole(entry, "id", 0), source.name
    tile.properties = propertiesOf(entry)
    tile.width, tile.height = tile.width or tile.imagewidth, tile.height or tile.imageheight
    if tile.image and not tile.width then
      read.fail("the size of its picture is not given. Save the tileset again in Tiled")
    end
    tile.objectGroup = entry[key] and self:objectGroup(read.table(entry, key), true)
    tiles[i] = tile
  end
  self.load.tileId = nil
  return tiles
end

---Early versions of Tiled leave it to be worked out from the picture.
---@param source table
---@return number?
local function tileCountOf(source)
  if source.tilecount or not source.imagewidth then return source.tilecount end
  local margin, spacing = read.number(source, "margin", 0), read.whole(source, "spacing", 0, 0)
  local function along(side)
    local room = read.number(source, "image" .. side) - margin + spacing
    return math.max(0, math.floor(room / (read.positive(source, "tile" .. side) + spacing)))
  end
  return along("width") * along("height")
end

---@param entry table of the map
---@param path string? of its file, if it is not embedded
function Reader:addTileset(entry, path)
  local load, source = self.load, entry
  local file, layerName, object = load.file, load.layerName, load.object
  local firstgid = read.whole(entry, "firstgid", 1)
  load.layerName, load.object = nil, nil
  if path and load.tileset and entry.filename then
    source = load:ask(load.tileset, entry)
    if type(source) ~= "table" or not source.tilewidth then
      read.fail("the option 'tileset' must return the Lua export of the tileset %s, and gave %s",
        read.show(entry.name), type(source) == "table" and "another table" or read.show(source))
    end
  elseif path and path:find("^:/") then -- built into Tiled, for its automapping rules
    source = { name = path, tilewidth = 32, tileheight = 32 }
  elseif path then
    source = self.parsed[path] or parse(load, path, "tileset")
    self.parsed[path], load.file = source, path
    local named = read.text(source, source.source and "source" or "filename")
    if named ~= "" and not source.tilewidth or source.source then
      local isItself = files.resolve(path, named) == path
      read.fail("the tileset refers to %s", isItself and "itself" or "another, which none may")
    end
    read.positive(source, "tilewidth")
  end
  local tileset = copy(source)
  tileset.name, tileset.firstgid, tileset.file = entry.name or source.name, firstgid, path
  tileset.tiles, tileset.tilecount = self:tiles(source), tileCountOf(source)
  self.tilesets[#self.tilesets + 1] = tileset
  load.file, load.layerName, load.object = file, layerName, object
end

---@param group table
---@param depth integer
---@return table[]
function Reader:layers(group, depth)
  if self.entered[group] then read.fail("the group is in the map twice") end
  if depth > read.DEEPEST then read.fail("groups are over %d deep", read.DEEPEST) end
  self.entered[group] = true
  local layers = {}
  for i, source in ipairs(read.list(group, "layers")) do
    local name = read.text(source, "name")
    self.load.layerName = name
    local layer = source.type == "objectgroup" and self:objectGroup(source) or copy(source)
    layer.name, layer.properties, layer.mark = name, propertiesOf(source), marks.ofName(name)
    if source.type == "group" then layer.layers = self:layers(source, depth + 1) end
    layers[i] = layer
  end
  return layers
end

---@param load carom.LevelLoad
---@param source table|string the map, or its path
---@return carom.LevelMap[]
return function(load, source)
  if type(source) == "string" then source = parse(load, files.resolve(nil, source), "map") end
  if source.layers == nil then
    read.fail("it has no 'layers', so it is not a map from Tiled%s",
      source.defs and ". For LDtk, call loadLDtk" or "")
  end
  local reader = setmetatable(
    { load = load, tilesets = {}, parsed = {}, templates = {}, entered = {} }, Reader)
  for _, entry in ipairs(read.list(source, "tilesets", NONE)) do
    local key = entry.source and "source" or not entry.tilewidth and entry.filename and "filename"
    reader:addTileset(entry, key and files.resolve(load.file, read.text(entry, key)) or nil)
  end
  local map = copy(source)
  map.tilesets, map.layers = reader.tilesets, reader:layers(source, 0)
  map.file, map.level, map.keepsNames = load.file, nil, false
  return { map }
end
