-- Tiled maps and LDtk projects, as tables or files, sound or damaged, and sprites.
local art = require "support.art"
local carom = require "carom"
local levels = require "support.levels"

local ORIENTATIONS = { "isometric", "staggered", "hexagonal", "oblique" }
local SHAPES = { "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text" }
local CLASSES = { "", "", "solid", "oneway", "sensor" }
local ODDMENTS = { 0, -1, 0.5, 1e15, 0 / 0, math.huge, "", "7", "group", true, false, print }

local function anyTile(input) return input:integer(0, 5) + input:integer(0, 15) * 2 ^ 28 end

local function anyObject(input)
  local function number() return input:integer(-8, 24) / input:pick { 1, 1, 3 } end
  local shape, points = input:pick(SHAPES), {}
  local object = art.box(number(), number(), number(), number(), { shape = shape })
  if shape:find("^poly") then
    for i = 1, 2 * input:integer(0, 7) do points[i] = number() end
    object = art.outline(shape, points)
  end
  object.rotation, object.class = input:integer(-12, 12) * 15, input:pick(CLASSES)
  return object
end

local function anyMap(input)
  local drawn, cells, objects = {}, {}, {}
  for i = 1, input:integer(0, 3) do drawn[i] = anyObject(input) end
  for i = 1, 4 do cells[i] = anyTile(input) end
  for i = 1, input:integer(0, 3) do
    objects[i] = input:oneIn(2) and anyObject(input)
      or art.box(i, 0, 9, 20, { gid = anyTile(input) })
  end
  local tileset = art.tileset { tilewidth = input:integer(1, 40), tileoffset = { x = 3, y = -2 } }
  table.insert(tileset.tiles, art.tile(4, drawn))
  local ground = art.tiles("Ground", 2, cells, { class = input:pick(CLASSES) })
  if input:oneIn(3) then
    local far = { x = input:integer(0, 9) ^ 9 }
    ground.chunks = { art.tiles("", 2, cells), art.tiles("", 1, cells, far) }
  end
  local group = { type = "group", name = "All", layers = { art.objects("Things", objects) } }
  return art.map({ ground, group }, {
    orientation = input:oneIn(2) and input:pick(ORIENTATIONS) or "orthogonal",
    hexsidelength = 6, skewx = 5, tilesets = { tileset },
  })
end

-- Puts something else in one field, at any depth.
local function damage(input, owner, root)
  local keys = {}
  for key in pairs(owner) do keys[#keys + 1] = key end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  local key = keys[1] and input:pick(keys) or 1
  if type(owner[key]) == "table" and not input:oneIn(5) then
    return damage(input, owner[key], root)
  end
  owner[key] = input:oneIn(5) and input:pick { root, {} } or ODDMENTS[input:integer(0, #ODDMENTS)]
end

local function check(run, name, isDamaged, source, options)
  local before = run.world:count()
  local ok, shapes = pcall(carom[name], run.world, source, options)
  if not ok then
    local cause = shapes:match("to '" .. name .. "'(.*)")
    local isRefusal = cause and not cause:find("%.lua:%d+: ")
    local isOfSound = shapes:find("it gives no shape") or shapes:find("no rule of the world meets")
    -- The words are changed, or the failed check would pass for one of carom's own refusals.
    assert(isRefusal and (isDamaged or isOfSound), (shapes:gsub("'", "")))
    shapes = {}
  end
  assert(run.world:count() == before + #shapes, "a load left other shapes than it returned")
  for _, shape in ipairs(shapes) do
    shape:distance(carom.newCircle(8, 8, 3))
    run.world:remove(shape)
  end
end

local function level(run, input)
  local map, isDamaged = anyMap(input), input:oneIn(2)
  if isDamaged then damage(input, map, map) end
  local kind = ({ "solid", "oneway", "sensor" })[input:integer(1, 5)]
  local choices = { { Ground = "a", All = "b" }, function() return "c", kind end }
  check(run, "loadTiled", isDamaged, map, { layers = choices[input:integer(1, 3)] })
end

local function anyProject(input)
  local cells = {}
  for i = 1, 4 do cells[i] = input:integer(0, 4) end
  return levels.project({ levels.level("A", {
    levels.intGrid(2, cells), levels.entities { levels.entity("Player", input:integer(0, 9), 3) },
    { __type = "Tiles", __identifier = "Props", __gridSize = 8, __cWid = 2, __cHei = 2,
      gridTiles = { { px = { input:integer(-9, 20), 8 }, t = 3 } } },
  }) }, { worldLayout = input:pick { "Free", "LinearVertical" } })
end

local function project(run, input)
  local source, isDamaged = anyProject(input), input:oneIn(2)
  if isDamaged then damage(input, source, source) end
  local choices = { { dirt = "a", Props = "b" }, function() return "c" end }
  check(run, "loadLDtk", isDamaged, source,
    { layers = choices[input:integer(1, 3)], level = input:oneIn(2) and 1 or nil })
end

local LAYERS = levels.tmxTiles("solid", 2, 1, "1,2")
  .. levels.tmxTiles("b", 3, 2, "eJxjZIAAJgaGBkYGhgcgNgsQAwAOzAFp",
    'encoding="base64" compression="zlib"')
  .. [[<objectgroup name="a"><object template="t" x="1"><properties>
    <property name="n" type="int" value="1"/></properties></object></objectgroup>]]
local SPLINTERS = { "", "<", ">", "/", '"', "=", "{", "]", ",", "-", "9", "A", "&#", "\0", "<!--" }

local function file(run, input)
  local files = {
    map = levels.tmx(LAYERS, '<tileset firstgid="1" source="s"/>'), s = levels.TILESET,
    t = '<template><tileset firstgid="1" source="s"/><object gid="2"/></template>',
    json = levels.json(anyMap(input)), ldtk = levels.json(anyProject(input)),
  }
  local name, damages = input:pick { "map", "s", "t", "json", "ldtk" }, input:integer(0, 2)
  for _ = 1, damages do
    local text = files[name]
    local at = (input:byte() * 256 + input:byte()) % (#text + 1)
    files[name] = text:sub(1, at) .. input:pick(SPLINTERS) .. text:sub(at + input:integer(1, 4))
  end
  check(run, name == "ldtk" and "loadLDtk" or "loadTiled", damages > 0,
    #name == 1 and "map" or name, levels.reading(files))
end

local function sprite(_, input)
  local width, rows = input:integer(1, 8), {}
  for y = 0, input:integer(0, 7) do rows[y] = input:byte() end
  local function alphaAt(x, y) return math.floor(rows[y] / 2 ^ x) % 2 end
  local tolerance = input:pick { 0, 0, 0.4, 0.8, 1, 2, 9 }
  local ok, shape = pcall(carom.newSpriteShape, 0, 0, art.image(width, #rows + 1, alphaAt),
    { tolerance = tolerance })
  assert(ok, "a sprite was refused")
  for i = 0, tolerance < 0.5 and width * (#rows + 1) - 1 or -1 do
    local x, y = i % width, math.floor(i / width)
    assert((shape and shape:contains(x + 0.5, y + 0.5) and 1 or 0) == alphaAt(x, y),
      "a sprite's shape is wrong")
  end
end

return { level, project, file, sprite }
