local carom = require "carom"
local moves = require "support.moves"
local near = require "support.near"
local tiles = require "support.tiles"

local box, circle = carom.newRectangle, carom.newCircle
local X, Y, DIAGONAL = tiles.FLIP_X, tiles.FLIP_Y, tiles.FLIP_DIAGONAL

describe("a tile", function()
  it("may be any shape, which is copied", function()
    local ball = circle(8, 8, 4)
    local posts = carom.newCompound(2, 0, { box(0, 0, 2, 16), box(10, 0, 2, 16) })
    local map = carom.newTileMap(100, 0, 16, 16, 2, { 1, 2 }, { ball, posts }):clone()
    ball.radius = 8
    assert.same({ 0.5, 104, 8, -1, 0 }, { map:raycast(100, 8, 108, 8) })
    assert.same({ true, false }, { map:contains(119, 8), map:contains(124, 8) })
    local _, y, hits = moves.worldOf { map }:check(box(127, -10, 4, 4), 127, 10)
    assert.same({ -4, 2, 1 }, { y, hits[1].column, hits[1].row, hits[1].part })
  end)

  it("is solid just where it reaches outside its cell", function()
    for _, case in ipairs {
      { 16, { 0, 0, 16.048, 0, 16.048, 16, 0, 16 }, { 16.04, 8 }, { 16.05, 8 } },
      { 32, { 0, 0, 32, 0, 32, 38 }, { 31.9, 37 }, { 31.9, 38.1 } },
      { 64, { -4, 10, 64, 0, 64, 64 }, { -3, 10.1 }, { -4.1, 10 } },
    } do
      local map = carom.newTileMap(0, 0, case[1], case[1], 1, { 1 }, { case[2] })
      local world = moves.worldOf { map }
      assert.equal(1, select(2, world:queryPoint(case[3][1], case[3][2])))
      assert.equal(0, select(2, world:queryPoint(case[4][1], case[4][2])))
    end
  end)

  it("widens the map's bounds only while it is there", function()
    local map = carom.newTileMap(0, 0, 10, 10, 1, { 0 }, { box(0, -30, 10, 40) })
    local world = moves.worldOf { map }
    map:setTile(1, 1, 1)
    assert.same({ 0, -30, 10, 40 }, { map:getBounds() })
    assert.equal(map, (world:raycast(-5, -25, 5, -25)))
    assert.same({ 1, 1 }, { map:toTile(0, 0) })
    map:setTile(1, 1, 0)
    assert.same({ 0, 0, 10, 10 }, { map:getBounds() })
  end)

  it("that is not square turns about its bottom-left corner with the diagonal flip", function()
    local kinds = { { 0, 24, 48, 0, 48, 24 } }
    for bits, inside in pairs {
      [DIAGONAL] = { 23, 23 }, [DIAGONAL + X] = { 1, 23 }, [DIAGONAL + Y] = { 23, -23 },
    } do
      local map = carom.newTileMap(0, 0, 48, 24, 1, { 1 + bits }, kinds)
      assert(map:contains(inside[1], inside[2]) and not map:contains(24 - inside[1], -inside[2]))
      assert(not map:overlaps(box(24, -50, 50, 100)) and not map:overlaps(box(0, -34, 50, 10)))
    end
  end)

  it("may be a one-way slope, beside solid tiles, and its side flips with it", function()
    local slope = carom.newPolygon(0, 0, { 0, 16, 16, 0, 16, 16 })
    slope:setOneWay(0, -1)
    local map = carom.newTileMap(0, 0, 16, 16, 1, { 1, 0, 2, 0, 2 + Y }, { [2] = slope })
    local world = moves.worldOf { map }
    local function endOf(from, to)
      return (select(2, world:check(box(6, from, 2, 2), 6, to, { default = "touch" })))
    end
    near({ 38, 16, 100, 72 }, { endOf(20, 60), endOf(55, 0), endOf(55, 100), endOf(100, 0) }, 1e-9)
  end)

  it("shows no seam to the solid tile beside it", function()
    local map = carom.newTileMap(0, 0, 10, 10, 3, { 1, 2, 1 }, { [2] = box(0, 0, 10, 15) })
    assert(map:contains(10, 5) and not map:raycast(5, 5, 25, 5))
    assert.same({ 0, -1, 3, 10, 0 }, { circle(10, 2, 1):contact(map) })
    local x, y, _, n = moves.worldOf { map }:check(box(1, -2, 2, 2), 27, 3)
    assert.same({ 27, -2, 1 }, { x, y, n })
  end)

  it("has at most 256 vertices in a part", function()
    local flat = {}
    for i = 1, 256 do flat[2 * i - 1], flat[2 * i] = i, i * i end
    assert(carom.newTileMap(0, 0, 1, 1, 1, { 1 }, { carom.newPolygon(0, 0, flat) }):contains(9, 99))
    flat[513], flat[514] = 257, 257 * 257
    assert.error_matches(function()
      carom.newTileMap(0, 0, 1, 1, 1, { 1 }, { carom.newPolygon(0, 0, flat) })
    end, "tile 1: .*256")
  end)
end)

