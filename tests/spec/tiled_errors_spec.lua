local art = require "support.art"
local carom = require "carom"

local box, objects, tiles = art.box, art.objects, art.tiles

-- The error must blame this file, hold the text, and leave the world as it was.
local function refused(text, map, options)
  local world = carom.newWorld()
  local first = world:add(carom.newCircle(0, 0, 1), "first")
  local ok, message = pcall(function() carom.loadTiled(world, map, options) end)
  assert.is_false(ok)
  assert.matches("^[^:]*tiled_errors_spec.lua:%d+: bad argument #%d '%a+' to 'loadTiled'",
    message)
  assert.matches(text, message, 1, true)
  assert.same({ first }, (world:getShapes()))
end

-- A map whose last layer is this one, after one that is sound.
local function after(layer, fields)
  return art.map({ objects("Sound", { box(0, 0, 1, 1) }), layer }, fields)
end

local function withObject(object) return after(objects("Things", { object })) end

describe("loadTiled refuses", function()
  it("what is not a map", function()
    refused("path or table expected, got number", 5)
    refused("it has no 'layers', so it is not a map", art.tileset())
    refused("orientation: one of 'hexagonal', 'isometric',", art.map({}, { orientation = "round" }))
    refused("tilewidth: number above 0 expected, got 0", art.map({}, { tilewidth = 0 }))
    refused("layers[1]: table expected, got 5", art.map { 5 })
  end)

  it("options that it does not know or cannot use", function()
    local map = withObject(box(0, 0, 1, 1, { id = 4 }))
    refused("#3 'options' to 'loadTiled' (there is no option 'Ground';", map, { Ground = "solid" })
    refused("layers: table or function expected, got string", map, { layers = "Things" })
    refused("got [1] = 'Things'", map, { layers = { "Things" } })
    refused("got ['Things'] = boolean", map, { layers = { Things = true } })
    refused("x: number within 1e15 expected, got nan", map, { x = 0 / 0 })
    refused("layer 'Things', object 4: 'layers' must return a layer name or nil, got boolean", map,
      { layers = function(item) return item.id == 4 end })
    refused("must be 'solid', 'oneway', 'sensor' or nil, got 'one-way'", map,
      { layers = function() return "a", "one-way" end })
  end)

  it("a layer that the map lacks, and lists those that it has", function()
    refused("the map has no layer 'ground'; it has 'Sound', 'Ground'",
      after(tiles("Ground", 1, { 1 })), { layers = { ground = "solid" } })
  end)

  it("an object that is wrong, by name", function()
    refused("layer 'Things', object 7 'door': x: number within 1e15 expected, got nan",
      withObject(box(0 / 0, 0, 1, 1, { id = 7, name = "door" })))
    refused("object 7: shape: one of", withObject(box(0, 0, 1, 1, { id = 7, shape = "blob" })))
    refused("gid: tile value expected, got -1", withObject(box(0, 0, 1, 1, { gid = -1 })))
    local points = {}
    for i = 1, 20004 do points[i] = i % 7 + i end
    refused("object 2: too many vertices; the limit is 10000",
      withObject(art.outline("polygon", points, { id = 2 })))
  end)

  it("a tile that is wrong, by name", function()
    local broken = art.tileset { tiles = { art.tile(2, { box(0, "low", 4, 4) }) } }
    refused("layer 'Ground', tile 2 of 'terrain': y: number within 1e15 expected, got 'low'",
      after(tiles("Ground", 1, { 3 }), { tilesets = { broken } }))
    refused("layer 'Ground': the tile value 3 is in none of the map's tilesets",
      after(tiles("Ground", 1, { 3 }), { tilesets = {} }))
  end)

  it("cells that are wrong, by place", function()
    refused("layer 'Ground': at x 0, y 1: tile value expected, got 1.5",
      after(tiles("Ground", 2, { 0, 0, 1.5, 0 })))
    refused("its data has 3 tiles, but 3 x 2 are 6",
      after(tiles("G", 3, { 0, 0, 0 }, { height = 2 })))
    refused("as STI leaves it", after(tiles("Ground", 1, { { { gid = 1 } } })))
  end)

  it("an external tileset that it cannot get", function()
    local external = { tilesets = { { name = "art", firstgid = 1, filename = "art.tsx" } } }
    local map = after(tiles("Ground", 1, { 1 }), external)
    refused("file 'art.tsx': it cannot be read", map)
    refused("must return the Lua export of the tileset 'art', and gave nil", map,
      { tileset = function() end })
  end)

  it("a layer past the limit, before it unpacks any", function()
    local function huge(side, fields)
      return art.map({
        tiles("Packed", 1, { 0 }, { data = "AQAAAA==" }),
        tiles("Huge", side, {}, { height = side, data = "" }),
      }, fields)
    end
    refused("layer 'Huge': it has 67125249 cells; the limit is 67108864", huge(8193))
    refused("the limit is 4194304 on a map that is isometric",
      huge(2049, { orientation = "isometric" }))
    refused("it has 1.844674407371e+19 cells", huge(4294967296))
  end)

  it("a group that holds itself", function()
    local group = { type = "group", name = "Loop", layers = {} }
    group.layers[1] = group
    refused("layer 'Loop': the group is in the map twice", after(group))
  end)

  it("more layers than a world holds, and takes out what it had added", function()
    local layers = {}
    for i = 1, 256 do layers[i] = objects("layer " .. i, { box(0, 0, 1, 1) }) end
    refused("256", art.map(layers))
  end)
end)

describe("an error in a function that loadTiled calls", function()
  it("reaches the game as it is, and nothing is added", function()
    for _, failure in ipairs { "mine", {} } do
      local world = carom.newWorld()
      local _, caught = pcall(carom.loadTiled, world, withObject(box(0, 0, 1, 1)), {
        layers = function(item) return item.layer == "Sound" and "a" or error(failure, 0) end,
      })
      assert.equal(failure, caught)
      assert.equal(0, world:count())
    end
  end)
end)
