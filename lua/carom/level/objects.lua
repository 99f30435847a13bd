-- Loads an object layer: one shape for each object, or two if its tile has solids and sensors.
local here = (...):gsub("objects$", "")
local affine = require(here .. "affine")
local figures = require(here .. "figures")
local marks = require(here .. "marks")
local plans = require(here .. "plans")
local read = require(here .. "read")
local tiles = require(here .. "tiles")

local NONE = {}

---@param load carom.LevelLoad
---@param object table
---@return carom.LevelTile?
local function tileOf(load, object)
  if object.gid == nil then return nil end
  if not tiles.isValue(object.gid) then
    read.fail("gid: tile value expected, got %s", read.show(object.gid))
  end
  return tiles.find(load, object.gid)
end

---A one-way side turns with its shape, so up is given as turned back.
---@param load carom.LevelLoad
---@param object table
---@return number x
---@return number y
local function upOf(load, object)
  local cos, sin = affine.direction(load.carom, -read.number(object, "rotation", 0))
  return sin, 0 - cos
end

---Takes a shape, made as if the object's x, y and rotation were 0, to where the object is.
---@param load carom.LevelLoad
---@param layer carom.LevelLayer
---@param object table
---@param shape carom.Shape
---@return carom.Shape
local function place(load, layer, object, shape)
  local grid, degrees = load.grid, read.number(object, "rotation", 0)
  if degrees ~= 0 then
    shape:setPosition(affine.apply(affine.turn(load.carom, degrees, 0, 0), shape:getPosition()))
    shape.angle = affine.radians(degrees)
  end
  local x, y = affine.apply(grid.skew, read.number(object, "x"), read.number(object, "y"))
  shape:translate(layer.x + grid.originX + x, layer.y + y)
  return shape
end

---@param load carom.LevelLoad
---@param layer carom.LevelLayer
---@param object table
---@param item carom.TiledItem
---@param target string?
---@param mark carom.LevelMark?
local function addFigure(load, layer, object, item, target, mark)
  local figure, parts, m = figures.read(object), {}, load.grid.skew
  if object.pivotX then
    m = { 1, 0, 0, 1, 0 - read.number(object, "pivotX") * figure.width,
      0 - read.number(object, "pivotY") * figure.height }
  end
  figures.add(load.carom, parts, figure, m)
  local shape = figures.join(load.carom, parts)
  if mark == "oneway" then shape:setOneWay(upOf(load, object)) end
  local isSensor = mark == "sensor" or mark == "off" or (not mark and figure.shape == "point")
  load:keep(place(load, layer, object, shape), target or load:targetOf(layer, marks.blocks(mark)),
    item, isSensor)
end

---@param load carom.LevelLoad
---@param object table
---@param tile carom.LevelTile
---@param parts carom.LevelParts
---@return carom.Shape
local function shapeOfTile(load, object, tile, parts)
  -- Old versions of Tiled give a tile object no size.
  local width, height = read.number(object, "width", 0), read.number(object, "height", 0)
  width, height = width == 0 and tile.width or width, height == 0 and tile.height or height
  local placement = tiles.placement(load, tile, object.gid, width, height)
  local alignment = tile.tileset.alignment
  placement[5] = placement[5] - alignment[1] * width
  placement[6] = placement[6] + (1 - alignment[2]) * height
  return plans.shape(load.carom, parts, placement, upOf(load, object))
end

---@param load carom.LevelLoad
---@param layer carom.LevelLayer
---@param object table
local function loadObject(load, layer, object)
  local tile, class, own = tileOf(load, object), read.class(object), object.properties or NONE
  local mark = marks.of(class, own,
    tile and marks.of(tile.class, tile.properties, layer.mark) or layer.mark)
  -- A tile object has its tile's class and properties, unless it has its own.
  local item = load:item(layer, read.text(object, "name"),
    class == "" and tile and tile.class or class, object.id,
    read.copy(own, tile and read.copy(tile.properties)), not tile or #tile.drawn > 0)

  local target, kind
  if load.chooser then
    target, kind = load:choose(item)
    if not target then return end
  end
  if not tile then return addFigure(load, layer, object, item, target, kind or mark) end

  local plan = plans.of(tile, mark or #tile.drawn == 0 and "sensor" or nil, kind, "sensor")
  if plan.solid then
    load:keep(place(load, layer, object, shapeOfTile(load, object, tile, plan.solid)),
      target or load:targetOf(layer, plan.isMarked), item, false)
  end
  if plan.sensor then
    load:keep(place(load, layer, object, shapeOfTile(load, object, tile, plan.sensor)),
      target or load:targetOf(layer, false), item, true)
  end
end

---@param load carom.LevelLoad
---@param layer carom.LevelLayer
return function(load, layer)
  for _, object in ipairs(layer.source.objects) do
    load.object, load.tileId = object, nil
    if object.shape ~= "text" then loadObject(load, layer, object) end
  end
end
