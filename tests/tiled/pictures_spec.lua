-- Tiled exports and draws maps that are written here, and the shapes must cover what it drew.
local carom = require "carom"
local compare = require "support.compare"
local newEditor = require "support.editor"
local newRandom = require "support.random"
local tmx = require "support.tmx"

-- In pixels.
local TILE_MARGIN = 0.75 -- a tile is copied pixel for pixel
local TURNED_MARGIN = 1.25 -- or turned by sixths, on a hexagonal map
local STRETCHED_MARGIN = 3 -- or made up to three times as large, as an object
local LINE_MARGIN = 2 -- other objects have a line round them
local RAISED_MARGIN = 4 -- which on an isometric map is drawn 2 higher, above its shadow

local function staggered(orientation, axis, index, width, height, side)
  return {
    orientation = orientation, staggeraxis = axis, staggerindex = index,
    tilewidth = width, tileheight = height, hexsidelength = side,
  }
end

local GRIDS = {
  { orientation = "orthogonal", tilewidth = 16, tileheight = 16 },
  { orientation = "orthogonal", tilewidth = 24, tileheight = 18 },
  { orientation = "isometric", tilewidth = 32, tileheight = 16 },
  { orientation = "isometric", tilewidth = 24, tileheight = 30 },
  staggered("staggered", "y", "odd", 32, 16),
  staggered("staggered", "y", "even", 31, 17),
  staggered("staggered", "x", "odd", 32, 16),
  staggered("staggered", "x", "even", 24, 20),
  staggered("hexagonal", "y", "odd", 20, 24, 12),
  staggered("hexagonal", "y", "even", 21, 25, 8),
  staggered("hexagonal", "x", "odd", 24, 20, 12),
  staggered("hexagonal", "x", "even", 32, 18, 6),
}
local SIDE = 32 -- cells

