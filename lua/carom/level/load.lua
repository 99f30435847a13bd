-- carom.loadTiled and carom.loadLDtk. They make every shape before they add any, so that an error
-- leaves no trace.
local here = (...):gsub("load$", "")
local arguments = require((here:gsub("level%.$", "arguments")))
local build = require(here .. "build")
local read = require(here .. "read")

local refuse, show = arguments.refuse, arguments.show

local WORLD = { position = 1, name = "world" }
local OPTIONS = { position = 3, name = "options" }
local KINDS = { solid = true, oneway = true, sensor = true }

---What differs between the editors.
---@class carom.LevelEditor
---@field reader string the module in formats/
---@field argument carom.Argument
---@field options string[]
---@field advice string how to get a shape

---The state of one call.
---@class carom.LevelLoad
---@field core table
---@field carom carom
---@field names? table<string, string|false> the option `layers`, if it is a table
---@field chooser? function the option `layers`, if it is a function
---@field tileset? function
---@field read? function
---@field level? string|number
---@field shapes carom.Shape[]
---@field found string[] the editor's names for the layers
---@field layerNames string[] carom's, for the world to know
---@field blocks table<string, boolean> for each that has shapes, whether any is not a sensor
---@field map carom.LevelMap This and the next three are of the map that is being built.
---@field grid carom.LevelGrid
---@field tilesets table<table, carom.LevelTileset> those read so far, by their entry in the map
---@field tiles table<number, carom.LevelTile> those read so far
---@field isAsking? boolean whether the game's own code is running
---@field file? string This and the rest say what is being read, for errors.
---@field levelName? string
---@field layerName? string
---@field object? table
---@field tileId? number
---@field tilesetName? any
---@field tilesetFile? string
local Load = {}
Load.__index = Load

---Calls a function of the game's, whose errors are to reach the game as they are.
---@param callback function
---@param value any
---@return any, any
function Load:ask(callback, value)
  self.isAsking = true
  local first, second = callback(value)
  self.isAsking = false
  return first, second
end

