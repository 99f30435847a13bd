-- carom.loadTiled. It makes every shape before it adds any, so that an error leaves no trace.
local here = (...):gsub("load$", "")
local arguments = require((here:gsub("tiled%.$", "arguments")))
local chunks = require(here .. "chunks")
local newGrid = require(here .. "grid")
local read = require(here .. "read")

local refuse, show = arguments.refuse, arguments.show

local WORLD = { position = 1, name = "world" }
local MAP = { position = 2, name = "map" }
local OPTIONS = { position = 3, name = "options" }
local OPTION_NAMES = { "layers", "tileset", "x", "y" }

local DEEPEST_GROUP = 100
local LOADERS = {
  tilelayer = require(here .. "cells"),
  objectgroup = require(here .. "objects"),
  imagelayer = false,
  group = false,
}

---A tile layer or an object layer that is to be loaded.
---@class carom.TiledLayer
---@field source table
---@field name string
---@field x number where its origin is, with all offsets
---@field y number
---@field target? string carom's layer for all of it, if `layers` is a table
---@field chunks? carom.TiledChunk[]

---The state of one call.
---@class carom.TiledLoad
---@field carom carom
---@field map table
---@field grid carom.TiledGrid
---@field names? table<string, string|false> the option `layers`, if it is a table
---@field chooser? function the option `layers`, if it is a function
---@field tileset? function
---@field tilesets table<table, carom.TiledTileset> those read so far, by their entry in the map
---@field tiles table<number, carom.TiledTile> those read so far
---@field shapes carom.Shape[]
---@field isAsking? boolean whether the game's own code is running
---@field layerName? string This and the rest say what is being read, for errors.
---@field object? table
---@field tileId? integer
---@field tilesetName? any
local Load = {}
Load.__index = Load

---Calls a function of the game's, whose errors are to reach the game as they are.
---@param callback function
---@param value table
---@return any, any
function Load:ask(callback, value)
  self.isAsking = true
  local first, second = callback(value)
  self.isAsking = false
  return first, second
end