describe("the shapes of a map", function()
  local editor
  setup(function() editor = newEditor() end)
  teardown(function() editor:close() end)

  -- A sheet the size of the grid, a larger one with an offset, and a collection.
  local function newMap(grid, alignment)
    local content = {
      width = SIDE, height = SIDE,
      tmx.sheet(editor, { firstgid = 1, name = "fitting", objectalignment = alignment,
        tilewidth = math.floor(grid.tilewidth / 2) * 2,
        tileheight = math.floor(grid.tileheight / 2) * 2 }),
      tmx.sheet(editor, { firstgid = 9, name = "large", objectalignment = alignment,
        tilewidth = 40, tileheight = 22, tmx.tileoffset { x = -5, y = 7 } }),
      tmx.collection(editor, { firstgid = 17, name = "mixed", objectalignment = alignment }),
    }
    for key, value in pairs(grid) do content[key] = value end
    return content
  end

  local function anyTile(random, mayBeBare)
    local tile
    repeat tile = random:integer(0, tmx.TILES - 1) until mayBeBare or tile ~= tmx.BARE
    return random:pick { 1 + tile, 9 + tile, 17 + 3 * tile }
  end

  -- Sparse, so that few tiles hide one another. Off an orthogonal map a bare tile is its cell,
  -- and not its picture.
  local function cells(random, grid, count)
    local values = {}
    for i = 1, count do
      local flags = grid.orientation == "hexagonal" and random:integer(0, 15)
        or 2 * random:integer(0, 7)
      local value = anyTile(random, grid.orientation == "orthogonal") + flags * 2 ^ 28
      values[i] = ("%.0f"):format(random:chance(0.07) and value or 0)
    end
    return table.concat(values, ",")
  end

  local function difference(content, margin, x, y)
    table.insert(content, tmx.origin(editor))
    editor:write("map.tmx", tostring(tmx.map(content)))
    local world = carom.newWorld()
    local options = { layers = { all = "solid" }, x = x, y = y }
    local shapes = carom.loadTiled(world, editor:export("map.tmx"), options)
    local fromXml = carom.newWorld()
    options.read = editor:reader()
    carom.loadTiled(fromXml, "map.tmx", options)
    assert.equal(world:hash(), fromXml:hash())
    for _, shape in ipairs(shapes) do
      if shape.data.name == "dotted" then world:add(carom.newCircle(shape.x, shape.y, 4)) end
    end
    return compare(world, editor:draw("map.tmx"), margin)
  end

  local function withTileLayers(random, grid)
    local function layer(content)
      content.width, content.height = SIDE, SIDE
      content[1] = tmx.data { encoding = "csv", cells(random, grid, SIDE * SIDE) }
      return tmx.layer(content)
    end
    local content = newMap(grid)
    table.insert(content, tmx.group {
      name = "all", offsetx = 3, offsety = -4,
      layer { name = "hidden", visible = 0 },
      tmx.group { name = "inner", offsetx = -20, layer { name = "shifted", offsety = 9 } },
    })
    return content
  end

  -- Objects in a group with an offset, one in each square of a lattice in the map's own units.
  local function withObjects(random, grid, alignment, newObject)
    local layer = { name = "objects", offsetx = 6, color = "#ffffff" }
    local content = newMap(grid, alignment)
    for i = 0, 35 do
      local object = newObject(i)
      object.x, object.y = 40 + i % 6 * 70.5, 40 + math.floor(i / 6) * 60.25
      object.rotation = random:pick { 0, 0, 90, 180, -90, random:integer(-360, 360) }
      table.insert(layer, tmx.object(object))
      -- There Tiled draws a frame round an ellipse, so the map gets a line in its place.
      if object.name == "round" and grid.orientation == "isometric" then
        local points = ("0,0 W,0 W,H 0,H 0,0"):gsub("%u", { W = object.width, H = object.height })
        table.insert(layer, tmx.object { name = "dotted", x = object.x, y = object.y,
          rotation = object.rotation, tmx.polyline { points = points } })
      end
    end
    table.insert(content, tmx.group { name = "all", offsety = -11, tmx.objectgroup(layer) })
    return content
  end

  for seed, grid in ipairs(GRIDS) do
    local margin = grid.orientation == "hexagonal" and TURNED_MARGIN or TILE_MARGIN
    local name = ("%s %d x %d %s %s"):format(grid.orientation, grid.tilewidth, grid.tileheight,
      grid.staggeraxis or "", grid.staggerindex or "")

    describe("that is " .. name, function()
      it("cover its tiles, however they are flipped and shifted", function()
        assert.is_nil(difference(withTileLayers(newRandom(seed), grid), margin))
      end)

      it("cover the chunks of an infinite one", function()
        local random, content, data = newRandom(seed), newMap(grid), { encoding = "csv" }
        for i, at in ipairs { { -16, -16 }, { 0, -16 }, { -16, 0 }, { 0, 0 }, { -48, 16 } } do
          local values = cells(random, grid, 256)
          data[i] = tmx.chunk { x = at[1], y = at[2], width = 16, height = 16, values }
        end
        content.infinite, content.height = 1, 7
        table.insert(content, tmx.layer { name = "all", width = SIDE, height = 7, tmx.data(data) })
        assert.is_nil(difference(content, margin))
      end)

      it("cover its objects", function()
        local random = newRandom(seed)
        local kinds = {
          { width = 40, height = 20 },
          { name = "round", width = 30, height = 30, tmx.ellipse {} },
          { name = "round", width = 50, height = 20, tmx.ellipse {} },
          -- Tiled marks the first point of these with a dot.
          { name = "dotted", tmx.polygon { points = "0,0 40,-5 15,10 30,35 -5,20" } },
          { name = "dotted", tmx.polygon { points = "0,0 50,0 10,30 25,-18 40,30" } }, -- a star
          { name = "dotted", tmx.polyline { points = "0,0 30,5 10,25 40,30" } },
          { width = 45 },
        }
        -- Where isometric cells are taller than wide, Tiled 1.8 draws an ellipse far from the frame
        -- that it draws for the same object.
        if grid.orientation == "isometric" and grid.tileheight > grid.tilewidth then
          kinds[2], kinds[3] = { width = 30, height = 30 }, { width = 50, height = 20 }
        end
        local content = withObjects(random, grid, nil, function(i) return kinds[i % #kinds + 1] end)
        local isRaised = grid.orientation == "isometric"
        assert.is_nil(difference(content, isRaised and RAISED_MARGIN or LINE_MARGIN))
      end)

      it("cover its tile objects", function()
        local random = newRandom(seed)
        local alignments = { "unspecified", "topleft", "unspecified", "top", "topright", "left",
          "center", "right", "bottomleft", "bottom", "bottomright", "unspecified" }
        local content = withObjects(random, grid, alignments[seed], function()
          return {
            gid = ("%.0f"):format(anyTile(random, true) + random:integer(0, 3) * 2 ^ 30),
            width = random:integer(16, 44), height = random:integer(16, 44),
          }
        end)
        assert.is_nil(difference(content, STRETCHED_MARGIN))
      end)
    end)
  end

  it("are seen to differ if they are one pixel off", function()
    assert.is_string(difference(withTileLayers(newRandom(1), GRIDS[1]), TILE_MARGIN, 1, 0))
    assert.is_string(difference(withTileLayers(newRandom(1), GRIDS[3]), TILE_MARGIN, 0, -1))
  end)
end)
