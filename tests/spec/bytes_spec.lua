-- world:serialize and carom.deserialize. bytes_errors_spec has what they refuse.
local carom = require "carom"
local finalizer = require "support.safety.finalizer"
local newRandom = require "support.random"
local newSample = require "support.sample_world"
local same = require "support.safety.same"
local stored = require "support.stored"
local survey = require "support.survey"
local twinOf = require "support.twin"

local unpack = table.unpack or unpack

local function worldOf(...)
  local world = carom.newWorld()
  for _, shape in ipairs { ... } do world:add(shape) end
  return world
end

local function assertAlike(a, b)
  assert.equal(a:hash(), b:hash())
  assert.equal(a:serialize(), (b:serialize()))
end

local function newMap(...) return carom.newTileMap(0, 0, 16, 16, 2, ...) end

describe("a world from bytes", function()
  it("is the old one by every getter, and stays so as both are played", function()
    local world = newSample()
    local twin = twinOf(world)
    for frame = 1, 40 do
      for _, each in ipairs { world, twin } do
        local shapes = each:getShapes()
        shapes[2].angle, shapes[2].flipX = frame / 7, frame % 3 == 0
        for i = 4, 10 do shapes[i]:setVelocity(frame % 5 - 1.7, 9) end
        shapes[11]:setTile(frame % 6 + 1, 1, ({ "rock", "shelf", 3, "new", 2 })[frame % 5 + 1])
        each:advance(1)
      end
      same(survey(world), survey(twin), "frame " .. frame)
    end
    twinOf(world)
  end)

  it("may be empty", function()
    local world, shapes = twinOf(carom.newWorld())
    assert.same({ 0, {} }, { world:count(), shapes })
  end)

  it("knows its layers just as the old one did", function()
    local strict = twinOf(newSample())
    assert.equal(0, strict:count("spring"))
    assert.error_matches(function() strict:count("sprung") end, "the nearest is 'spring'")
    local loose = worldOf(carom.newCircle(0, 0, 1))
    loose:setRule("gone", { "too" })
    loose:setRule("gone", nil)
    loose:setRule("default", "bounce")
    loose:setRule("slide", { "touch" })
    loose = twinOf(loose)
    assert.same({ 0, { touch = "slide" } }, { loose:count("any"), loose:getRule("slide") })
  end)

  it("has all 256 layers, whatever their names", function()
    local world = carom.newWorld()
    for i = 0, 255 do world:add(carom.newCircle(3 * i, 0, 1), "a\0" .. string.char(255 - i)) end
    twinOf(world)
  end)

  it("has the ends of a segment as given, when that returns to its first place", function()
    local segment = carom.newSegment(0.1, 0, 100.7, 0)
    local x = segment.x
    segment.x = 500
    local _, shapes = twinOf(worldOf(segment))
    shapes[1].x = x
    assert.same({ 0.1, 0, 100.7, 0 }, shapes[1]:getWorldVertices())
  end)

  it("has an outline that rounding nearly closed", function()
    twinOf(worldOf(carom.newPolygon(0, 0, { 0, 0, 5, -9, 1e-16, 0, 9, 0, 9, 9, 0, 9 })))
  end)

  it("has a velocity that a bounce has taken past the limit", function()
    local ball = carom.newCircle(0, 0, 1)
    local world = worldOf(ball, carom.newSegment(-2, 10, 8, -14))
    ball:setVelocity(1e15, 1e15)
    world:advance(1e-14, nil, "bounce")
    assert.is_true(math.abs(ball.vx) > 1.4e15)
    twinOf(world)
  end)

  it("has every tile, for any count of different values", function()
    for _, variety in ipairs { 1, 2, 3, 5, 128, 129, 257, 1021 } do
      local tiles = {}
      for i = 1, 31 * 33 do
        local n = i * 7 % variety
        tiles[i] = ({ n, n + 0.5, "v" .. n })[n % 3 + 1]
      end
      local _, shapes = twinOf(worldOf(carom.newTileMap(0, 0, 1, 1, 31, tiles)))
      assert.equal(tiles[#tiles], shapes[1]:getTile(31, 33))
    end
  end)

  it("outlives the shapes that its compounds and maps were made or cloned from", function()
    local world = carom.newWorld()
    for _, shape in ipairs((newSample():getShapes("solid"))) do world:add(shape:clone()) end
    local bytes = world:serialize()
    for _ = 1, 3 do
      collectgarbage()
      newSample()
    end
    assert.equal(bytes, (twinOf(world):serialize()))
  end)

  it("is whole although finalizers change the old one meanwhile", function()
    local world, isDone = carom.newWorld(), false
    local function arm()
      finalizer(function()
        if isDone then return end
        for _ = 1, world:count() < 3000 and 150 or 0 do
          world:add(carom.newRectangle(0, 0, 1, 1), "a", world:count() + 1)
        end
        arm()
      end)
    end
    arm()
    while world:count() < 3000 do
      local bytes, values = world:serialize()
      local _, shapes = carom.deserialize(bytes, values)
      assert.same({ values.n, values.n }, { #shapes, shapes[1] and shapes[#shapes].data or 0 })
    end
    isDone = true
  end)
end)

describe("the data of shapes", function()
  local entity = {}
  local dot = carom.newCircle(0, 0, 1)
  local world = worldOf(dot:clone(), dot:clone(), dot:clone())
  world:getShapes()[1].data, world:getShapes()[2].data = false, entity
  local bytes, values = world:serialize()

  it("goes by the values", function()
    assert.same({ false, entity, n = 3 }, values)
    local _, shapes = carom.deserialize(bytes, values)
    assert.same({ false, true }, { shapes[1].data, shapes[2].data == entity, shapes[3].data })
    assert.equal("x", select(2, carom.deserialize(bytes, { [3] = "x" }))[3].data)
  end)

  it("is dropped only on purpose", function()
    assert.error_matches(function() carom.deserialize(bytes) end, "#2 'values'.*had data.*false")
    assert.is_nil(select(2, carom.deserialize(bytes, false))[2].data)
    assert.equal(1, carom.deserialize((worldOf(carom.newCircle(0, 0, 1)):serialize())):count())
  end)

  it("must be that of these bytes", function()
    assert.error_matches(function() carom.deserialize(bytes, { n = 2 }) end, "#2.*'n' must be 3")
  end)

  it("includes that of a compound's parts", function()
    local part = carom.newCircle(0, 0, 1)
    part.data = "head"
    local ownBytes, own = worldOf(carom.newCompound(0, 0, { dot, part })):serialize()
    assert.same({ n = 1, parts = { { [2] = "head" } } }, own)
    assert.equal("head", select(2, carom.deserialize(ownBytes, own))[1]:getParts()[2].data)
    assert.error_matches(function() carom.deserialize(ownBytes) end, "had data")
  end)
end)

describe("the bytes", function()
  it("are as the manual describes them", function()
    assert.equal("\38\57\244\203", stored.crc32("123456789"))
    local world = carom.newWorld()
    world:add(carom.newCircle(1.5, -2, 3), "ball"):setVelocity(0.1, 0)
    local layers, circle = "\0\1\4ball\0", "\1\32" .. stored.numbers(1.5, -2, 0.1, 0, 3) .. "\0"
    assert.equal(stored.seal(layers .. "\1" .. circle), (world:serialize()))
  end)

  it("take 43 for a circle that moves, and 2 bits for a tile of four values", function()
    local world, tiles, random = carom.newWorld(), {}, newRandom(1)
    local empty = #world:serialize()
    for i = 1, 100 do world:add(carom.newCircle(i, i, 1), ""):setVelocity(1, 1) end
    assert.equal(empty + 2 + 4300, #world:serialize())
    for i = 1, 40000 do tiles[i] = random:pick { 0, 700, "rock", 0x80000003 } end
    local size = #worldOf(carom.newTileMap(0, 0, 1, 1, 200, tiles)):serialize()
    assert.is_true(size > 10000 and size < 10150, size)
  end)
end)

describe("equal worlds have one hash and the same bytes:", function()
  it("capsules and segments that were made in different places", function()
    local placed = carom.newCapsule(-5, 0, 5, 0, 2)
    placed:setPosition(5, 0)
    assertAlike(worldOf(carom.newCapsule(0, 0, 10, 0, 2)), worldOf(placed))
    local random = newRandom(3)
    local function any() return random:integer(-999, 999) / 8 end
    for _ = 1, 50 do
      local moved = carom.newSegment(any(), any(), any(), any())
      moved:translate(any(), any())
      local remade = carom.newSegment(unpack(moved:getWorldVertices()))
      for _, shape in ipairs { moved, remade } do shape.angle, shape.x = 1, shape.x + 0.1 end
      assertAlike(worldOf(moved), worldOf(remade))
      assertAlike(worldOf(carom.newCompound(0, 0, { moved })),
        worldOf(carom.newCompound(0, 0, { remade })))
    end
  end)

  it("one-way sides that were read and set again", function()
    local random = newRandom(4)
    local a, b = carom.newCircle(0, 0, 1), carom.newCircle(0, 0, 1)
    local first, second = worldOf(a), worldOf(b)
    for i = 1, 2000 do
      a:setOneWay(i == 1 and 1 or random:between(-9, 9), i == 1 and -1 or random:between(-9, 9))
      b:setOneWay(a:getOneWay())
      if first:hash() ~= second:hash() then error("they differ for " .. a:getOneWay()) end
    end
  end)

  it("shapes that were made again from their getters", function()
    local shapes = newSample():getShapes()
    local holed, compound = shapes[7], shapes[10]
    for original, remade in pairs {
      [shapes[6]] = carom.newPolygon(120, 0, shapes[6]:getVertices()),
      [holed] = carom.newPolygon(140, 0, holed:getVertices(), holed:getHoles()),
      [compound] = carom.newCompound(100, 100, compound:getParts()),
    } do
      remade.layer = original.layer
      assertAlike(worldOf(original), worldOf(remade))
    end
  end)

  it("maps whose kinds were written differently", function()
    local slab = { 16, 16, 16, 8, 0, 8, 0, 16 }
    assertAlike(worldOf(newMap({ 1, 2 }, { slab, "solid", [0] = "oneway" }, "solid")),
      worldOf(newMap({ 1, 2 }, { ["1"] = carom.newRectangle(0, 8, 16, 8) })))
  end)

  it("worlds with different pasts", function()
    local kinds, reordered = {}, {}
    for i = 1, 200 do reordered["pad" .. i] = true end
    for i = 1, 200 do reordered["pad" .. i] = nil end
    for i = 1, 40 do
      kinds["k" .. i], reordered["k" .. 41 - i] = { 0, 0, 9, i, 0, 9 }, { 0, 0, 9, 41 - i, 0, 9 }
    end
    local plain, used = carom.newWorld(), carom.newWorld()
    plain:add(newMap({ "k2", -3 }, kinds), "b")
    plain:add(carom.newCircle(0, 0, 1), "a")
    used:remove(used:add(carom.newCircle(0, 0, 1), "a"))
    used:setRule("c", { "d" })
    used:setRule("c", nil)
    local map = used:add(newMap({ -3.0, "old" }, reordered), "b")
    used:add(carom.newCircle(-1 / math.huge, 0, 1), "a")
    local snapshot = used:save()
    used:clear()
    used:restore(snapshot)
    map:setTile(2, 1, -3)
    map:setTile(1, 1, "k2")
    assertAlike(plain, used)
  end)
end)
