local carom = require "carom"
local kinds = require "support.kinds"
local lists = require "support.lists"

local function collect()
  for _ = 1, 4 do collectgarbage() end
end

describe("a world", function()
  local world, a, b, c

  before_each(function()
    world = carom.newWorld()
    a = world:add(carom.newCircle(0, 0, 1), "red")
    b = world:add(carom.newRectangle(10, 0, 1, 1), "blue")
    c = world:add(carom.newSegment(19, 0, 21, 0), "red")
  end)

  it("starts empty, and answers so", function()
    local empty = carom.newWorld()
    assert.equal(0, empty:count())
    assert.same({ {}, 0 }, { empty:getShapes() })
    assert.same({ {}, 0 }, { empty:queryCircle(0, 0, 1e9) })
    assert.same({ {}, 0 }, { empty:raycastAll(0, 0, 9, 9) })
    assert.same({ {}, 0 }, { empty:getPositions("red") })
    assert.is_nil(empty:nearest(0, 0))
    assert.is_nil(empty:raycast(0, 0, 9, 9))
    assert.is_nil(empty:sweep(a, 9, 9))
    lists.assertPairs({}, empty:collisions())
    lists.assertPairs({}, empty:sweptCollisions(1))
  end)

  it("adds any kind of shape, with a layer and data", function()
    kinds.each(function(shape)
      local data = {}
      assert.is_false(world:has(shape))
      assert.equal(shape, world:add(shape, "green", data))
      assert.is_true(world:has(shape))
      assert.equal(world, shape.world)
      assert.equal(data, shape.data)
      assert.equal("green", shape.layer)
    end)
    assert.equal(#kinds.makers + 3, world:count())
  end)

  it("keeps the layer and data when they are nil, but takes false as data", function()
    local shape = carom.newCircle(0, 0, 1)
    shape.layer, shape.data = "green", "old"
    world:add(shape)
    assert.same({ "green", "old" }, { shape.layer, shape.data })
    world:add(shape, nil, false)
    assert.same({ "green", false }, { shape.layer, shape.data })
  end)

  it("changes only layer and data when a shape is added twice", function()
    world:add(a, "blue", 7)
    assert.equal(7, a.data)
    lists.assertEqual({ a, b, c }, world:getShapes())
    lists.assertEqual({ a, b }, world:getShapes("blue"))
  end)

  it("takes a shape out of any other world", function()
    local other = carom.newWorld()
    other:add(a)
    assert.equal(other, a.world)
    assert.is_false(world:has(a))
    assert.is_false(world:remove(a))
    lists.assertEqual({}, world:queryPoint(0, 0))
    lists.assertEqual({ a }, other:queryPoint(0, 0, "red"))
  end)

  it("removes a shape once, leaving its fields", function()
    a.data, a.vx = "kept", 3
    assert.same({ true, false }, { world:remove(a), world:remove(a) })
    assert.is_nil(a.world)
    assert.same({ "red", "kept", 3, 1 }, { a.layer, a.data, a.vx, a.radius })
    lists.assertEqual({ b, c }, world:getShapes())
  end)

  it("puts a shape last when it is added again", function()
    world:remove(a)
    a.x = 50
    world:add(a)
    lists.assertEqual({ b, c, a }, world:getShapes())
    lists.assertEqual({ a }, world:queryPoint(50, 0))
  end)

  it("is cleared, and can be used again", function()
    world:clear()
    assert.same({ 0, 0, false }, { world:count(), world:count("red"), world:has(a) })
    assert.is_nil(b.world)
    world:add(c)
    world:add(a)
    lists.assertEqual({ c, a }, world:queryCircle(0, 0, 99, "red"))
  end)

  it("counts by layer, and follows a change of layer in add order", function()
    assert.same({ 3, 2, 1, 0 },
      { world:count(), world:count("red"), world:count("blue"), world:count("none") })
    b.layer = "red"
    assert.same({ 3, 0 }, { world:count("red"), world:count("blue") })
    lists.assertEqual({ a, b, c }, world:queryCircle(0, 0, 99, "red"))
  end)

  it("holds 256 layers in use, and reuses those that empty", function()
    for i = 3, 256 do world:add(carom.newCircle(0, 0, 1), "layer " .. i) end
    local extra = carom.newCircle(0, 0, 1)
    assert.error_matches(function() world:add(extra, "extra", "data") end, "add.*256")
    assert.same({ false, "default" }, { world:has(extra), extra.layer, extra.data })
    assert.error_matches(function() a.layer = "extra" end, "layer.*256")
    assert.equal("red", a.layer)
    lists.assertEqual({}, world:getShapes("asking takes no layer"))

    for i = 1, 600 do b.layer = "alone " .. i end
    world:remove(b)
    world:add(extra, "extra")
    lists.assertEqual({ extra }, world:queryPoint(0, 0, { "extra", "alone 600", "blue" }))
    assert.equal(256, select(2, world:queryPoint(0, 0)))
  end)

  it("sees each change to a shape at once", function()
    local changes = {
      function(s) s.x = 100 end,
      function(s) s:setPosition(100, 0) end,
      function(s) s:translate(100, 0) end,
      function(s) s.scale = 200 end,
      function(s)
        s.vx = 50
        s.world:advance(2)
      end,
      function(s) s.world:setPositions("default", { 100, 0 }) end,
    }
    local function assertComesNear(shape, change)
      local own = carom.newWorld()
      own:add(shape)
      lists.assertEqual({}, own:queryRectangle(98, -200, 4, 400))
      change(shape)
      lists.assertEqual({ shape }, own:queryRectangle(98, -200, 4, 400))
    end
    for _, change in ipairs(changes) do
      kinds.each(function(shape) assertComesNear(shape, change) end)
    end
    assertComesNear(carom.newCircle(0, 0, 1), function(s) s.radius = 99 end)
    assertComesNear(carom.newCapsule(0, 0, 0, 9, 1), function(s) s.radius = 99 end)
    assertComesNear(carom.newRectangle(0, 0, 1, 1), function(s) s.width = 99 end)
    assertComesNear(carom.newRectangle(99, -300, 1, 1), function(s) s.height = 101 end)
    assertComesNear(carom.newRectangle(0, 0, 1, 150), function(s) s.angle = -1.5 end)
    assertComesNear(carom.newChain(0, 0, { 0, 0, 1, 1 }), function(s)
      s:setVertices { 0, 0, 99, 1 }
    end)
  end)

  it("advances every shape, or one layer, with no response", function()
    a:setVelocity(0.1, 0.3)
    b:setVelocity(-100, 0)
    world:advance(0.7, "red")
    assert.same({ 0.1 * 0.7, 0.3 * 0.7, 10 }, { a.x, a.y, b.x })
    world:advance(1, "none")
    world:advance(0.5)
    assert.same({ 0.1 * 0.7 + 0.1 * 0.5, -40, -100, 20 }, { a.x, b.x, b.vx, c.x })
  end)

  it("gets and sets a layer's positions in add order", function()
    assert.same({ { 0, 0, 20, 0 }, 2 }, { world:getPositions("red") })
    world:setPositions("red", { 0.1, 2, 3, 4 })
    assert.same({ 0.1, 2, 10, 0, 3, 4 }, { a.x, a.y, b.x, b.y, c.x, c.y })
    assert.same({ 2, 4, 4, 4 }, c:getWorldVertices())
    world:setPositions("none", {})

    b.layer = "red"
    local out = { 9, 9, 9, 9, 9, 9, 9, 9, 9 }
    assert.equal(out, (world:getPositions("red", out)))
    assert.same({ 0.1, 2, 10, 0, 3, 4 }, out)
  end)
end)

describe("the collector", function()
  local weak

  before_each(function() weak = setmetatable({}, { __mode = "v" }) end)

  -- In a coroutine, so that no stale stack slot of this test holds what it made.
  local function aside(make) return coroutine.wrap(make)() end

  it("spares a world's shapes and their data", function()
    local world = carom.newWorld()
    aside(function() world:add(carom.newPolygon(0, 0, kinds.L_SHAPE), "wall", { hp = 3 }) end)
    collect()
    assert.equal(3, world:queryPoint(5, 15)[1].data.hp)
  end)

  it("spares the world of a shape that is held", function()
    local shape = aside(function()
      local world = carom.newWorld()
      world:add(carom.newCircle(1, 0, 1), nil, "neighbour")
      return world:add(carom.newCircle(0, 0, 1))
    end)
    collect()
    assert.equal("neighbour", shape.world:queryShape(shape)[1].data)
  end)

  it("takes a world and its shapes together, even when data refers back", function()
    aside(function()
      local world = carom.newWorld()
      kinds.each(function(shape)
        weak[#weak + 1] = world:add(shape, "layer", { world = world, shape = shape })
        weak[#weak + 1] = shape.data
      end)
      weak.world = world
      for _ in world:collisions() do world:raycastAll(-9, 0, 9, 0, function() return true end) end
    end)
    collect()
    assert.is_nil(next(weak))
  end)

  it("takes removed and cleared shapes from a world that lives on", function()
    local world = carom.newWorld()
    aside(function()
      kinds.each(function(shape) weak[#weak + 1] = world:add(shape, nil, shape) end)
      for a in world:collisions() do world:remove(a) end
      world:queryPoint(0, 0)
      world:clear()
    end)
    collect()
    assert.is_nil(next(weak))
    assert.equal(0, world:count())
  end)

  it("takes a world that a held shape has left", function()
    local shape = carom.newCircle(0, 0, 1)
    aside(function()
      local world = carom.newWorld()
      weak.world = world
      world:remove(world:add(shape))
    end)
    collect()
    assert.is_nil(weak.world)
  end)

  it("sees no more memory in a huge box than in a small one", function()
    local function kilobytesFor(size)
      collect()
      local before, world = collectgarbage("count"), carom.newWorld()
      world:add(carom.newRectangle(0, 0, size, size))
      assert.equal(1, select(2, world:queryPoint(size / 2, size / 2)))
      return collectgarbage("count") - before
    end
    assert.is_true(kilobytesFor(10000) < kilobytesFor(1) + 16)
  end)
end)
