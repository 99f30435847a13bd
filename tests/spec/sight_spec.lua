local carom = require "carom"
local lists = require "support.lists"
local near = require "support.near"
local sight = require "support.sight"

local function worldOf(shapes, layer)
  local world = carom.newWorld()
  for _, shape in ipairs(shapes) do world:add(shape, layer) end
  return world
end

local function othersOf(hits, n)
  local others = {}
  for i, hit in ipairs(hits) do others[i] = hit.other end
  return others, n
end

local function assertRefused(expected, call, ...)
  local ok, message = pcall(call, ...)
  assert.is_false(ok)
  assert.matches(expected, message, 1, true)
end

local function box(...) return carom.newRectangle(...) end

local function checkerboard(side)
  local tiles = {}
  for i = 0, side * side - 1 do tiles[i + 1] = (i % side + math.floor(i / side)) % 2 end
  return carom.newTileMap(0, 0, 1, 1, side, tiles)
end

describe("a filter's named fields", function()
  local world, a, b, c
  before_each(function()
    world = carom.newWorld()
    a = world:add(carom.newCircle(10, 0, 2), "enemy")
    b = world:add(carom.newCircle(20, 0, 2), "enemy")
    c = world:add(carom.newCircle(30, 0, 2), "coin")
  end)

  it("leave out a shape, or an array of any length, in every query", function()
    local probe = carom.newCircle(0, 0, 1)
    -- Often enough for LuaJIT to compile them.
    for _ = 1, 100 do
      for _, filter in ipairs { { except = a }, { except = { a, probe, a } },
        { "coin", "enemy", where = function(shape) return shape ~= a end } } do
        lists.assertEqual({ b, c }, world:getShapes(filter))
        lists.assertEqual({}, world:queryPoint(10, 0, filter))
        lists.assertEqual({ b, c }, world:queryCircle(0, 0, 99, filter))
        lists.assertEqual({ b, c }, world:queryRectangle(0, 0, 99, 1, filter))
        lists.assertEqual({ b, c }, world:queryNearest(0, 0, 5, filter))
        lists.assertEqual({ b, c }, othersOf(world:raycastAll(0, 0, 99, 0, filter)))
        lists.assertEqual({ b, c }, othersOf(world:sweepAll(probe, 99, 0, 0, filter)))
        assert(world:nearest(0, 0, filter) == b and world:raycast(0, 0, 99, 0, filter) == b)
        assert(world:sweep(probe, 99, 0, filter) == b)
        near(18, world:visibility(0, 0, 99, filter, 0, 0)[3], 0.1)
      end
    end
    local many = {}
    for i = 1, 500 do many[i] = world:add(carom.newCircle(i / 100, 0, 1), "enemy") end
    assert.equal(a, (world:nearest(0, 0, { "enemy", except = many })))
    lists.assertEqual({ a }, world:queryCircle(10, 0, 1, { except = {} }))
    assert.equal(world:hash("coin"), world:hash { except = world:getShapes("enemy") })
  end)

  it("ask `where` only about the named layers, and never about an exception", function()
    local asked = {}
    local function note(shape) asked[#asked + 1] = shape return true end
    assert.equal(b, (world:nearest(30, 0, { "enemy", except = a, where = note })))
    lists.assertEqual({ b }, asked, #asked)
  end)

  it("keep their exceptions while `where` makes a query with others", function()
    local function nested() return world:nearest(0, 0, { except = c }) == a end
    lists.assertEqual({ b, c }, world:queryNearest(0, 0, 3, { except = a, where = nested }))
  end)

  it("leave out one-way shapes, parts and tiles", function()
    local plank, part = box(0, 10, 16, 2), box(0, 20, 16, 2)
    plank:setOneWay(0, -1)
    part:setOneWay(0, -1)
    local compound = carom.newCompound(0, 0, { part, box(40, 20, 16, 2) })
    local map = carom.newTileMap(0, 32, 16, 16, 1, { 2, 0, 1 }, { [2] = "oneway" })
    local level, solid = worldOf { plank, compound, map }, { oneWay = false }
    lists.assertEqual({ plank, compound, map },
      level:queryRectangle(0, 0, 16, 40, { oneWay = true }))
    lists.assertEqual({}, level:queryRectangle(0, 0, 16, 40, solid))
    lists.assertEqual({}, level:queryPoint(8, 40, solid))
    assert.same({ map, 0.5, 8, 64, 0, -1 }, { level:raycast(8, 0, 8, 128, solid) })
    assert.same({ map, 24 }, { level:nearest(8, 40, solid) })
    assert.equal(0.5, (select(2, level:sweep(box(4, -4, 4, 4), 0, 128, solid))))
    assert.equal(0, (select(2, level:sweepAll(box(8, 5, 30, 1), 0, 0, 2, solid))))
    assert.same({ 0, 64, 16, 64 }, (level:queryEdges(4, 0, 8, 70, solid)))
    near(64, level:visibility(8, 0, 99, solid, math.pi / 2, math.pi / 2)[4], 1e-9)
  end)

  it("choose the solids of a call that moves shapes", function()
    local function pushedTo(solidsOf)
      local level = carom.newWorld()
      local map = level:add(carom.newTileMap(-8, 10, 16, 16, 1, { 2 }, { [2] = "oneway" }), "wall")
      local low = level:add(carom.newCircle(0, 5, 5), "crowd")
      level:add(carom.newCircle(0, -1, 5), "crowd")
      level:separate("crowd", solidsOf(map))
      return low.y
    end
    near(5, pushedTo(function() return { "wall", oneWay = true } end), 1e-6)
    local free = pushedTo(function() return false end)
    assert.is_true(free > 6)
    near(free, pushedTo(function() return { "wall", oneWay = false } end), 1e-9)
    near(free, pushedTo(function(map) return { wall = "slide", except = map } end), 1e-9)
    near(free, pushedTo(function() return { "wall", where = function() end } end), 1e-9)
  end)

  it("choose the movers and the solids of moveSolid", function()
    local function pushedTo(optionsOf)
      local level = carom.newWorld()
      local map = level:add(carom.newTileMap(-8, 20, 16, 16, 1, { 2 }, { [2] = "oneway" }), "wall")
      local press, crate = level:add(box(0, 0, 4, 4), "wall"), level:add(box(0, 8, 4, 4), "crate")
      level:moveSolid(press, 0, 30, nil, optionsOf(map, crate))
      return crate.y
    end
    local function among(solids) return { movers = "crate", solids = solids } end
    near(16, pushedTo(function() return among { "wall", oneWay = true } end), 1e-6)
    near(34, pushedTo(function() return among { "wall", oneWay = false } end), 1e-6)
    near(34, pushedTo(function(map) return among { wall = "slide", except = map } end), 1e-6)
    near(34, pushedTo(function() return among { "wall", where = function() end } end), 1e-6)
    near(8, pushedTo(function(map, crate)
      return { movers = { "crate", except = crate }, solids = { except = map } }
    end), 0)
  end)

  it("choose what is drawn", function()
    assert.equal(carom.toSVG(world, "coin"), carom.toSVG(world, { except = { a, b } }))
    assert.equal(carom.toSVG(a, "coin"), carom.toSVG(a, { except = a }))
    assert.equal(carom.toSVG(a), carom.toSVG(a, { except = b }))
  end)

  it("are checked", function()
    for expected, filter in pairs {
      ["'except': shape or array of shapes expected, got string"] = { except = "enemy" },
      ["'except': shapes expected in the array, got number"] = { except = { a, 1 } },
      ["'except': array of shapes expected, got a table with a shape key"] =
        { except = { [a] = true } },
      ["'where': function expected, got boolean"] = { where = true },
      ["'oneWay': boolean expected, got number"] = { oneWay = 0 },
      ["the key 'oneway'; a filter's fields are 'except', 'where' and 'oneWay'"] =
        { oneway = false },
    } do
      assertRefused(expected, world.nearest, world, 0, 0, filter)
    end
  end)
end)

describe("sensors, disabled shapes and families", function()
  it("are seen as by a ray, or for queryNearest as by an area", function()
    local world = carom.newWorld()
    local zone, off = world:add(box(10, -5, 2, 10), "zone"), world:add(box(5, -5, 2, 10), "zone")
    zone.sensor, off.enabled = true, false
    local blade = box(0, 0, 20, 1)
    blade.angle = -math.pi / 2
    for filter, count in pairs { [{ oneWay = false }] = 0, [{ "zone", oneWay = false }] = 1 } do
      assert.equal(4 * count, (select(2, world:queryEdges(0, -9, 20, 20, filter))))
      assert.equal(count, (select(2, world:sweepAll(blade, 0, 0, 3, filter))))
      assert.equal(count, (select(2, world:sweepAll(blade, 20, 0, 0, filter))))
      near(20 - 10 * count, world:visibility(0, 0, 20, filter, 0, 0)[3], 1e-9)
      lists.assertEqual({ zone }, world:queryNearest(0, 0, 9, filter))
    end
    local hero = world:add(carom.newCircle(0, 0, 3), "zone")
    world:add(blade, "zone"):attach(hero)
    lists.assertEqual({ zone }, othersOf(world:sweepAll(blade, 0, 0, 3, "zone")))
  end)
end)

describe("queryPoint", function()
  it("finds both shapes at a seam, and none on an open face or corner", function()
    local left, right = box(0, 100, 16, 16), box(16, 100, 16, 16)
    local world = worldOf { left, right }
    lists.assertEqual({ left, right }, world:queryPoint(16, 101))
    lists.assertEqual({}, world:queryPoint(16, 100))
    lists.assertEqual({}, world:queryPoint(8, 100))
    lists.assertEqual({}, world:queryPoint(16, 101, { except = right }))
    local below = world:add(carom.newTileMap(0, 116, 16, 16, 2, { 1, 1 }))
    lists.assertEqual({ left, right, below }, world:queryPoint(16, 116))
    right.enabled = false
    lists.assertEqual({}, world:queryPoint(16, 116))
  end)

  it("finds a seam that rounding has opened, but none between circles that touch", function()
    local left, right = box(0, 0, 0.3, 1), box(0.1 + 0.2, 0, 1, 1)
    lists.assertEqual({ left, right }, worldOf { left, right }:queryPoint(0.3, 0.5))
    lists.assertEqual({},
      worldOf { carom.newCircle(-1, 0, 1), carom.newCircle(1, 0, 1) }:queryPoint(0, 0))
  end)
end)

describe("queryNearest", function()
  it("lists the nearest first, with ties in add order", function()
    local far, east, west = carom.newCircle(0, 9, 1), carom.newCircle(5, 0, 1), box(-6, -1, 2, 2)
    local world, out = worldOf { far, east, west }, { 1, 2, 3, 4 }
    lists.assertEqual({ east, west, far }, world:queryNearest(0, 0, 7))
    lists.assertEqual({ east }, world:queryNearest(0, 0, 1))
    lists.assertEqual({ east, west }, world:queryNearest(0, 0, 7, nil, 4, out))
    assert.equal(2, #out)
    local pile = {}
    for i = 1, 200 do pile[i] = carom.newCircle(i / 1000, 0, 5) end
    lists.assertEqual({ (table.unpack or unpack)(pile, 1, 50) },
      worldOf(pile):queryNearest(1, 0, 50))
  end)

  it("refuses a count that is negative or not whole", function()
    local world = carom.newWorld()
    assertRefused("'count' to 'queryNearest' (must not be negative", world.queryNearest, world, 0,
      0, -1)
    assertRefused("must be a whole number, got 1.5", world.queryNearest, world, 0, 0, 1.5)
  end)
end)

describe("sweepAll", function()
  local function newBlade() return box(0, 0, 40, 2, 0, 1) end

  it("lists an enemy that a blade passes between two frames", function()
    local angle = math.rad(22.5)
    local enemy = carom.newCircle(30 * math.cos(angle), 30 * math.sin(angle), 4)
    local world, blade = worldOf { enemy }, newBlade()
    local hits, n = world:sweepAll(blade, 0, 0, math.pi / 4)
    local met = angle - math.asin(5 / 30)
    assert.same({ 1, enemy, false }, { n, hits[1].other, hits[1].inside })
    near({ met / (math.pi / 4), math.sin(met), -math.cos(met) },
      { hits[1].t, hits[1].nx, hits[1].ny }, 1e-12)
    assert.same({ 0, 0 }, { blade.angle, (select(2, world:sweepAll(blade, 0, 0, -math.pi / 4))) })
  end)

  it("gives what it starts in first, and names tiles and parts", function()
    local map = carom.newTileMap(-10, 20, 10, 10, 2, { 0, 1 })
    local compound = carom.newCompound(0, 0, { box(99, 0, 1, 1), box(-30, -9, 9, 8) })
    local inside = carom.newCircle(20, 0, 3)
    local world, out = worldOf { compound, map, inside }, {}
    local hits, n = world:sweepAll(newBlade(), 0, 0, 4, nil, out)
    lists.assertEqual({ inside, map, compound }, othersOf(hits, n))
    assert.same({ 0, true, false }, { hits[1].t, hits[1].inside, hits[2].inside })
    assert.same({ 2, 1, 2 }, { hits[2].column, hits[2].row, hits[3].part })
    near({ 10, 20, math.pi / 4 }, { hits[2].x, hits[2].y, hits[3].t }, 1e-9)
    assert.is_true(world:sweepAll(newBlade(), 0, 5, 0)[1].inside)
    assert.is_nil(world:raycastAll(0, 0, 99, 0, nil, out)[1].inside)
  end)

  it("leaves nothing in an `out` that held more", function()
    for count = 1, 9 do
      local world, out = carom.newWorld(), {}
      for i = 1, count do world:add(carom.newCircle(0, 4 * i, 1)) end
      assert.equal(count, (select(2, world:sweepAll(newBlade(), 0, 0, 2, nil, out))))
      world:sweepAll(newBlade(), 0, 0, -1, nil, out)
      assert.is_nil(next(out))
    end
  end)

  it("does not list what it only touches, or ends against", function()
    local floor = carom.newTileMap(-40, 2, 16, 16, 10, { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 })
    local club = carom.newCompound(0, 0, { carom.newCircle(0, 0, 2), box(0, -1, 30, 2) })
    local world = worldOf { floor }
    assert.equal(0, (select(2, world:sweepAll(club, 90, 0, -3))))
    assert.equal(0, (select(2, world:sweepAll(box(0, 0, 8, 2), 90, 0, 1e-18))))
    assert.equal(0,
      (select(2, worldOf { box(-9, 5, 8, 9) }:sweepAll(newBlade(), 0, 0, math.pi / 2))))
  end)

  it("cuts a point or a line with a line", function()
    local world = worldOf { carom.newCircle(0, 5, 0), carom.newSegment(-8, 8, -2, 2) }
    local hits = world:sweepAll(box(0, 0, 20, 0), 0, 0, math.pi)
    near({ 0.5, 0.75 }, { hits[1].t, hits[2].t }, 1e-9)
  end)

  it("misses nothing at any speed of turning", function()
    local world = worldOf { carom.newCircle(0, -30, 0.001), box(99, 0, 5, 5) }
    for _, turn in ipairs { 7, 1000, 1e15 } do
      local hits, n = world:sweepAll(newBlade(), 0, 0, turn)
      near({ 1, 1.5 * math.pi - math.asin(1.001 / 30) }, { n, hits[1].t * turn }, 1e-9)
    end
    assert.equal(2, (select(2, world:sweepAll(newBlade(), 70, 0, 1000))))
  end)

  it("refuses what passes its limits", function()
    local world = carom.newWorld()
    assertRefused("at most 1000 while it moves, got 1001", world.sweepAll, world, newBlade(), 1, 0,
      1001)
    assertRefused("must be 0 for a tile map", world.sweepAll, world, checkerboard(2), 1, 0, 1)
    for i = 1, 3000 do world:add(carom.newCircle(i / 1000, 0, 1)) end
    assertRefused("more than 2000000 steps", world.sweepAll, world, box(0, 0, 1, 1, -20, 0), 1, 0,
      1000)
  end)
end)

describe("visibility", function()
  local function newRoom(size)
    return carom.newTileMap(0, 0, size, size, 5, {
      1, 1, 1, 1, 1,
      1, 0, 0, 0, 1,
      1, 0, 0, 0, 1,
      1, 1, 1, 1, 1,
    })
  end

  it("gives just the corners of a room, by rising angle", function()
    local out = {}
    for i = 1, 99 do out[i] = i end
    for _, radius in ipairs { 100, 1e15 } do
      assert.same({ { 40, 30, 10, 30, 10, 10, 40, 10 }, 4 },
        { worldOf { newRoom(10) }:visibility(22, 17, radius, nil, nil, nil, out) })
    end
  end)

  it("gives a cone from the eye, with a shadow in it", function()
    local world = worldOf { box(10, 0, 2, 5), box(20, -99, 2, 198) }
    near({ 0, 0, 20, -20, 20, 0, 10, 0, 10, 5, 20, 10, 20, 20 },
      (world:visibility(0, 0, 50, nil, -math.pi / 4, math.pi / 4)), 1e-12)
  end)

  it("gives a circle where nothing is near, or a convex shape holds the eye", function()
    local outline, n =
      worldOf { box(-5, -5, 10, 10), carom.newCircle(1, 1, 9) }:visibility(0, 0, 1000)
    assert.equal(72, n)
    for degrees = 0, 359 do
      local angle = math.rad(degrees + 0.5)
      near(999.5, sight.reach(outline, 0, 0, math.cos(angle), math.sin(angle)), 0.5)
    end
    assert.same({ { 3, 4 }, 1 }, { carom.newWorld():visibility(3, 4, 0) })
  end)

  it("sees only the open side from on a wall or in a corner", function()
    local world = worldOf { newRoom(10) }
    for _, eye in ipairs { { 10, 20 }, { 10, 10 }, { 25, 30 } } do
      local outline, n = world:visibility(eye[1], eye[2], 100)
      assert.equal(4, n)
      for i = 1, 8, 2 do
        near({ 15, 10 }, { math.abs(outline[i] - 25), math.abs(outline[i + 1] - 20) }, 0)
      end
    end
  end)

  it("lets no light through seams, or between corners or circles that touch", function()
    local function farthest(world, x, y)
      local outline, most = world:visibility(x, y, 1000), 0
      for i = 1, #outline do most = math.max(most, math.abs(outline[i])) end
      return most
    end
    for angle = 0, 1.5, 0.1 do
      local boxes, circles = carom.newWorld(), carom.newWorld()
      for _, cell in ipairs { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } } do
        local x = 0.7 * (cell[1] * math.cos(angle) - cell[2] * math.sin(angle))
        local y = 0.7 * (cell[1] * math.sin(angle) + cell[2] * math.cos(angle))
        boxes:add(box(x, y, 0.7, 0.7, 0.35, 0.35)).angle = angle
        circles:add(carom.newCircle(x, y, 0.7 / math.sqrt(2)))
      end
      assert.is_true(farthest(boxes, 0, 0) < 0.5 and farthest(boxes, 0.1, 0.23) < 0.5)
      assert.is_true(farthest(circles, 0, 0) < 0.5)
    end
  end)

  it("looks no farther than it must in a huge map, and refuses an open view of too much", function()
    local world = worldOf { checkerboard(600) }
    assert.same({ 301, 301, 300, 301, 300, 300, 301, 300 }, (world:visibility(300.5, 300.5, 1e9)))
    assertRefused("more than 250000 shapes and edges", world.visibility, world, -9, -9, 1e9)
    assertRefused("more than 250000 shapes and edges", world.queryEdges, world, 0, 0, 600, 600)
  end)

  it("refuses a bad radius or bad angles", function()
    local world = carom.newWorld()
    assertRefused("'radius' to 'visibility' (must not be negative", world.visibility, world, 0, 0,
      -1)
    assertRefused("a cone needs both", world.visibility, world, 0, 0, 1, nil, 1)
    assertRefused("must not be less than 'from'", world.visibility, world, 0, 0, 1, nil, 2, 1)
    assertRefused("within 2 * pi radians", world.visibility, world, 0, 0, 1, nil, -30, 30)
    assert.equal(74, (select(2, world:visibility(0, 0, 1, nil, 20 * math.pi, 22 * math.pi))))
  end)
end)

describe("queryEdges", function()
  it("runs clockwise, both ways along a line, and leaves out curves", function()
    assert.same({ { 0, 0, 4, 0, 4, 0, 4, 2, 4, 2, 0, 2, 0, 2, 0, 0 }, 4 },
      { worldOf { box(0, 0, 4, 2), carom.newCircle(0, 0, 3) }:queryEdges(-9, -9, 20, 20) })
    assert.same({ 0, 0, 4, 2, 4, 2, 0, 0 },
      (worldOf { carom.newSegment(0, 0, 4, 2) }:queryEdges(1, 0, 2, 2)))
    assert.same({}, (worldOf { carom.newSegment(0, 0, 4, 4) }:queryEdges(3, 0, 1, 1)))
    assert.same({ 0, -1, 4, -1 },
      (worldOf { carom.newCapsule(0, 0, 4, 0, 1) }:queryEdges(-9, -2, 20, 2)))
  end)

  it("refuses a compound whose parts lie a thousand deep", function()
    local parts = {}
    for i = 1, 1000 do
      parts[i] = box(0, 0, 20, 20, 10, 10)
      parts[i].angle = i
    end
    local world = worldOf { carom.newCompound(0, 0, parts) }
    assertRefused("more than 250000 shapes and edges", world.queryEdges, world, -20, -20, 40, 40)
  end)

  it("gives a whole run of tiles or of slopes, however little of it is in the area", function()
    local tiles = {}
    for i = 1, 1000 do tiles[i] = i > 1 and 1 or 0 end
    local floor = worldOf { carom.newTileMap(0, 0, 16, 16, 1000, tiles) }
    assert.same({ { 16, 0, 16000, 0 }, 1 }, { floor:queryEdges(5000, -1, 2, 2) })
    assert.same({ { 16, 0, 16000, 0 }, 1 }, { floor:queryEdges(100, -1, 9000, 2) })
    local hill =
      carom.newTileMap(0, 0, 8, 8, 3, { 0, 0, 2, 0, 2, 1, 2, 1, 1 }, { [2] = { 0, 8, 8, 0, 8, 8 } })
    assert.same({ 0, 24, 24, 0 }, (worldOf { hill }:queryEdges(11, 11, 2, 2)))
  end)
end)
