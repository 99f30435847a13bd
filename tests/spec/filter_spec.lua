local carom = require "carom"
local lists = require "support.lists"

local function first(shape) return { shape }, shape and 1 or 0 end

local probe = carom.newCircle(0, 0, 1)

-- Each meets all three shapes of the scene, in add order, and takes (world, filter, out).
local LISTING = {
  getShapes = function(world, ...) return world:getShapes(...) end,
  queryPoint = function(world, ...) return world:queryPoint(20, 0, ...) end,
  queryCircle = function(world, ...) return world:queryCircle(20, 0, 1, ...) end,
  queryRectangle = function(world, ...) return world:queryRectangle(20, 0, 1, 1, ...) end,
  queryShape = function(world, ...) return world:queryShape(carom.newCircle(20, 0, 1), ...) end,
  raycastAll = function(world, ...) return world:raycastAll(0, 0, 20, 0, ...) end,
}
local FIRST_ONLY = {
  nearest = function(world, filter) return first(world:nearest(0, 0, filter)) end,
  raycast = function(world, filter) return first(world:raycast(0, 0, 20, 0, filter)) end,
  sweep = function(world, filter) return first(world:sweep(probe, 20, 0, filter)) end,
}

local function shapesOf(list, n)
  local shapes = {}
  for i, item in ipairs(list) do shapes[i] = item.other or item end
  return shapes, n
end

local world, a, b, c

local function newScene()
  world = carom.newWorld()
  a = world:add(carom.newCircle(20, 0, 9), "red")
  b = world:add(carom.newRectangle(12, -5, 20, 10), "blue")
  c = world:add(carom.newCapsule(20, -5, 20, 5, 7), "green")
end

local function describeFilters(name, call)
  local function assertFinds(expected, filter)
    lists.assertEqual(LISTING[name] and expected or { expected[1] }, shapesOf(call(world, filter)))
  end

  describe("the filter of " .. name, function()
    before_each(newScene)

    it("may be nil, a layer, or an array of layers in any order", function()
      assertFinds({ a, b, c }, nil)
      assertFinds({ b }, "blue")
      assertFinds({}, "none")
      assertFinds({ b, c }, { "green", "none", "blue", "green" })
      assertFinds({}, { "none" })
    end)

    it("may be a function, asked at most once a shape", function()
      local asked = {}
      assertFinds({ b, c }, function(shape)
        assert.is_nil(asked[shape])
        asked[shape] = true
        return shape ~= a
      end)
      assertFinds({}, function() end)
      assertFinds({ c }, function(shape) return shape == c and shape.layer end)
    end)

    it("may remove a shape, even twice, which is then left out", function()
      local removals = {}
      assertFinds({ b, c }, function(shape)
        if shape == a then removals = { world:remove(a), world:remove(a) } end
        return true
      end)
      assert.same({ true, false }, removals)
    end)

    it("may remove a shape that it has already kept", function()
      local kept
      local found = shapesOf(call(world, function(shape)
        if kept then world:remove(kept) else kept = shape end
        return true
      end))
      assert.is_true(#found > 0)
      for _, shape in ipairs(found) do assert.is_true(world:has(shape)) end
    end)

    it("may query the world", function()
      assertFinds({ b, c }, function(shape)
        lists.assertEqual({ a, b, c }, world:queryPoint(20, 0))
        return shape ~= world:raycast(0, 0, 20, 0)
      end)
    end)

    it("may raise, and the world stays sound", function()
      assert.error_matches(function() call(world, function() error("my own") end) end, "my own")
      assertFinds({ a, b, c }, nil)
    end)

    it("may not be an empty table, or hold anything but names", function()
      for _, filter in ipairs { {}, { a }, { "red", 7 }, { red = true }, { "red", x = 1 }, true } do
        assert.error_matches(function() call(world, filter) end, "'filter' to '" .. name .. "'")
      end
    end)
  end)
end

local function describeOut(name, call)
  describe("the list from " .. name, function()
    before_each(newScene)

    it("is the caller's to keep when there is no out", function()
      local list, n = call(world)
      call(world, "green")
      lists.assertEqual({ a, b, c }, shapesOf(list, n))
    end)

    it("is out when given, with its tail cleared", function()
      local out = {}
      assert.equal(out, (call(world, nil, out)))
      lists.assertEqual({ a, b, c }, shapesOf(out, 3))
      lists.assertEqual({ c }, shapesOf(call(world, "green", out)))
      assert.is_nil(out[3])
      assert.equal(0, select(2, call(world, "none", out)))
      assert.is_nil(out[1])
    end)

    it("may go into a table that held other things", function()
      lists.assertEqual({ b }, shapesOf(call(world, "blue", { 1, "two", false, 4 })))
    end)
  end)
end

for _, name in ipairs { "getShapes", "queryPoint", "queryCircle", "queryRectangle", "queryShape",
  "raycastAll", "nearest", "raycast", "sweep" } do
  describeFilters(name, LISTING[name] or FIRST_ONLY[name])
  if LISTING[name] then describeOut(name, LISTING[name]) end
end

describe("hit records", function()
  before_each(newScene)

  it("are reused by an out, cleared ones too", function()
    local out, records = {}, {}
    for _, hit in ipairs((world:raycastAll(0, 0, 20, 0, nil, out))) do records[hit] = true end
    world:raycastAll(0, 0, 20, 0, "none", out)
    collectgarbage()
    assert.equal(3, select(2, world:raycastAll(0, 0, 40, 0, nil, out)))
    for _, hit in ipairs(out) do
      assert.is_true(records[hit])
      records[hit] = nil
    end
    assert.same({ other = b, t = 0.3, x = 12, y = 0, nx = -1, ny = 0 }, out[2])
  end)

  it("stay valid while other outs are used", function()
    local mine, theirs = {}, {}
    local hit = world:raycastAll(0, 0, 20, 0, "blue", mine)[1]
    world:raycastAll(0, 0, 20, 0, "red", theirs)
    world:raycastAll(0, 0, 20, 0)
    assert.equal(b, hit.other)
  end)
end)

describe("single results, and lists with a warm out,", function()
  it("allocate nothing", function()
    newScene()
    local out, hits, numbers, layers = {}, {}, {}, { "red", "blue" }
    local function callEach()
      a:contact(b)
      probe:distance(c)
      probe:sweep(b, 20, 0)
      b:raycast(0, 0, 20, 0)
      b:getBounds()
      b:getWorldVertices(numbers)
      world:nearest(0, 0, layers)
      world:sweep(probe, 20, 0)
      world:getShapes(layers, out)
      world:getPositions("red", numbers)
      world:queryRectangle(20, 0, 1, 1, nil, out)
      world:raycastAll(0, 0, 20, 0, "red", hits)
      world:raycastAll(0, 0, 20, 0, nil, hits)
    end
    collectgarbage("stop")
    finally(function() collectgarbage("restart") end)
    -- The JIT allocates while it compiles, which can go on for hundreds of calls.
    local made
    for _ = 1, 1000 do
      local before = collectgarbage("count")
      for _ = 1, 20 do callEach() end
      made = collectgarbage("count") - before
      if made == 0 then break end
    end
    assert.equal(0, made)
  end)
end)
