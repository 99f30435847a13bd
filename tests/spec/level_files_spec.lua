-- loadTiled on files written by hand. tests/tiled holds the readers against the real program.
local carom = require "carom"
local json = require "dkjson"
local levels = require "support.levels"
local utils = require "pl.utils"

local reading, tmx, tmxTiles = levels.reading, levels.tmx, levels.tmxTiles

local function load(path, files)
  return (carom.loadTiled(carom.newWorld(), path, reading(files)))
end

local function loadTmx(...) return load("a.tmx", { ["a.tmx"] = tmx(...) }) end

local function describeAll(shapes)
  local list = {}
  for i, shape in ipairs(shapes) do
    local data = shape.data
    list[i] = { shape.kind, shape.layer, data.class, data.properties, shape:getBounds() }
  end
  return list
end

-- The error must blame this file, hold the text, and leave the world as it was.
local function refused(text, files, path)
  local world = carom.newWorld()
  world:add(carom.newCircle(0, 0, 1), "first")
  local before = world:hash()
  local ok, message = pcall(function()
    carom.loadTiled(world, path or next(files), reading(files))
  end)
  assert.is_false(ok)
  assert.matches("^[^:]*level_files_spec.lua:%d+: bad argument #2 'map' to 'loadTiled'", message)
  assert.matches(text, message, 1, true)
  assert.equal(before, world:hash())
end

local AS_XML = tmx(tmxTiles("Ground", 2, 1, "2,0") .. [[
<group name="Items" offsetx="100"><objectgroup name="Things" offsety="10">
 <object id="1" type="rock" x="1" y="2"><polygon points="0,0 8,0 0,6.5"/></object>
 <object id="2" class="ball" x="20" width="10" height="10"><ellipse/><properties>
  <property name="hp" type="int" value="3"/><property name="up" type="bool" value="true"/>
  <property name="to" type="object" value="1"/><property name="say">a &lt; b
(c)</property>
  <property name="loot" type="class"><properties>
   <property name="gold" type="float" value="0.5"/></properties></property>
 </properties></object>
 <object id="3" gid="3" x="40" y="32" width="32" height="32"/>
 <object id="4" width="9" height="9"><text>Hello</text></object>
</objectgroup></group>]])

local AS_JSON = [[{
"type": "map", "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16,
"tilesets": [{ "name": "terrain", "firstgid": 1, "tilewidth": 16, "tileheight": 16, "tiles": [
  { "id": 1, "objectgroup": { "objects": [{ "x": 0, "y": 0,
    "polygon": [{ "x": 0, "y": 16 }, { "x": 16, "y": 0 }, { "x": 16, "y": 16 }] }] } },
  { "id": 2, "type": "ledge",
    "objectgroup": { "objects": [{ "x": 0, "y": 0, "width": 16, "height": 4 }] } }] }],
"layers": [{ "type": "tilelayer", "name": "Ground", "width": 2, "height": 1, "data": [2, 0] },
  { "type": "group", "name": "Items", "offsetx": 100, "layers": [
  { "type": "objectgroup", "name": "Things", "offsety": 10, "objects": [
    { "id": 1, "type": "rock", "x": 1, "y": 2, "width": 0, "height": 0,
      "polygon": [{ "x": 0, "y": 0 }, { "x": 8, "y": 0 }, { "x": 0, "y": 6.5 }] },
    { "id": 2, "class": "ball", "x": 20, "y": 0, "width": 10, "height": 10, "ellipse": true,
      "properties": [{ "name": "hp", "type": "int", "value": 3 },
        { "name": "up", "type": "bool", "value": true },
        { "name": "to", "type": "object", "value": 1 },
        { "name": "say", "type": "string", "value": "a < b\n(c)" },
        { "name": "loot", "type": "class", "value": { "gold": 0.5 } }] },
    { "id": 3, "gid": 3, "x": 40, "y": 32, "width": 32, "height": 32 },
    { "id": 4, "x": 0, "y": 0, "width": 9, "height": 9, "text": { "text": "Hello" } }] }] }] }]]

