-- Makes the shapes of a level from its description, which the readers in formats/ give.
local here = (...):gsub("build$", "")
local chunks = require(here .. "chunks")
local marks = require(here .. "marks")
local newGrid = require(here .. "grid")
local read = require(here .. "read")

local NONE = {}
local LOADERS = {
  tilelayer = require(here .. "cells"),
  objectgroup = require(here .. "objects"),
  imagelayer = false,
}

---A level is described as an array of these. Each has the fields of Tiled's Lua export, with its
---tilesets embedded and its templates applied. A reader has checked the lists and the properties;
---the other fields are checked as they are used. It may add to a layer the `mark` that its name
---gives it, to a tileset its `file`, and to an object `pivotX` and `pivotY`, the shares of its size
---that lie left of and above its position.
---@class carom.LevelMap
---@field orientation string
---@field tilewidth number
---@field tileheight number
---@field tilesets table[]
---@field layers table[]
---@field file? string
---@field level? string its name, in a project of several
---@field keepsNames boolean whether what is marked solid stays in a layer named as in the editor

---A tile layer or an object layer that is to be loaded.
---@class carom.LevelLayer
---@field source table
---@field name string
---@field x number where its origin is, with all offsets
---@field y number
---@field properties table
---@field mark? carom.LevelMark its own, or that of its groups
---@field target? string carom's layer for all of it, if `layers` is a table
---@field chunks? carom.LevelChunk[]

---Adds to `list` the layers to load, out of their groups and in order. Nothing is unpacked yet.
---@param load carom.LevelLoad
---@param group table
---@param list carom.LevelLayer[]
---@return carom.LevelLayer[] list
local function listLayers(load, group, list)
  for _, source in ipairs(group.source.layers) do
    local name, properties = source.name, source.properties or NONE
    load.layerName, load.found[#load.found + 1] = name, name
    local target = load.names and load.names[name]
    if target == nil then target = group.target end
    local layer = {
      source = source, name = name, target = target or nil, properties = read.copy(properties),
      mark = marks.of(read.text(source, "class"), properties, source.mark or group.mark),
      x = group.x + read.number(source, "offsetx", 0),
      y = group.y + read.number(source, "offsety", 0),
    }
    if source.type == "group" then
      listLayers(load, layer, list)
    elseif (target or not load.names) and read.choice(source, "type", LOADERS) then
      layer.chunks = source.type == "tilelayer" and chunks.measure(source, load.map.orientation)
        or nil
      list[#list + 1] = layer
    end
  end
  return list
end

---@param load carom.LevelLoad
---@param map carom.LevelMap
---@param x number
---@param y number
return function(load, map, x, y)
  load.map, load.tilesets, load.tiles = map, {}, {}
  load.file, load.levelName, load.layerName, load.object = map.file, map.level, nil, nil
  load.grid = newGrid(map)
  for _, layer in ipairs(listLayers(load, { source = map, x = x, y = y }, {})) do
    load.layerName, load.object, load.tileId = layer.name, nil, nil
    LOADERS[layer.source.type](load, layer)
    -- A game may ask for what this level happens to have none of.
    if not load.chooser and (layer.source.type == "objectgroup" or layer.source.mark) then
      load.layerNames[#load.layerNames + 1] = load:targetOf(layer, marks.blocks(layer.mark))
    end
  end
  load.layerName, load.object, load.tileId = nil, nil, nil
end
