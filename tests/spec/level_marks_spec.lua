-- What a level's author marked is honoured.
local art = require "support.art"
local carom = require "carom"

local box, objects, tile, tiles = art.box, art.objects, art.tile, art.tiles

local FLIP_X, FLIP_Y = 2 ^ 31, 2 ^ 30
local SLOPE = tile(1, { art.outline("polygon", { 0, 16, 16, 0, 16, 16 }) })

local function load(layers, entries, options, fields)
  local tileset = art.tileset { tiles = entries or {}, tilecount = 8 }
  for key, value in pairs(fields or {}) do tileset[key] = value end
  local world = carom.newWorld()
  return world, carom.loadTiled(world, art.map(layers, { tilesets = { tileset } }), options)
end

-- A letter for each cell of the first row: a Block, a Ledge, a sensor (~) or nothing.
local function row(world, columns)
  local letters = {}
  for column = 1, columns do
    local x = 16 * column - 4
    local _, down = world:move(carom.newRectangle(x, -30, 2, 2), x, 50)
    local _, up = world:move(carom.newRectangle(x, 50, 2, 2), x, -30)
    letters[column] = down < 50 and (up > -30 and "B" or "L")
      or world:queryPoint(x, 14)[1] and "~" or "."
  end
  return table.concat(letters)
end

local function summary(shapes)
  local words = {}
  for i, shape in ipairs(shapes) do words[i] = shape.layer .. (shape.sensor and "~" or "") end
  return table.concat(words, " ")
end

describe("a level's marks", function()
  it("make blocks, slopes and ledges of a layer named solid, with or without a table", function()
    for _, options in ipairs { {}, { layers = { solid = "solid" } } } do
      local world, shapes = load({ tiles("scenery", 4, { 1, 1, 1, 1 }),
        tiles("solid", 4, { 1, 2, 3, 0 }) }, { SLOPE, { id = 2, type = "oneway" } }, options)
      assert.same({ "BBL.", "solid" }, { row(world, 4), summary(shapes) })
    end
  end)

  it("make blocks of the plain tiles of a layer with such a property or class", function()
    for _, fields in ipairs {
      { properties = { collidable = true } }, { properties = { Collides = "TRUE" } },
      { properties = { COLLISION = true } }, { properties = { solid = "true" } },
      { class = "Solid" },
    } do
      local world, shapes = load { tiles("Ground", 2, { 1, 0 }, fields) }
      assert.same({ "B.", "solid" }, { row(world, 2), summary(shapes) })
    end
  end)

  it("are read from a layer's name", function()
    for name, expected in pairs {
      Solids = "B", ["collision 2"] = "B", Collisions = "B", wallCollision = "B",
      tile_collision = "B", ["No collision"] = ".", non_solid = ".", NoCollision = ".",
      Consolidated = ".", Ground = ".", OneWay = "L", ["one-way platforms"] = "L", Sensors = "~",
    } do
      local world = load { tiles(name, 2, { 1, 0 }), tiles("solid", 2, { 0, 1 }) }
      assert.equal(expected .. "B", row(world, 2), name)
    end
  end)

  it("give a block, a slope and no flower, with or without a table", function()
    for _, options in ipairs { {}, { layers = { Ground = "solid" } } } do
      local world, shapes = load({ tiles("Ground", 3, { 1, 2, 3 }) },
        { { id = 0, properties = { collides = true } }, SLOPE }, options)
      assert.same({ "BB.", "solid" }, { row(world, 3), summary(shapes) })
      assert.same({ true, false }, { shapes[1]:contains(2, 2), shapes[1]:contains(18, 2) })
    end
  end)

  it("leave that flower solid in a marked layer, or if other tiles are only one-way", function()
    local entries = { { id = 0, properties = { collides = true } } }
    assert.equal("BB", row(load({ tiles("Solids", 2, { 1, 3 }) }, entries), 2))
    assert.equal("LB", row(load({ tiles("Ground", 2, { 1, 3 }) },
      { { id = 0, properties = { one_way = true } } }, { layers = { Ground = "a" } }), 2))
  end)

  it("make sensors of pictures, points and what is not collidable", function()
    local picture, point = box(0, 16, 16, 16, { gid = 1 }), box(5, 5, 0, 0, { shape = "point" })
    local _, shapes = load {
      objects("Decor", { picture, box(0, 0, 9, 9) }, { properties = { collidable = false } }),
      objects("Things", { point, picture, box(0, 0, 9, 9), box(0, 0, 9, 9, { type = "Sensor" }),
        box(0, 0, 9, 9, { class = "solid" }), box(0, 16, 16, 16, { gid = 1, type = "solid" }) }),
    }
    assert.equal("Decor~ Decor~ Things~ Things~ Things Things~ solid solid", summary(shapes))
  end)

  describe("on the shapes of one tile", function()
    local entries = {
      tile(0, { box(0, 0, 8, 16), box(8, 0, 8, 16, { properties = { sensor = true } }) }),
      tile(1, { box(0, 0, 8, 16), box(10, 0, 6, 16, { type = "OneWay" }) }),
    }

    it("send a sensor to a map of its own", function()
      local world, shapes = load({ tiles("Ground", 1, { 1 }) }, entries)
      assert.same({ "~", "Ground sensor~" }, { row(world, 1), summary(shapes) })
      assert.same({ true, false, false, true }, { shapes[1]:contains(4, 4),
        shapes[1]:contains(12, 4), shapes[2]:contains(4, 4), shapes[2]:contains(12, 4) })
    end)

    it("give a tile object a second shape", function()
      local _, shapes = load({ objects("Traps", { box(0, 16, 16, 16, { gid = 1 }) }) }, entries)
      assert.equal("Traps Traps~", summary(shapes))
      assert.same({ 8, 0, 8, 16 }, { shapes[2]:getBounds() })
    end)

    it("make one of them a ledge, which faces up however the tile is flipped", function()
      assert.equal("LBL", row(load({ tiles("G", 3, { 2, 2 + FLIP_X, 2 + FLIP_Y }) }, entries), 3))
      local turned = box(16, 0, 16, 16, { gid = 2 + FLIP_X, rotation = 180 })
      assert.equal("L", row(load({ objects("G", { turned }) }, entries), 1))
    end)
  end)

  it("count by the nearest", function()
    local entries = {
      { id = 1, properties = { collides = false } }, { id = 2, type = "solid" },
      { id = 3, properties = { oneway = false } }, { id = 4, properties = { sensor = "true" } },
    }
    local function group(layer, properties)
      return { type = "group", name = "All", properties = properties, layers = { layer } }
    end
    local layer = tiles("Tiles", 5, { 1, 2, 3, 4, 5 })
    assert.equal("L.BB~", row(load({ group(layer, { ["One Way"] = true }) }, entries), 5))
    assert.equal("B.BB~", row(load({ group(layer, { solid = true }) }, entries), 5))
    layer.properties = { solid = false }
    assert.equal("..B.~", row(load({ group(layer, { solid = true }) }, entries), 5))
  end)

  it("give way to a function, which sees the layer's properties", function()
    local entries = { { id = 0, properties = { solid = false } }, { id = 1, type = "oneway" },
      { id = 2, type = "oneway" }, { id = 3, type = "solid" }, { id = 4, type = "solid" } }
    local layer = tiles("Tiles", 5, { 1, 2, 3, 4, 5 }, { properties = { to = "mine" } })
    local world, shapes = load({ layer }, entries, { layers = function(item)
      if item.id == 4 then return nil end
      return item.layerProperties.to, ({ [2] = "solid", [3] = "sensor" })[item.id]
    end })
    assert.same({ "BLB~.", "mine mine~" }, { row(world, 5), summary(shapes) })
  end)
end)

