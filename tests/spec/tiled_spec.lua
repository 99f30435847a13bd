-- loadTiled on exports written by hand. tests/tiled holds it against the real program.
local art = require "support.art"
local carom = require "carom"
local near = require "support.near"
local newRandom = require "support.random"
local tablex = require "pl.tablex"

local box, outline, objects, tiles = art.box, art.outline, art.objects, art.tiles

local FLIP_X, FLIP_Y, DIAGONAL = 2 ^ 31, 2 ^ 30, 2 ^ 29
local GROUND = { layers = { Ground = "solid" } }

local function load(map, options) return carom.loadTiled(carom.newWorld(), map, options) end

local function loadObject(object, fields, options)
  return load(art.map({ objects("Things", { object }) }, fields), options)[1]
end

local function loadTile(value, fields)
  return load(art.map({ tiles("Ground", 1, { value }) }, fields), GROUND)[1]
end

local function expect(kind, bounds, shape)
  assert.equal(kind, shape.kind)
  near(bounds, { shape:getBounds() }, 1e-12, "the bounds")
end

-- Whether a shape holds each of the points x1, y1, x2, y2, ...
local function holds(shape, ...)
  local points, answers = { ... }, {}
  for i = 2, #points, 2 do answers[i / 2] = shape:contains(points[i - 1], points[i]) end
  return answers
end

local function layersOf(shapes) return tablex.imap(function(s) return s.layer end, shapes) end

-- Where a small box that is sent from `fromY` to `toY` stops.
local function stopsAt(shape, x, fromY, toY)
  local mover = carom.newRectangle(x, fromY, 2, 2)
  return (select(2, shape.world:move(mover, x, toY, { [shape.layer] = "touch" })))
end

