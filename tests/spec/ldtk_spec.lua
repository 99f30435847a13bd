local carom = require "carom"
local levels = require "support.levels"
local tablex = require "pl.tablex"

local entities, entity, intGrid = levels.entities, levels.entity, levels.intGrid
local level, project = levels.level, levels.project

local function load(source, options) return (carom.loadLDtk(carom.newWorld(), source, options)) end

local function summary(shapes)
  local words = {}
  for i, shape in ipairs(shapes) do words[i] = shape.layer .. (shape.sensor and "~" or "") end
  return table.concat(words, " ")
end

local function corners(shapes)
  local list = {}
  for i, shape in ipairs(shapes) do list[i] = { shape.data.level, shape.x, shape.y } end
  return list
end

local function refused(text, source, options)
  local world = carom.newWorld()
  local ok, message = pcall(function() carom.loadLDtk(world, source, options) end)
  assert.is_false(ok)
  assert.matches("^[^:]*ldtk_spec.lua:%d+: bad argument #%d '%a+' to 'loadLDtk'", message)
  assert.matches(text, message, 1, true)
  assert.equal(0, world:count())
end

local function cave()
  return project { level("Cave", {
    entities({
      entity("Player", 24, 16, { fieldInstances = {
        { __identifier = "life", __value = 3 }, { __identifier = "items", __value = { "Key" } },
      } }),
      entity("Door", 40, 0, { __pivot = { 0, 0 } }),
    }, { __pxTotalOffsetX = 2 }),
    intGrid(4, { 0, 2, 0, 3, 1, 1, 1, 0 }, { __pxTotalOffsetY = -4 }),
    { __type = "Tiles", __identifier = "Props", __gridSize = 8, __cWid = 8, __cHei = 4,
      gridTiles = { { px = { 8, 16 }, t = 0 }, { px = { 16, 16 }, t = 7 } } },
  }) }
end

local function rooms(fields)
  local function room(name, x, y)
    return level(name, { intGrid(1, { 1 }) }, { worldX = x, worldY = y })
  end
  return project({ room("A", -64, 5), room("B", 200, 100) }, fields)
end