---@return string
function Load:place()
  local words = { self.layerName and "layer " .. show(self.layerName) }
  if self.object then
    local id, name = rawget(self.object, "id"), rawget(self.object, "name")
    local named = name and name ~= "" and " " .. show(name) or ""
    words[#words + 1] = "object" .. (id and " " .. show(id) or "") .. named
  end
  if self.tileId then
    words[#words + 1] = ("tile %d of %s"):format(self.tileId, show(self.tilesetName))
  end
  return words[1] and table.concat(words, ", ") .. ": " or ""
end

---Where an item goes, if anywhere.
---@param layer carom.TiledLayer
---@param item carom.TiledItem
---@param byDefault boolean whether it is loaded when there is no option `layers`
---@return string? target
---@return carom.TiledKind? kind
function Load:choose(layer, item, byDefault)
  if not self.chooser then return layer.target or byDefault and layer.name or nil end
  local target, kind = self:ask(self.chooser, item)
  if not target then return nil end
  if type(target) ~= "string" then
    refuse(OPTIONS, "%s'layers' must return a layer name or nil, got %s", self:place(),
      show(target))
  elseif kind and kind ~= "solid" and kind ~= "oneway" then
    refuse(OPTIONS, "%sthe kind that 'layers' returns must be 'solid', 'oneway' or nil, got %s",
      self:place(), show(kind))
  end
  return target, kind or nil
end

---@param shape carom.Shape
---@param target string
---@param item carom.TiledItem
function Load:keep(shape, target, item)
  shape.layer, shape.data = target, item
  self.shapes[#self.shapes + 1] = shape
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

---Refuses a name in the option `layers` that is not among `found`.
---@param load carom.TiledLoad
---@param found string[]
local function checkFound(load, found)
  local isFound, shown, missing = {}, {}, {}
  for _, name in ipairs(found) do
    if not isFound[name] then shown[#shown + 1], isFound[name] = show(name), true end
  end
  for name in pairs(load.names or {}) do
    if not isFound[name] then missing[#missing + 1] = show(name) end
  end
  if #missing == 0 then return end
  table.sort(missing)
  refuse(OPTIONS, "layers: the map has no layer %s; it has %s", table.concat(missing, " or "),
    shown[1] and table.concat(shown, ", ") or "none")
end

---The layers to load, out of their groups and in order. Nothing is unpacked yet.
---@param load carom.TiledLoad
---@param x number
---@param y number
---@return carom.TiledLayer[]
local function listLayers(load, x, y)
  local layers, found, entered = {}, {}, {}
  local function enter(group, depth)
    if entered[group.source] then read.fail("the group is in the map twice") end
    if depth > DEEPEST_GROUP then read.fail("groups are over %d deep", DEEPEST_GROUP) end
    entered[group.source] = true
    for _, source in ipairs(read.list(group.source, "layers")) do
      local name = read.text(source, "name")
      load.layerName, found[#found + 1] = name, name
      local target = load.names and load.names[name]
      if target == nil then target = group.target end
      local layer = {
        source = source, name = name, target = target or nil,
        x = group.x + read.number(source, "offsetx", 0),
        y = group.y + read.number(source, "offsety", 0),
      }
      if source.type == "group" then
        enter(layer, depth + 1)
      elseif (target or not load.names) and read.choice(source, "type", LOADERS) then
        layer.chunks = source.type == "tilelayer" and chunks.measure(source, load.grid) or nil
        layers[#layers + 1] = layer
      end
    end
  end
  enter({ source = load.map, x = x, y = y }, 0)
  checkFound(load, found)
  return layers
end

---@param load carom.TiledLoad
---@param x number
---@param y number
local function makeShapes(load, x, y)
  if load.map.layers == nil then
    read.fail("it has no 'layers', so it is not a map that Tiled exported as Lua")
  end
  load.grid = newGrid(load.map)
  for _, layer in ipairs(listLayers(load, x, y)) do
    load.layerName, load.object, load.tileId = layer.name, nil, nil
    LOADERS[layer.source.type](load, layer)
  end
end

---Adds all the shapes or, if the world reaches a limit, none.
---@param world carom.World
---@param shapes carom.Shape[]
local function addAll(world, shapes)
  local ok, failure = pcall(function()
    for i = 1, #shapes do world:add(shapes[i]) end
  end)
  if ok then return end
  for i = #shapes, 1, -1 do world:remove(shapes[i]) end
  arguments.blame(WORLD, "", failure)
end

return arguments.guard("loadTiled", function(core, world, map, options)
  if core.typeOf(world) ~= "world" then refuse(WORLD, "world expected, got %s", type(world)) end
  if type(map) ~= "table" then
    refuse(MAP, "the table of Tiled's Lua export expected, got %s", type(map))
  end
  options = arguments.options(core, OPTIONS, options, OPTION_NAMES)
  local layers, tileset = options.layers, options.tileset
  if layers ~= nil and type(layers) ~= "table" and type(layers) ~= "function" then
    refuse(OPTIONS, "layers: table or function expected, got %s", type(layers))
  elseif tileset ~= nil and type(tileset) ~= "function" then
    refuse(OPTIONS, "tileset: function expected, got %s", type(tileset))
  end
  local x = arguments.number(OPTIONS, options.x or 0, "x")
  local y = arguments.number(OPTIONS, options.y or 0, "y")

  local load = setmetatable({
    carom = core.carom, map = map, tileset = tileset, tilesets = {}, tiles = {}, shapes = {},
    names = type(layers) == "table" and checkNames(layers) or nil,
    chooser = type(layers) == "function" and layers or nil,
  }, Load)
  local ok, failure = pcall(makeShapes, load, x, y)
  if not ok and load.isAsking then error(failure, 0) end
  if not ok then arguments.blame(MAP, load:place(), failure) end
  addAll(world, load.shapes)
  return load.shapes
end)