describe("a level", function()
  it("that gives no shape is refused, with its layers and the cure", function()
    assert.error_matches(function() load { tiles("Ground", 1, { 1 }), objects("Notes", {}) } end,
      "it gives no shape. Its layers are 'Ground', 'Notes'. To make one solid, name it 'solid'",
      1, true)
  end)

  describe("in a world with rules", function()
    local map = art.map {
      tiles("Ground", 1, { 2 }), objects("start", { box(1, 1, 0, 0) }), objects("keys", {}),
    }

    it("is refused if no rule meets its solid shapes", function()
      local world = carom.newWorld { player = { solid = "slide", start = "cross" } }
      assert.error_matches(function() carom.loadTiled(world, map) end,
        "no rule of the world meets its solid shapes, whose layers are 'Ground'", 1, true)
      assert.equal(0, world:count())
      assert.has_error(function() world:count("Ground") end)
    end)

    it("makes its layers known, even those that it leaves empty", function()
      local world = carom.newWorld { player = { Ground = "slide" } }
      carom.loadTiled(world, map)
      assert.same({ 1, 0 }, { world:count("start"), world:count("keys") })
    end)
  end)
end)

describe("setTile on a loaded map", function()
  local entries = {
    SLOPE, { id = 2, type = "oneway" }, { id = 3, properties = { solid = false } },
    tile(4, { box(0, 0, 16, 4, { type = "oneway" }) }),
  }

  it("takes any tile of the tilesets, with its own shape", function()
    local world, shapes = load({ tiles("solid", 6, { 1, 0, 0, 0, 0, 0 }) }, entries)
    local map = shapes[1]
    for column, value in ipairs { 2, 2 + FLIP_X, 3, 4, 5 + FLIP_Y, 7 } do
      map:setTile(column, 1, value)
    end
    assert.equal("BBL.LB", row(world, 6))
    assert.same({ false, true, true, false },
      { map:contains(2, 8), map:contains(14, 8), map:contains(18, 8), map:contains(30, 8) })
  end)

  it("leaves scenery as scenery, and makes a block of what is no tile", function()
    local world, shapes = load({ tiles("Ground", 3, { 2, 0, 0 }) }, entries)
    shapes[1]:setTile(2, 1, 7)
    shapes[1]:setTile(3, 1, "wall")
    assert.equal("B.B", row(world, 3))
  end)

  it("flips a large tile as Tiled does", function()
    local _, shapes = load({ tiles("solid", 1, { 1 }) }, { tile(1, { box(0, 0, 8, 8) }) }, nil,
      { tilewidth = 48, tileheight = 32 })
    shapes[1]:setTile(1, 1, 2 + FLIP_X)
    assert.same({ true, false }, { shapes[1]:contains(44, -12), shapes[1]:contains(12, -12) })
  end)

  it("does not stop a map from loading whose tileset has more shapes than fit", function()
    local many, points = {}, {}
    for i = 1, 300 do points[2 * i - 1], points[2 * i] = i / 20, i % 2 end
    for id = 0, 4199 do many[id + 1] = tile(id, { box(0, 0, 16, 1 + id % 9) }) end
    many[1] = tile(0, { art.outline("polyline", points) })
    local _, shapes = load({ tiles("solid", 1, { 4200 }) }, many)
    assert.same({ true, false }, { shapes[1]:contains(8, 5.5), shapes[1]:contains(8, 6.5) })
  end)
end)
