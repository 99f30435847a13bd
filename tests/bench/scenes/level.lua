-- A level from Tiled: tiles of four kinds, and boxes, circles, polygons and tile objects.
local art = require "support.art"
local newRandom = require "support.random"

local SLOPE, WEDGE = { 0, 16, 16, 0, 16, 16 }, { 0, 0, 20, 4, 24, 20, 10, 12, 0, 20 }

local scene = {}

function scene.new(options)
  local random, cells, objects, value = newRandom(1), {}, {}, 0
  for i = 1, options.side * options.side do
    if random:chance(0.2) then value = random:pick { 0, 0, 0, 0, 1, 1, 2, 3, 4 } end
    cells[i] = value
  end
  for id = 1, options.objects do
    local x, y = random:integer(0, 16 * options.side), random:integer(0, 16 * options.side)
    local fields = { id = id, name = "", type = "", rotation = 0, properties = {}, x = x, y = y }
    if id % 4 == 1 then fields.shape = "ellipse" end
    if id % 4 == 2 then fields.gid = 1 end
    objects[id] = id % 4 == 3 and art.outline("polygon", WEDGE, fields)
      or art.box(x, y, 20, 20, fields)
  end
  local map = art.map { art.tiles("Ground", options.side, cells), art.objects("Things", objects) }
  return { map = map, side = options.side, cells = cells, objects = objects }
end

-- Each frame starts with no garbage, so that none pays for the worlds of the one before.
function scene.contestant(frame)
  return {
    prepare = function() collectgarbage() end,
    frame = frame,
    result = function(world) return world:count(), #world:queryRectangle(0, 0, 4000, 4000) end,
  }
end

function scene.carom(level)
  local carom = require "carom"
  return scene.contestant(function()
    local world = carom.newWorld()
    carom.loadTiled(world, level.map, { layers = { Ground = "solid", Things = "thing" } })
    return world
  end)
end

function scene.constructors(level)
  local carom = require "carom"
  return scene.contestant(function()
    local world, kinds = carom.newWorld(), { [2] = SLOPE, [3] = carom.newRectangle(0, 0, 16, 4) }
    world:add(carom.newTileMap(0, 0, 16, 16, level.side, level.cells, kinds), "solid")
    for _, object in ipairs(level.objects) do
      local x, y, shape = object.x, object.y
      if object.polygon then
        shape = carom.newPolygon(x, y, object.polygon)
      elseif object.shape == "ellipse" then
        shape = carom.newSpriteCircle(x, y, object.width, object.height)
      else
        shape = carom.newRectangle(x, y, object.width, object.height, 0, object.gid and 20 or 0)
      end
      world:add(shape, "thing", object)
    end
    return world
  end)
end

return scene