describe("loadLDtk", function()
  it("makes a tile map of each value of an IntGrid, named by the value or the grid", function()
    local shapes = load(cave())
    assert.equal("Player~ Door~ dirt ladder Collisions", summary(shapes))
    local dirt, ladder = shapes[3], shapes[4]
    assert.same({ 0, -4, 64, 32 }, { dirt:getBounds() })
    assert.same({ true, false, false, true }, { dirt:contains(40, 13), dirt:contains(24, 4),
      ladder:contains(40, 13), ladder:contains(24, 4) })
    assert.same({ 2, 2 }, { ladder:getTile(2, 1), ladder.data.id })
  end)

  it("makes a sensor of each entity, at its pivot and with its fields", function()
    local shapes = load(cave())
    local player, door = shapes[1], shapes[2]
    assert.same({ "rectangle", 26, 16, 21, -4, 10, 20 },
      { player.kind, player.x, player.y, player:getBounds() })
    assert.same({ life = 3, items = { "Key" } }, player.data.properties)
    assert.same({ "Player", "Player-1", "Cave" },
      { player.data.name, player.data.id, player.data.level })
    assert.same({ 42, 0, 10, 20 }, { door:getBounds() })
  end)

  it("honours marks, and keeps the editor's names", function()
    local solid = { __identifier = "solid", __value = true }
    local source = project { level("A", {
      entities { entity("Crate", 0, 0, { fieldInstances = { solid } }) },
      intGrid(1, { 1 }, { __pxTotalOffsetX = 100 }),
    }) }
    source.defs.layers[1].intGridValues[2].identifier = "one_way"
    local shapes = load(source)
    assert.equal("Crate one_way", summary(shapes))
    local world = shapes[1].world
    assert.equal(-30, select(2, world:move(carom.newRectangle(104, 50, 2, 2), 104, -30)))
    assert.is_true(select(2, world:move(carom.newRectangle(104, -30, 2, 2), 104, 50)) < 0)
  end)

  it("takes a table of values, entities and layers, which can make tiles solid", function()
    local shapes = load(cave(), { layers = {
      Collisions = "solid", ladder = false, Player = "start", Chest = "loot", Props = "prop",
    } })
    assert.equal("start~ solid solid prop", summary(shapes))
    assert.same({ true, true, false },
      { shapes[4]:contains(12, 20), shapes[4]:contains(20, 20), shapes[4]:contains(28, 20) })
  end)

  it("takes a function", function()
    local asked = {}
    local shapes = load(cave(), { layers = function(item)
      asked[#asked + 1] = item.layer .. " " .. item.id
      if item.layer == "Door" then return "door", "solid" end
      return item.id == 7 and "prop"
    end })
    assert.same({ "Player Player-1", "Door Door-1", "dirt 1", "ladder 2", "Collisions 3",
      "Props 0", "Props 7" }, asked)
    assert.equal("door prop", summary(shapes))
  end)

  it("lays the levels out as the world view does", function()
    assert.same({ { "A", -63, 5 }, { "B", 201, 100 } }, corners(load(rooms(), { x = 1 })))
    assert.same({ { "A", 0, 0 }, { "B", 112, 0 } },
      corners(load(rooms { worldLayout = "LinearHorizontal" })))
    assert.same({ { "A", 0, 0 }, { "B", 0, 80 } },
      corners(load(rooms { worldLayout = "LinearVertical" })))
  end)

  it("loads one level at the origin, by name or number", function()
    assert.same({ { "B", 0, 0 } }, corners(load(rooms(), { level = "B" })))
    assert.same({ { "B", 0, 7 } }, corners(load(rooms(), { level = 2, y = 7 })))
    refused("it has no level 3; it has 2: 'A', 'B'", rooms(), { level = 3 })
  end)

  it("loads one world of several, and does not guess which", function()
    local source = project({}, { worlds = { rooms { identifier = "Over" }, cave() } })
    assert.same({ { "A", -64, 5 }, { "B", 200, 100 } }, corners(load(source, { level = "Over" })))
    assert.equal(5, #load(source, { level = "Cave" }))
    refused("it has several worlds", source)
  end)

  it("reads a file, and the level files that it needs", function()
    local source, files = rooms(), {}
    files["maps/game/B.ldtkl"] = levels.json(source.levels[2])
    for _, room in ipairs(source.levels) do
      room.layerInstances, room.externalRelPath = "null", "game/" .. room.identifier .. ".ldtkl"
    end
    files["maps/game.ldtk"] = levels.json(source):gsub('"null"', "null")
    assert.same({ { "B", 0, 0 } },
      corners(load("maps/game.ldtk", levels.reading(files, { level = "B" }))))
    refused("file 'maps/game/A.ldtkl', level 'A': it cannot be read", "maps/game.ldtk",
      levels.reading(files))
    files["maps/game/A.ldtkl"] = '{ "externalRelPath": "A.ldtkl" }'
    refused("the level refers to itself", "maps/game.ldtk", levels.reading(files))
  end)

  it("leaves the project as it was", function()
    local source = cave()
    local before = tablex.deepcopy(source)
    load(source, { layers = function() return "all" end })
    assert.same(before, source)
  end)

  it("makes known the values and entities that a level has none of", function()
    local world = carom.newWorld { player = { dirt = "slide" } }
    carom.loadLDtk(world, project { level("A", { entities {}, intGrid(1, { 1 }) }) })
    assert.same({ 0, 0 }, { world:count("Chest"), world:count("ladder") })
  end)

  it("says what is wrong, and where", function()
    local function with(layer) return project { level("A", { layer }) } end
    refused("For Tiled, call loadTiled", "a.tmx", levels.reading { ["a.tmx"] = levels.tmx "" })
    refused("level: string or number expected, got table", cave(), { level = {} })
    refused("has no layer 'Dirt'; it has 'Entities', 'Player'", cave(), { layers = { Dirt = "a" } })
    refused("level 'A', layer 'Collisions': its data has 2 tiles, but 2 x 2 are 4",
      with(intGrid(2, { 1, 1 }, { __cHei = 2 })))
    refused("the limit is 67108864", with(intGrid(1, { 1 }, { __cWid = 1e5, __cHei = 1e5 })))
    refused("object 'Player-1' 'Player': px: table expected",
      with(entities { entity("Player", 0, 0, { px = 4 }) }))
    refused("it gives no shape. Its layers are 'Collisions', 'dirt', 'ladder'. Paint an IntGrid",
      with(intGrid(1, { 0 })))
  end)
end)