describe("a map's default", function()
  it("is the kind of every value that is not listed", function()
    local map = carom.newTileMap(0, 0, 10, 10, 3, { 1, 2, "x" }, { "solid" }, false)
    assert.same({ 1, 1 }, (map:queryTiles(box(0, 0, 30, 10))))
    map = carom.newTileMap(0, 0, 10, 10, 3, { 0, 7, 0 }, nil, circle(2, 5, 1))
    map:setTile(3, 1, 9 + X)
    assert.same({ false, true, true },
      { map:contains(2, 5), map:contains(12, 5), map:contains(28, 5) })
  end)

  it("is checked", function()
    assert.error_matches(function() carom.newTileMap(0, 0, 1, 1, 1, { 1 }, {}, "lava") end,
      "'default'.*'lava'")
    assert.error_matches(function() carom.newTileMap(0, 0, 2, 2, 1, { 1 }, {}, 0) end,
      "#8 'default'.*got number")
  end)
end)

describe("queryTiles", function()
  local map = tiles.map(10, { "#./", "-##", "###" })

  it("lists the tiles that a shape overlaps, row by row", function()
    local out = { 9, 9, 9, 9, 9, 9, 9, 9, 9, 9 }
    local hook = carom.newChain(0, 0, { 25, 15, 5, 15, 5, 5 })
    assert.same({ { 1, 1, 1, 2, 2, 2, 3, 2 }, 4 }, { map:queryTiles(hook, nil, nil, out) })
    assert.equal(8, #out)
    assert.same({ { 2, 2 }, 1 }, { map:queryTiles(box(10, 10, 10, 10)) })
    assert.same({ {}, 0 }, { map:queryTiles(circle(22, 2, 1)) })
  end)

  it("lists both tiles of a seam that a point or a line lies in", function()
    assert.same({ 2, 2, 3, 2 }, (map:queryTiles(circle(20, 15, 0))))
    assert.same({ 2, 2, 2, 3 }, (map:queryTiles(carom.newSegment(12, 20, 18, 20))))
    assert.same({}, (map:queryTiles(carom.newSegment(12, 10, 18, 10))))
  end)

  it("lists those that a motion passes through, in the order met", function()
    assert.same({ { 3, 3, 2, 3, 1, 3 }, 3 }, { map:queryTiles(circle(25, 25, 1), -1e15, 0) })
    assert.same({ 1, 3, 2, 3, 1, 2, 2, 2, 1, 1 }, (map:queryTiles(box(9, 40, 2, 2), 0, -50)))
    assert.same({ 3, 3, 2, 3, 1, 3 }, (map:queryTiles(circle(35, 25, 0), -40, 0)))
  end)

  it("finds a tile by its overhang", function()
    local tall = carom.newTileMap(0, 0, 10, 10, 1, { 0, 0, 1 }, { box(0, -40, 10, 50) })
    assert.same({ 1, 3 }, (tall:queryTiles(circle(5, -15, 1))))
  end)
end)

describe("fillTiles", function()
  it("changes the part of a block that is in the map", function()
    local map = tiles.map(10, { "...", "...", "..." })
    map:fillTiles(2, -1e15, 1e15, 1e15, 1)
    map:fillTiles(1, 1, 0, 3, 1)
    assert.same({}, (map:queryTiles(box(0, 0, 30, 30))))
    map:fillTiles(2, 0, 1e15, 3, "rock")
    assert.same({ 2, 1, 3, 1, 2, 2, 3, 2 }, (map:queryTiles(box(0, 0, 30, 30))))
    assert.same({ "rock", 0.5, 10, 15, -1, 0 }, { map:getTile(3, 2), map:raycast(0, 15, 20, 15) })
    assert.error_matches(function() map:fillTiles(1, 1, -1, 1, 0) end, "'width'.*negative")
  end)
end)
