-- Levels, whose turns and curves must not come from the machine's own sine, and sprites.
local art = require "support.art"
local carom = require "carom"
local levels = require "support.levels"

return function(stage)
  local random, record, size = stage.random, stage.record, stage.size

  local function anyTile() return random:integer(1, 5) + random:integer(0, 15) * 0x10000000 end

  local function turned(object)
    object.rotation = random:between(-360, 360)
    return object
  end

  local function anyObjects()
    return {
      turned(art.box(size(), size(), size(), size())),
      turned(art.box(size(), size(), size(), size(), { shape = "ellipse" })),
      turned(art.box(size(), size(), size(), size(), { shape = "capsule" })),
      turned(art.outline("polygon", { 0, 0, 30, size(), 30, 0, 0, size() })),
      turned(art.outline("polyline", { 0, 0, size(), size(), 30, 0 })),
    }
  end

  local function recordShape(shape)
    record(shape.kind, shape:getBounds())
    record(carom.newCircle(size(), -90, 1):distance(shape))
  end

  for _, orientation in ipairs { "orthogonal", "isometric", "staggered", "hexagonal", "oblique" } do
    local tileset, cells, objects = art.tileset(), {}, anyObjects()
    table.insert(tileset.tiles, art.tile(4, anyObjects()))
    for i = 1, 9 do cells[i] = anyTile() end
    table.insert(objects, turned(art.box(size(), size(), size(), size(), { gid = anyTile() })))
    local map = art.map({ art.tiles("Ground", 3, cells), art.objects("Things", objects) },
      { orientation = orientation, hexsidelength = 6, skewx = 5, tilesets = { tileset } })
    for _, shape in ipairs(carom.loadTiled(carom.newWorld(), map, { x = size() })) do
      recordShape(shape)
    end
  end

  -- Each Lua must read the same numbers from text.
  local object = ('<object class="oneway" x="%.17g" rotation="%.6f" width="1e1" height="0.3"/>')
    :format(size(), size())
  local entity = levels.entity("Player", size(), size(), { __pivot = { 0.3, size() } })
  local options = levels.reading {
    tmx = levels.tmx(levels.tmxTiles("solid", 2, 1, "2147483650,3")
      .. "<objectgroup>" .. object .. "</objectgroup>"),
    ldtk = levels.json(levels.project { levels.level("A",
      { levels.intGrid(2, { 2, 1, 3, 0 }), levels.entities { entity } }, { worldX = size() }) }),
  }
  local world = carom.newWorld()
  carom.loadTiled(world, "tmx", options)
  carom.loadLDtk(world, "ldtk", options)
  for _, shape in ipairs(world:getShapes()) do recordShape(shape) end
  record(world:hash())

  for tolerance = 0, 2 do
    local image = art.image(16, 16, function() return random:between(0.2, 1) end)
    recordShape(carom.newSpriteShape(size(), size(), image, { tolerance = tolerance, ox = 0.1 }))
  end
end
