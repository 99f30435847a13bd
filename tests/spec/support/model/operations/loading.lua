-- The objects of a Tiled map, the entities of an LDtk level and a traced sprite, which join the
-- world for a while.
local art = require "support.art"
local carom = require "carom"
local levels = require "support.levels"

local function checkAndRemove(s, x, y, count)
  s.model:checkPoint(x, y, s:filter())
  s.model:checkCircle(x, y, s:size(), s:filter())
  for _ = 1, count do s.model:removeAt(#s.model.shapes) end
end

local function level(s, x, y)
  local side = s:scaled(4)
  local map = art.map { art.objects("Things", {
    art.box(-side, -side, 2 * side, side, { rotation = s.random:integer(0, 360) }),
    art.box(0, 0, side, side, { shape = "ellipse" }),
  }) }
  local options = { x = x, y = y, layers = { Things = s:anyLayer() } }
  local shapes, count = carom.loadTiled(s.model.world, map, options)
  for _, shape in ipairs(shapes) do s.model:add(shape) end
  checkAndRemove(s, x, y, count)
end

local function project(s, x, y)
  local entity = levels.entity("Player", 0, 0, { width = s:scaled(4), height = s:scaled(2) })
  local source = levels.project { levels.level("A", { levels.entities { entity } }) }
  local layer = s:anyLayer()
  local shapes = carom.loadLDtk(s.model.world, source,
    { x = x, y = y, layers = function() return layer, "solid" end })
  s.model:add(shapes[1])
  checkAndRemove(s, x, y, 1)
end

local function sprite(s, x, y)
  local image = art.sprite { "###..", "#.#.#", "##..#" }
  local shape = carom.newSpriteShape(x, y, image, { ox = 2, oy = 1 })
  shape.scale = s:scaled(2)
  s.model:add(shape, s:anyLayer())
  checkAndRemove(s, x, y, 1)
end

return { others = { level, project, sprite } }