---@return string
function Load:place()
  local words = { self.file and "file '" .. self.file .. "'" }
  words[#words + 1] = self.levelName and "level " .. show(self.levelName)
  words[#words + 1] = self.layerName and "layer " .. show(self.layerName)
  if self.object then
    local id, name = rawget(self.object, "id"), rawget(self.object, "name")
    local named = name and name ~= "" and " " .. show(name) or ""
    words[#words + 1] = "object" .. (id and " " .. show(id) or "") .. named
  end
  if self.tileId then
    local file = self.tilesetFile and " in '" .. self.tilesetFile .. "'" or ""
    words[#words + 1] = ("tile %s of %s%s"):format(show(self.tileId), show(self.tilesetName), file)
  end
  return words[1] and table.concat(words, ", ") .. ": " or ""
end

---@param layer carom.LevelLayer
---@param name string
---@param class string
---@param id any
---@param properties table
---@param hasShape boolean
---@return carom.TiledItem
function Load:item(layer, name, class, id, properties, hasShape)
  return {
    layer = layer.name, name = name, class = class, id = id, properties = properties,
    hasShape = hasShape, layerProperties = layer.properties, level = self.levelName,
  }
end

---Where the function `layers` sends an item, if anywhere.
---@param item carom.TiledItem
---@return string? target
---@return carom.TiledKind? kind
function Load:choose(item)
  local target, kind = self:ask(self.chooser, item)
  if not target then return nil end
  if type(target) ~= "string" then
    refuse(OPTIONS, "%s'layers' must return a layer name or nil, got %s", self:place(),
      show(target))
  elseif kind and not KINDS[kind] then
    refuse(OPTIONS, "%sthe kind that 'layers' returns must be 'solid', 'oneway', 'sensor' or nil, "
      .. "got %s", self:place(), show(kind))
  end
  return target, kind or nil
end

---Where something goes that no function has chosen for.
---@param layer carom.LevelLayer
---@param isMarked boolean? as solid or one-way
---@return string
function Load:targetOf(layer, isMarked)
  return layer.target or isMarked and not self.map.keepsNames and "solid" or layer.name
end

---@param shape carom.Shape
---@param target string
---@param item carom.TiledItem
---@param isSensor boolean
function Load:keep(shape, target, item, isSensor)
  shape.layer, shape.data = target, item
  if isSensor then shape.sensor = true end
  self.shapes[#self.shapes + 1] = shape
  if self.blocks[target] == nil then self.layerNames[#self.layerNames + 1] = target end
  self.blocks[target] = self.blocks[target] or not isSensor
end

---@param layers table
---@return table<string, string|false>
local function checkNames(layers)
  local names = {}
  for name, target in next, layers do
    if type(name) ~= "string" or (target and type(target) ~= "string") then
      refuse(OPTIONS, "layers: names as in { Ground = \"solid\" } expected, got [%s] = %s",
        show(name), show(target))
    end
    names[name] = target
  end
  return names
end

---Refuses a name in the option `layers` that the level lacks.
---@param load carom.LevelLoad
local function checkFound(load)
  local isFound, missing = {}, {}
  for _, name in ipairs(load.found) do isFound[name] = true end
  for name in read.pairs(load.names or {}) do
    if not isFound[name] then missing[#missing + 1] = show(name) end
  end
  if #missing == 0 then return end
  table.sort(missing)
  refuse(OPTIONS, "%slayers: the map has no layer %s; it has %s", load:place(),
    table.concat(missing, " or "), read.showAll(load.found))
end

---Refuses a level through which every mover of a world with rules would fall.
---@param load carom.LevelLoad
---@param world carom.World
local function checkRules(load, world)
  local unmet = {}
  for _, name in ipairs(load.layerNames) do
    if load.blocks[name] then
      if load.core.isMetByRule(world, name) ~= false then return end
      unmet[#unmet + 1] = name
    end
  end
  if not unmet[1] then return end
  read.fail("no rule of the world meets its solid shapes, whose layers are %s. Name one in a rule, "
    .. "or rename it with the option layers = { [%s] = <a layer that a rule names> }",
    read.showAll(unmet), show(unmet[1]))
end

---@param load carom.LevelLoad
---@param editor carom.LevelEditor
---@param world carom.World
---@param source table|string
---@param x number
---@param y number
local function makeShapes(load, editor, world, source, x, y)
  local maps = require(here .. "formats." .. editor.reader)(load, source)
  local file = load.file
  for _, map in ipairs(maps) do build(load, map, x, y) end
  load.file, load.levelName = file, nil
  checkFound(load)
  if not load.shapes[1] then
    read.fail("it gives no shape. Its layers are %s. %s", read.showAll(load.found),
      load.chooser and "The function 'layers' left everything out" or editor.advice)
  end
  checkRules(load, world)
end

---Adds all the shapes or, if the world reaches a limit, none.
---@param load carom.LevelLoad
---@param world carom.World
local function addAll(load, world)
  local shapes = load.shapes
  local ok, failure = pcall(function()
    load.core.nameLayers(world, load.layerNames)
    for i = 1, #shapes do world:add(shapes[i]) end
  end)
  if ok then return end
  for i = #shapes, 1, -1 do world:remove(shapes[i]) end
  arguments.blame(WORLD, load:place(), failure)
end

---@param options table
---@param key string
---@param first type
---@param second? type
---@return any
local function option(options, key, first, second)
  local kind = type(options[key])
  if kind ~= "nil" and kind ~= first and kind ~= second then
    refuse(OPTIONS, "%s: %s expected, got %s", key, second and first .. " or " .. second or first,
      kind)
  end
  return options[key]
end

---@param name string
---@param editor carom.LevelEditor
---@return function
local function newLoader(name, editor)
  return arguments.guard(name, function(core, world, source, options)
    if core.typeOf(world) ~= "world" then refuse(WORLD, "world expected, got %s", type(world)) end
    if type(source) ~= "table" and type(source) ~= "string" then
      refuse(editor.argument, "path or table expected, got %s", type(source))
    end
    options = arguments.options(core, OPTIONS, options, editor.options)
    local layers = option(options, "layers", "table", "function")
    local x = arguments.number(OPTIONS, options.x or 0, "x")
    local y = arguments.number(OPTIONS, options.y or 0, "y")

    local load = setmetatable({
      core = core, carom = core.carom, shapes = {}, found = {}, layerNames = {}, blocks = {},
      names = type(layers) == "table" and checkNames(layers) or nil,
      chooser = type(layers) == "function" and layers or nil,
      tileset = option(options, "tileset", "function"), read = option(options, "read", "function"),
      level = option(options, "level", "string", "number"),
    }, Load)
    local ok, failure = pcall(makeShapes, load, editor, world, source, x, y)
    if not ok and load.isAsking then error(failure, 0) end
    if not ok then arguments.blame(editor.argument, load:place(), failure) end
    addAll(load, world)
    return load.shapes
  end)
end

return {
  tiled = newLoader("loadTiled", {
    reader = "tiled", argument = { position = 2, name = "map" },
    options = { "layers", "read", "tileset", "x", "y" },
    advice = "To make one solid, name it 'solid' or give it the property 'collidable' in Tiled, or "
      .. "pass layers = { Ground = \"solid\" }",
  }),
  ldtk = newLoader("loadLDtk", {
    reader = "ldtk", argument = { position = 2, name = "project" },
    options = { "layers", "level", "read", "x", "y" },
    advice = "Paint an IntGrid in LDtk, or make a tile layer solid with "
      .. "layers = { Ground = \"solid\" }",
  }),
}