local AS_LUA = [[
-- A comment (with brackets).
return {
orientation = "orthogonal", tilewidth = 16, tileheight = 16,
tilesets = { { name = "terrain", firstgid = 1, filename = "terrain.tsx" } },
layers = { { type = "tilelayer", name = "Ground", width = 2, height = 1, data = { 2, 0 } },
  { type = "group", name = "Items", offsetx = 100, layers = {
  { type = "objectgroup", name = "Things", offsety = 10, objects = {
    { id = 1, type = "rock", shape = "polygon", x = 1, y = 2,
      polygon = { { x = 0, y = 0 }, { x = 8, y = 0 }, { x = 0, y = 6.5 } } },
    { id = 2, class = "ball", shape = "ellipse", x = 20, y = 0, width = 10, height = 10,
      properties = { hp = 3, up = true, to = { id = 1 }, say = "a < b\n(c)",
        loot = { gold = 0.5 } } },
    { id = 3, shape = "rectangle", gid = 3, x = 40, y = 32, width = 32, height = 32 },
    { id = 4, shape = "text", x = 0, y = 0, width = 9, height = 9 } } } } } } }]]

local SHAPES = {
  { "tilemap", "Ground", "", {}, 0, 0, 32, 16 },
  { "polygon", "Things", "rock", {}, 101, 12, 8, 6.5 },
  { "circle", "Things", "ball",
    { hp = 3, up = true, to = { id = 1 }, say = "a < b\n(c)", loot = { gold = 0.5 } },
    120, 10, 10, 10 },
  { "rectangle", "Things", "ledge", {}, 140, 10, 32, 8 },
}