describe("loadTiled", function()
  local function level()
    return art.map {
      tiles("Ground", 4, { 1, 2, 3, 0 }, { visible = false }),
      { type = "imagelayer", name = "Sky" },
      { type = "group", name = "Items", offsetx = 100, offsety = 10, layers = {
        objects("Coins", { box(1, 2, 3, 4), box(0, 0, 9, 9, { shape = "text" }) },
          { offsetx = 20 }),
        objects("Notes", { box(0, 0, 0, 0) }),
      } },
    }
  end

  it("loads every object and every tile with a shape, into layers named as in Tiled", function()
    local world = carom.newWorld()
    local shapes, n = carom.loadTiled(world, level())
    assert.equal(3, n)
    assert.same(shapes, (world:getShapes()))
    assert.same({ "Ground", "Coins", "Notes" }, layersOf(shapes))
    assert.same({ false, true, false, true, false },
      holds(shapes[1], 8, 8, 30, 14, 18, 2, 40, 2, 40, 8))
    expect("rectangle", { 121, 12, 3, 4 }, shapes[2])
  end)

  it("loads only the layers of a table, where a tile with no shape is solid", function()
    local shapes = load(level(), { layers = { Ground = "solid", Coins = "coin", Sky = "sky" } })
    assert.same({ "solid", "coin" }, layersOf(shapes))
    assert.same({ true, true, false, false }, holds(shapes[1], 8, 8, 30, 14, 18, 2, 56, 8))
  end)

  it("takes a group's name for the layers in it", function()
    assert.same({ "a", "b" }, layersOf(load(level(), { layers = { Items = "a", Notes = "b" } })))
    assert.same({ "a" }, layersOf(load(level(), { layers = { Items = "a", Notes = false } })))
  end)

  it("puts the origin at x, y", function()
    local shapes = load(level(), { x = -7, y = 1000 })
    assert.same({ -7, 1000, 114, 1012 }, { shapes[1].x, shapes[1].y, shapes[2].x, shapes[2].y })
  end)

  it("leaves the export as it was, whatever the game does to its items", function()
    local object = box(0, 0, 1, 1, { properties = {} })
    local map = art.map { tiles("A", 1, { 3 }), objects("B", { object }) }
    local before = tablex.deepcopy(map)
    load(map, { layers = function(item)
      item.properties.taken = true
      return "all"
    end })
    assert.same(before, map)
  end)

  describe("with a function", function()
    it("asks once about each object, and about each tile however it is flipped", function()
      local items = {}
      local shapes = load(art.map {
        tiles("Ground", 4, { 3, 1, 3 + FLIP_X, 0 }),
        objects("Things", {
          box(0, 0, 5, 5, { id = 7, name = "door", class = "exit", properties = { to = 2 } }),
          box(0, 0, 5, 5, { id = 8, type = "", gid = 3, properties = { hp = 1 } }),
          box(0, 0, 5, 5, { id = 9, type = "rock", gid = 1 }),
        }),
      }, { layers = function(item)
        items[#items + 1] = item
        return item.id == 7 and "exit"
      end })
      local function item(layer, name, class, id, properties, hasShape)
        return { layer = layer, name = name, class = class, id = id, properties = properties,
          hasShape = hasShape, layerProperties = {} }
      end
      assert.same({
        item("Ground", "terrain", "ledge", 2, { wood = true }, true),
        item("Ground", "terrain", "", 0, {}, false),
        item("Things", "door", "exit", 7, { to = 2 }, true),
        item("Things", "", "ledge", 8, { wood = true, hp = 1 }, true),
        item("Things", "", "rock", 9, {}, false),
      }, items)
      assert.equal(1, #shapes)
      assert.equal(items[3], shapes[1].data)
    end)

    it("makes a map for each layer that it names", function()
      local maps = load(art.map { tiles("Ground", 3, { 1, 2, 3 }) }, { layers = function(item)
        return item.id == 1 and "spikes" or "solid", item.id == 2 and "solid" or nil
      end })
      assert.same({ "solid", "spikes" }, layersOf(maps))
      assert.same({ true, false, true }, holds(maps[1], 8, 8, 30, 14, 40, 14))
      assert.same({ false, true, false }, holds(maps[2], 8, 8, 30, 14, 40, 2))
    end)

    local ONE_WAY = { layers = function() return "ledge", "oneway" end }

    it("makes one-way tiles, which stop from above even when they are flipped", function()
      local map = load(art.map { tiles("Ground", 3, { 1, 2, 3 + FLIP_Y }) }, ONE_WAY)[1]
      for x, top in pairs { [4] = 0, [22] = 8, [40] = 12 } do
        near(top - 2, stopsAt(map, x, -30, 50), 1e-9)
        assert.equal(-30, stopsAt(map, x, 50, -30))
      end
    end)

    it("makes one-way objects, which stop from above even when they are turned", function()
      for _, rotation in ipairs { 0, 90, 180 } do
        local shape = loadObject(box(0, 0, 10, 10, { rotation = rotation }), nil, ONE_WAY)
        local left, top = shape:getBounds()
        near(top - 2, stopsAt(shape, left + 4, -30, 50), 1e-9)
        assert.equal(-30, stopsAt(shape, left + 4, 50, -30))
      end
    end)
  end)

  describe("makes of an object", function()
    it("a rectangle that turns about its corner", function()
      local shape = loadObject(box(10, 20, 30, 4, { rotation = 90 }))
      assert.same({ "rectangle", 10, 20, math.pi / 2 },
        { shape.kind, shape.x, shape.y, shape.angle })
      assert.same({ 6, 20, 4, 30 }, { shape:getBounds() })
    end)

    it("a circle, or a polygon within a tenth of a pixel of an ellipse", function()
      expect("circle", { 2, 20, 8, 8 },
        loadObject(box(10, 20, 8, 8, { shape = "ellipse", rotation = 90 })))
      local oval = loadObject(box(0, 0, 200, 60, { shape = "ellipse" }))
      expect("polygon", { 0, 0, 200, 60 }, oval)
      assert.same({ 100, 30 }, { oval:getPosition() })
      for angle = 0, 6.3, 0.01 do
        local point = carom.newCircle(100 + 100 * math.cos(angle), 30 + 30 * math.sin(angle), 0)
        near(0, point:distance(oval), 0.1)
      end
    end)

    it("a capsule", function()
      expect("capsule", { 5, 5, 10, 40 }, loadObject(box(5, 5, 10, 40, { shape = "capsule" })))
      expect("capsule", { -35, 5, 40, 10 },
        loadObject(box(5, 5, 10, 40, { shape = "capsule", rotation = 90 })))
    end)

    it("a point, if it is one or has no size", function()
      for _, object in ipairs {
        box(3, 4, 0, 0, { shape = "point" }), box(3, 4, 0, 0),
        box(3, 4, 0, 0, { shape = "ellipse" }),
        outline("polyline", { 3, 4, 3, 4 }), outline("polygon", { 3, 4 }),
        outline("polygon", {}, { x = 3, y = 4 }),
      } do
        expect("circle", { 3, 4, 0, 0 }, loadObject(object))
      end
    end)

    it("a chain, if it is a polyline or has no area", function()
      expect("chain", { 0, 0, 9, 5 }, loadObject(outline("polyline", { 0, 0, 9, 0, 9, 5 })))
      expect("chain", { 0, 0, 8, 4 }, loadObject(outline("polygon", { 0, 0, 4, 2, 8, 4 })))
      expect("chain", { 0, 0, 8, 4 }, loadObject(outline("polygon", { 0, 0, 8, 4 })))
      expect("chain", { 0, 0, 8, 0 }, loadObject(box(0, 0, 8, 0, { shape = "ellipse" })))
    end)

    it("the stretched shape of its tile, or its whole picture", function()
      expect("rectangle", { 10, 36, 32, 16 }, loadObject(box(10, 100, 32, 64, { gid = 3 })))
      expect("rectangle", { 10, 84, 32, 16 },
        loadObject(box(10, 100, 32, 64, { gid = 3 + FLIP_Y })))
      expect("rectangle", { 10, 84, 16, 16 }, loadObject(box(10, 100, 0, 0, { gid = 1 })))
      local whole = loadObject(box(10, 100, 32, 64, { gid = 3 }), nil,
        { layers = function() return "a", "solid" end })
      expect("rectangle", { 10, 36, 32, 64 }, whole)
      assert.same({ 10, 100 }, { whole:getPosition() })
    end)
  end)

  describe("fills an outline that crosses itself", function()
    it("as Tiled does", function()
      local bow = loadObject(outline("polygon", { 0, 0, 10, 10, 10, 0, 0, 10 }))
      expect("compound", { 0, 0, 10, 10 }, bow)
      assert.same({ true, true, false, false }, holds(bow, 1, 5, 9, 5, 5, 1, 5, 9))
    end)

    it("and leaves open the room inside a wall whose ends overlap", function()
      local wall = loadObject(outline("polygon", {
        0, 0, 100, 0, 100, 100, 2, 100, 2, -5, 8, -5, 8, 90, 90, 90, 90, 10, 0, 10,
      }))
      assert.same({ false, true, true, true, true },
        holds(wall, 50, 50, 50, 5, 95, 50, 50, 95, 5, 50))
    end)

    it("however it was scribbled", function()
      local random = newRandom(5)
      for round = 1, 150 do
        local points = {}
        for i = 1, 2 * random:integer(4, 12) do
          points[i] = round % 2 == 0 and random:integer(0, 6) or random:between(0, 6)
        end
        local shape = loadObject(outline("polygon", points))
        for _ = 1, 60 do
          local x, y, inside = random:between(0, 6), random:between(0, 6), false
          local ax, ay = points[#points - 1], points[#points]
          for i = 2, #points, 2 do
            local bx, by = points[i - 1], points[i]
            if (ay > y) ~= (by > y) and x < ax + (bx - ax) * (y - ay) / (by - ay) then
              inside = not inside
            end
            ax, ay = bx, by
          end
          assert(shape:contains(x, y) == inside, table.concat(points, ", "))
        end
      end
    end)

    it("or keeps just its line if it is too tangled", function()
      local random, points = newRandom(1), {}
      for i = 1, 600 do points[i] = random:between(0, 100) end
      assert.equal("chain", loadObject(outline("polygon", points)).kind)
    end)
  end)

  describe("makes of a tile layer", function()
    it("one tile map that holds Tiled's values", function()
      local layer = tiles("Ground", 2, { 1, 0, 2 + FLIP_X, 4 }, { id = 3 })
      local shapes = load(art.map { layer }, GROUND)
      local map = shapes[1]
      assert.same({ 1, "tilemap", 2 + FLIP_X }, { #shapes, map.kind, map:getTile(1, 2) })
      assert.same({ "Ground", 3 }, { map.data.name, map.data.id })
      assert.same({ true, false }, holds(map, 2, 24, 14, 24))
      map:setTile(2, 1, 1)
      assert.is_true(map:contains(24, 8))
    end)

    it("an empty map only if the layer is asked for by name", function()
      local map = art.map { tiles("Ground", 2, { 0, 0 }) }
      assert.error_matches(function() load(map) end, "it gives no shape")
      assert.equal(1, #load(map, GROUND))
    end)

    it("tiles that stand on the bottom-left of their cell, with the tileset's offset", function()
      local large = { tilesets = {
        art.tileset { tilewidth = 48, tileheight = 24, tileoffset = { x = 2, y = 3 } },
      } }
      assert.same({ true, true, false, false },
        holds(loadTile(1, large), 2.5, -4.5, 49.5, 18.5, 1.5, 0, 20, -5.5))
      assert.same({ true, true, false },
        holds(loadTile(1 + DIAGONAL, large), 2.5, -28.5, 25.5, 18.5, 26.5, 0))
    end)

    it("tiles that are drawn at the size of the grid", function()
      local function fitted(fillmode)
        return loadTile(1, { tilesets = { art.tileset {
          tilewidth = 64, tileheight = 32, tilerendersize = "grid", fillmode = fillmode,
        } } })
      end
      assert.same({ true, true, false }, holds(fitted "stretch", 1, 1, 15, 15, 17, 8))
      assert.same({ false, true, true, false },
        holds(fitted "preserve-aspect-fit", 8, 3, 1, 5, 15, 11, 8, 13))
    end)

    it("no shape of the points on a tile", function()
      local marked = art.tileset { tiles = { art.tile(0, { box(8, 8, 0, 0) }) } }
      local map = art.map({ tiles("Ground", 1, { 1 }) }, { tilesets = { marked } })
      assert.error_matches(function() load(map) end, "it gives no shape")
    end)

    it("one map of chunks that lie close, and more of those that lie far apart", function()
      local function infinite(...)
        local chunks = {}
        for i, x in ipairs { ... } do
          chunks[i] = { x = x, y = -x, width = 2, height = 2, data = { 1, 0, 0, 1 } }
        end
        return load(art.map { { type = "tilelayer", name = "Ground", chunks = chunks } }, GROUND)
      end
      local close = infinite(-2, 0, 100)
      assert.equal(1, #close)
      assert.same({ true, false, true, true },
        holds(close[1], -24, 40, -8, 40, 24, 24, 1608, -1592))
      local far = infinite(-1e6, 0, 2, 1e9)
      assert.equal(3, #far)
      assert.equal(1, #far[1].world:queryPoint(16e9 + 24, 24 - 16e9))
      assert.error_matches(infinite, "it gives no shape")
    end)

    it("the outline of each cell, on a map that is not orthogonal", function()
      local function cell(fields)
        local shapes = load(art.map({ tiles("Ground", 2, { 0, 0, 0, 1 }) }, fields), GROUND)
        assert.same({ 1, "terrain" }, { #shapes, shapes[1].data.name })
        return shapes[1]:getWorldVertices()
      end
      assert.same({ 32, 16, 48, 24, 32, 32, 16, 24 },
        cell { orientation = "isometric", tilewidth = 32, height = 2 })
      assert.same({ 64, 8, 80, 16, 64, 24, 48, 16 },
        cell { orientation = "staggered", tilewidth = 32, staggeraxis = "y", staggerindex = "odd" })
      assert.same({ 16, 16, 24, 16, 28, 24, 24, 32, 16, 32, 12, 24 }, cell {
        orientation = "hexagonal", hexsidelength = 8, staggeraxis = "x", staggerindex = "even",
      })
      assert.same({ 24, 34, 20, 18, 36, 20, 40, 36 },
        cell { orientation = "oblique", skewx = 4, skewy = 2 })
    end)
  end)

  it("skews the objects of an oblique map, but not their tiles", function()
    local oblique = { orientation = "oblique", skewx = 8 }
    assert.same({ 8, 16, 24, 16, 32, 32, 16, 32 },
      loadObject(box(0, 16, 16, 16), oblique):getWorldVertices())
    expect("rectangle", { 16, 16, 16, 16 }, loadObject(box(0, 32, 16, 16, { gid = 1 }), oblique))
  end)

  it("skews the shapes of an isometric tileset onto the foot of the tile", function()
    local tileset = art.tileset {
      tilewidth = 32, tileheight = 48,
      grid = { orientation = "isometric", width = 32, height = 16 },
    }
    local shape = loadTile(4,
      { orientation = "isometric", tilewidth = 32, height = 1, tilesets = { tileset } })
    assert.same({ 16, 0, 32, 8, 16, 16, 0, 8 }, shape:getWorldVertices())
  end)

  it("asks once for each external tileset", function()
    local asked = {}
    local map = art.map({ tiles("Ground", 2, { 12, 13 }) }, { tilesets = {
      { name = "unused", firstgid = 1, filename = "unused.tsx" },
      { name = "terrain", firstgid = 11, filename = "terrain.tsx" },
    } })
    local shapes = load(map, { tileset = function(entry)
      asked[#asked + 1] = entry.filename
      return art.tileset()
    end })
    assert.same({ "unused.tsx", "terrain.tsx" }, asked)
    assert.same({ true, false, true }, holds(shapes[1], 14, 14, 2, 2, 24, 2))
  end)
end)
