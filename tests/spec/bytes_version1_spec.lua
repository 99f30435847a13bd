-- bytes/version1.carom was written in version 1 of the format, and every release must open it as
-- below. Neither that file nor these values may ever change. A new version gets a file of its own.
local carom = require "carom"
local near = require "support.near"
local twinOf = require "support.twin"
local utils = require "pl.utils"

local BYTES = assert(utils.readfile("tests/spec/bytes/version1.carom", true))

local DEFAULTS = {
  vx = 0, vy = 0, angle = 0, scale = 1, weight = 1, flipX = false, flipY = false, sensor = false,
  enabled = true,
}

local function assertFields(expected, shape)
  for name, value in pairs(DEFAULTS) do
    if expected[name] == nil then expected[name] = value end
  end
  local seen = { oneWay = shape:getOneWay() and { shape:getOneWay() } }
  for name in pairs(expected) do
    if name ~= "oneWay" then seen[name] = shape[name] end
  end
  assert.same(expected, seen)
end

describe("a file of version 1", function()
  local world, shapes

  before_each(function()
    world, shapes = carom.deserialize(BYTES, { "sword", "player", parts = { [10] = { "head" } } })
  end)

  it("is the one that was released", function()
    assert.same({ 1558, 1, "\68\236\19\147" }, { #BYTES, BYTES:byte(17), BYTES:sub(-4) })
    assert.error_matches(function() carom.deserialize(BYTES) end, "had data")
    twinOf(world)
  end)

  it("has its rules, and knows its layers", function()
    assert.same({ solid = "slide", crate = "push", coin = "cross", spring = "bounce" },
      world:getRule("player"))
    assert.same({ solid = "touch", slime = "yield" }, world:getRule("slime"))
    assert.same({ "touch", "touch" }, { world:getRule("shot").start, world:getRule("shot").solid })
    assert.same({ {} }, { world:getRule("start"), world:getRule("spring") })
    assert.error_matches(function() world:count("head") end, "no layer 'head'")
  end)

  it("has its shapes with their fields", function()
    assert.equal(11, #shapes)
    for place, expected in ipairs {
      { kind = "segment", layer = "shot", data = "sword", angle = 0.25, scale = 3, flipX = true,
        flipY = true, vx = 7, enabled = false },
      { kind = "rectangle", layer = "player", data = "player", x = 20, y = 30, width = 12,
        height = 24, ox = 6, oy = 24, vx = 3, vy = -4, angle = 0.5, scale = 2, weight = 5,
        flipX = true, oneWay = { 0.6, -0.8 } },
      { kind = "circle", layer = "coin", radius = 4, sensor = true, flipX = true, flipY = true },
      { kind = "capsule", layer = "slime", x = 50.4, y = 55, radius = 2 },
      { kind = "capsule", layer = "slime", x = 80, y = 20, radius = 3, length = 10 },
      { kind = "polygon", layer = "crate", x = 120, y = 0 },
      { kind = "polygon", layer = "default", x = 140, y = 0 },
      { kind = "chain", layer = "solid", x = 0, y = 100, loop = false },
      { kind = "chain", layer = "solid", x = 40, y = 100, loop = true, flipY = true },
      { kind = "compound", layer = "solid", x = 100, y = 100 },
      { kind = "tilemap", layer = "solid", x = 0, y = 200, columns = 6, rows = 2, tileWidth = 16,
        tileHeight = 16 },
    } do
      assertFields(expected, shapes[place])
    end
  end)

  it("has their outlines and parts", function()
    assert.same({ 0.1, 50, 100.7, 60 }, shapes[4]:getWorldVertices())
    assert.same({ 80, 15, 80, 25 }, shapes[5]:getWorldVertices())
    assert.same({ 10, 10, 10, 0, 0, 0, 4, 4, 0, 10 }, shapes[6]:getVertices())
    assert.same({ 0, 0, 30, 0, 30, 30, 0, 30 }, shapes[7]:getVertices())
    assert.same({ { 5, 5, 5, 9, 9, 5 } }, shapes[7]:getHoles())
    assert.same({ 0, 100, 10, 105, 20, 100 }, shapes[8]:getWorldVertices())
    assert.same({ 40, 100, 50, 95, 60, 100, 40, 100 }, shapes[9]:getWorldVertices())
    local parts = shapes[10]:getParts()
    assertFields({ kind = "circle", layer = "head", data = "head", x = 0, y = -4, radius = 4,
      weight = 2, sensor = true }, parts[1])
    assertFields({ kind = "rectangle", layer = "default", x = -4, y = 0, width = 8, height = 12,
      angle = 0.125, vy = 1, oneWay = { 0, -1 } }, parts[2])
  end)

  it("has a family that follows its root", function()
    local sword, player, coin = shapes[1], shapes[2], shapes[3]
    assert.is_true(sword.parent == player and coin.parent == sword and not player.parent)
    player.angle, player.flipX = 0, false
    assert.same({ 28, 14, 0.25, 3 }, { sword.x, sword.y, sword.angle, sword.scale })
    sword.angle = 0
    assert.same({ 10, 14, 46, 14 }, sword:getWorldVertices())
    assert.same({ 46, 14, 1 }, { coin.x, coin.y, coin.scale })
  end)

  it("has its tiles, each of its kind", function()
    local map, values, tops = shapes[11], {}, {}
    for i = 0, 11 do values[i + 1] = map:getTile(i % 6 + 1, math.floor(i / 6) + 1) end
    assert.same({ 0, 1, 2, 3, 2147483651, 4, 0.5, true, false, "rock", "shelf", "3" }, values)

    -- Where a dot that falls a quarter of the way across a lone tile stops, and one that rises.
    local bottoms, dot = {}, carom.newCircle(4, 0, 0)
    world:add(dot)
    map:fillTiles(1, 1, 6, 2, 0)
    local function stop(from, to)
      dot.y = from
      return select(2, world:check(dot, 4, to, { solid = "touch" })) - 200
    end
    for i, value in ipairs(values) do
      map:setTile(1, 1, value)
      tops[i], bottoms[i] = stop(190, 230), stop(230, 190)
    end
    local chord = math.sqrt(20)
    near({ 30, 8, 0, 12, 4, 30, 0, 0, 30, 8 - chord, 2, 12 }, tops, 1e-6)
    near({ -10, 16, -10, 16, 16, -10, 16, 16, -10, 8 + chord, -10, 16 }, bottoms, 1e-6)
  end)
end)