describe("a Tiled map", function()
  local function check(shapes)
    assert.same(SHAPES, describeAll(shapes))
    assert.same({ false, true }, { shapes[1]:contains(2, 2), shapes[1]:contains(14, 14) })
  end

  for path, text in pairs {
    ["a.tmx"] = AS_XML, ["a.tmj"] = AS_JSON, ["a.json"] = AS_JSON, ["a.lua"] = AS_LUA,
  } do
    it("loads from " .. path .. ", also as Windows saves it", function()
      for _, saved in ipairs { text, "\239\187\191" .. text:gsub("\n", "\r\n") } do
        check(load(path, { [path] = saved, ["terrain.tsx"] = levels.TILESET }))
      end
    end)
  end

  it("loads from its decoded JSON, which is left as it was", function()
    local map = json.decode(AS_JSON)
    check(load(map, {}))
    assert.same(json.decode(AS_JSON), map)
  end)

  it("loads from the disk, or is said to be missing", function()
    local path = os.tmpname()
    assert(utils.writefile(path, AS_XML))
    local shapes = carom.loadTiled(carom.newWorld(), path)
    os.remove(path)
    check(shapes)
    assert.error_matches(function() carom.loadTiled(carom.newWorld(), "no/such.tmx") end,
      "file 'no/such.tmx': it cannot be read: No such file", 1, true)
    assert.error_matches(function() carom.loadTiled(carom.newWorld(), "docs") end,
      "file 'docs': it cannot be read", 1, true)
  end)

  it("is the platformer's, whose every tile of the layer solid collides", function()
    local path, world = "lua/examples/platformer/level.tmx", carom.newWorld()
    carom.loadTiled(world, path)
    local cells = utils.readfile(path):match('<layer[^>]- name="solid".-<data.->(.-)</data>')
    local columns = tonumber(utils.readfile(path):match('<map.- width="(%d+)"'))
    local map, at, count, ledges = nil, 0, 0, 0
    for _, shape in ipairs(world:getShapes("solid")) do
      if shape.kind == "tilemap" then map = shape end
    end
    for value in cells:gmatch("%d+") do
      local x, y = at % columns * 32, math.floor(at / columns) * 32
      at = at + 1
      assert.equal(value ~= "0", map:contains(x + 16, y + 31))
      count = count + (value ~= "0" and 1 or 0)
      if value == "11" then -- of the class oneway
        ledges = ledges + 1
        local probe = carom.newCircle(x + 16, y + 40, 1)
        assert.equal(y - 8, select(2, world:move(probe, x + 16, y - 8, "solid")))
        assert.is_true(select(2, world:move(probe, x + 16, y + 40, "solid")) < y)
      end
    end
    assert.is_true(count > 100 and ledges > 0)
  end)

  it("may have a DOCTYPE, comments, numbered characters and an element for each tile", function()
    local text = tmx([[<!-- a > b --><layer name="solid" width="2" height="1">
      <data><tile/><tile gid="1"/></data></layer>
      <objectgroup name="a"><object name="&#233;&#x20AC;&#x1F600;&#60;&amp;#60;"/></objectgroup>]])
    local shapes = load("a", { a = text:gsub("\n", '\n<!DOCTYPE map SYSTEM "map.dtd">', 1) })
    assert.same({ 0, 1, "é€😀<&#60;" },
      { shapes[1]:getTile(1, 1), shapes[1]:getTile(2, 1), shapes[2].data.name })
  end)

  it("may be infinite, with layers that are still empty", function()
    local shapes = loadTmx [[
      <layer name="sky" width="4" height="4"><data encoding="csv"/></layer>
      <layer name="solid" width="4" height="4"><data encoding="csv">
        <chunk x="-2" y="1" width="2" height="1">1,0</chunk></data></layer>]]
    assert.same({ 1, -32, 16, 32, 16 }, { #shapes, shapes[1]:getBounds() })
  end)

  it("may be JSON from before Tiled 1.2", function()
    local map = json.decode(AS_JSON)
    map.tilesets[1].tiles = { ["1"] = map.tilesets[1].tiles[1] }
    map.tilesets[1].tileproperties = { ["0"] = { collides = "true" } }
    map.layers = { map.layers[1] }
    map.layers[1].data = { 2, 1 }
    local shape = load(map, {})[1]
    assert.same({ "solid", false, true },
      { shape.layer, shape:contains(2, 2), shape:contains(18, 2) })
  end)

  describe("finds, from the file that names each,", function()
    local files = {
      ["art/terrain.tsx"] = levels.TILESET,
      ["art/props.tsj"] = [[{ "type": "tileset", "name": "props", "tilewidth": 9, "tileheight": 9,
        "tiles": [{ "id": 4, "imagewidth": 20, "imageheight": 30, "type": "tree" }] }]],
      ["kit/plank.tx"] = [[<template><tileset firstgid="1" source="../art/terrain.tsx"/>
        <object name="plank" gid="1073741827" width="32" height="16"><properties>
        <property name="a" value="1"/><property name="b" value="1"/></properties></object>
        </template>]],
      ["kit/tree.tj"] = [[{ "type": "template", "object": { "gid": 5 },
        "tileset": { "firstgid": 1, "source": "..\\art\\props.tsj" } }]],
      ["kit/ball.tx"] = [[<template><object type="ball" width="4" height="4"><ellipse/></object>
        </template>]],
      ["game/maps/a.tmx"] = tmx([[<objectgroup name="Things">
        <object template="../../kit/plank.tx" x="5" y="16">
          <properties><property name="b" value="2"/></properties></object>
        <object template="../../kit/tree.tj" y="30"/>
        <object template="../../kit/ball.tx"/>
        <object template="../../kit/ball.tx" class="big" width="8" height="8"/></objectgroup>]],
        '<tileset firstgid="11" source="../../art/./terrain.tsx"/>'),
    }

    it("its tilesets and templates", function()
      assert.same({
        { "rectangle", "Things", "ledge", { a = "1", b = "2" }, 5, 12, 32, 4 },
        { "rectangle", "Things", "tree", {}, 0, 0, 20, 30 },
        { "circle", "Things", "ball", {}, 0, 0, 4, 4 },
        { "circle", "Things", "big", {}, 0, 0, 8, 8 },
      }, describeAll(load("game/maps/a.tmx", files)))
    end)
  end)
end)

local PACKED = {
  [""] = "AQAAAAAAAAACAACAAQAA4AAAAAAEAAAA",
  zlib = "eJxjZIAAJgaGBkYGhgcgNgsQAwAOzAFp",
  gzip = "H4sIAAAAAAACA2NkgAAmBoYGRgaGByA2CxADAKD13ysYAAAA",
}

local function packed(compression, text, name)
  return tmxTiles(name or "solid", 3, 2, text,
    ('encoding="base64" compression="%s"'):format(compression))
end

describe("a layer in Base64", function()
  for compression, text in pairs(PACKED) do
    it("is read when packed with '" .. compression .. "'", function()
      local map = loadTmx(packed(compression, text, "sky") .. packed(compression, text))[2]
      for i, value in ipairs { 1, 0, 0x80000002, 0xE0000001, 0, 4 } do
        assert.equal(value, map:getTile((i - 1) % 3 + 1, math.ceil(i / 3)))
      end
    end)
  end

  it("is never misread if a letter of packed data is wrong", function()
    for _, compression in ipairs { "zlib", "gzip" } do
      local text = PACKED[compression]
      for at = 1, #text do
        local changed = text:sub(1, at - 1) .. "m" .. text:sub(at + 1)
        local ok, result = pcall(loadTmx, packed(compression, changed))
        if ok then
          assert.same({ 0x80000002, 4 }, { result[1]:getTile(3, 1), result[1]:getTile(3, 2) })
        else
          assert.matches("file 'a.tmx', layer 'solid': its data", result, 1, true)
        end
      end
    end
  end)

  it("is refused if it unpacks past its size, or is damaged", function()
    local zeros = "eNrtwTEBAAAAwqD1T20KP6" .. ("A"):rep(516)
      .. "DgbxraAAE=" -- 400,000 of them
    local function refusedAs(cause, ...) refused(cause, { a = tmx(packed(...)) }) end
    refusedAs("file 'a', layer 'solid': its data is damaged, or unpacks to more than the 24 bytes",
      "zlib", zeros)
    refusedAs("is far too long for 6 cells", "zlib", zeros:rep(9))
    refusedAs("is damaged", "zlib", PACKED.zlib:sub(1, 16))
    refusedAs("is damaged", "gzip", PACKED.zlib)
    refusedAs("it is not Base64", "", "not Base64 at all!")
    refusedAs("has 4 bytes, but 6 cells take 24", "", "AQAAAA==")
    refusedAs("packed with 'zstd', which is not read. In Tiled, set", "zstd", "AQAAAA==")
  end)
end)

describe("loadTiled names the file and the cause of", function()
  local function withTileset(text)
    return { ["m/a.tmx"] = tmx("", '<tileset firstgid="1" source="t.tsx"/>'), ["m/t.tsx"] = text },
      "m/a.tmx"
  end
  local function withTemplate(text)
    return { a = tmx('<objectgroup><object template="t.tx"/></objectgroup>'), ["t.tx"] = text }, "a"
  end

  it("a missing one", function()
    refused("file 'a.tmx': it cannot be read: there is no such file", {}, "a.tmx")
    refused("file 'm/t.tsx': it cannot be read", withTileset(nil))
    refused("file 't.tx': it cannot be read", withTemplate(nil))
  end)

  it("a broken one", function()
    refused("file 'a': it is empty", { a = " \n" })
    refused("file 'a': it is not XML or JSON", { a = "\137PNG" })
    refused("file 'a': it is in UTF-16", { a = "\255\254<\0" })
    refused("file 'a': it is not valid XML: unclosed map", { a = AS_XML:gsub("</map>", "") })
    refused("it is not valid XML: a comment is not closed", { a = tmx "<!-- a >" })
    refused("it is not valid JSON: no valid JSON value at line 2", { a = '{\n"a": ?}' })
    refused("it is not valid JSON: there is more after its end", { a = AS_JSON .. "}" })
    refused("file 'a.lua': it is not valid Lua: line 2", { ["a.lua"] = "return {\n=}" })
    refused("file 'a': it is a 'tileset', where a map is expected", { a = levels.TILESET })
    refused("For LDtk, call loadLDtk", { a = levels.json(levels.project {}) })
    refused("file 'a', layer 'G': its CSV has 'x'", { a = tmx(tmxTiles("G", 2, 1, "1,x")) })
    refused("its CSV lacks a comma", { a = tmx(tmxTiles("G", 2, 1, "1 1")) })
    refused("file 'a', layer 'G', object 3: x: number within 1e15 expected, got '1,5'",
      { a = tmx '<objectgroup name="G"><object id="3" x="1,5"/></objectgroup>' })
    refused("file 'm/t.tsx': tilewidth: number", withTileset "<tileset/>")
    refused("file 'm/t.tsx', tile 2 of 'T': the size of its picture is not given", withTileset
      '<tileset name="T" tilewidth="9"><tile id="2"><image source="a.png"/></tile></tileset>')
  end)

  it("one that is cut anywhere", function()
    for path, text in pairs { ["a.tmx"] = AS_XML, ["a.tmj"] = AS_JSON, ["a.lua"] = AS_LUA } do
      for length = 0, #text - 2, 23 do
        refused("file '" .. path .. "': it", { [path] = text:sub(1, length) })
      end
    end
  end)

  it("a tileset or template that refers to itself", function()
    refused("file 'm/t.tsx': the tileset refers to itself", withTileset '<tileset source="t.tsx"/>')
    refused("file 'm/a.tmx': it is a 'map', where a tileset is expected",
      { ["m/a.tmx"] = tmx("", '<tileset firstgid="1" source="a.tmx"/>') })
    refused("file 't.tx': the template refers to itself",
      withTemplate '<template><object template="t.tx"/></template>')
    refused("file 't.tx': it is a 'template', where a tileset is expected",
      withTemplate '<template><tileset firstgid="1" source="t.tx"/><object gid="1"/></template>')
  end)

  it("XML that declares entities, or would take its parser very long", function()
    refused("file 'a': it declares XML entities",
      { a = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><map name="&b;"/>' })
    refused("it ends inside a tag", { a = ("<a"):rep(1e5) })
    refused("a tag is far too long", { a = "<map " .. ("a"):rep(1e6) .. "/>" })
  end)

  it("deep nesting", function()
    refused("file 'a': its elements are nested too deeply",
      { a = tmx(("<group>"):rep(1e4) .. ("</group>"):rep(1e4)) })
    refused("groups are over 100 deep", { a = tmx(("<group>"):rep(101) .. ("</group>"):rep(101)) })
    refused("it is not valid JSON: it is nested too deeply", { a = '{"a":' .. ("["):rep(1e6) })
    refused("it is nested too deeply", { ["a.lua"] = "return " .. ("{"):rep(1e4) })
  end)

  it("Lua that is more than a table, and runs none of it", function()
    local function refusedLua(cause, text) refused("'a.lua': " .. cause, { ["a.lua"] = text }) end
    refusedLua("it is not a Lua export", "while true do end")
    refusedLua("it has code at line 2", "return {\n(function() while true do end end)() }")
    refusedLua("it has code at line 1", 'return ("x"):rep(1e12)')
    refusedLua("it is not valid Lua", 'return os.exit "3"')
    refusedLua("it is not valid Lua", "return {} while true do end")
    refusedLua("it returns nil", "return _G")
    refusedLua("it is compiled Lua", string.dump(function() return {} end))
  end)
end)

describe("an error in the option read", function()
  it("reaches the game as it is", function()
    local failure = {}
    local options = { read = function() error(failure) end }
    assert.equal(failure, select(2, pcall(carom.loadTiled, carom.newWorld(), "a.tmx", options)))
  end)
end)
