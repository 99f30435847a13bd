local carom = require "carom"
local kinds = require "support.kinds"
local near = require "support.near"
local rounds = require "support.rounds"

local TRIANGLE = { 0, 0, 8, 0, 0, 6 }

local function assertBounds(expected, shape) near(expected, { shape:getBounds() }, 0, "bounds") end

describe("a new shape", function()
  local cases = {
    { "circle", carom.newCircle(1, 2, 3), { 1, 2 }, { -2, -1, 6, 6 }, { 1, 2 } },
    { "rectangle", carom.newRectangle(1, 2, 3, 4), { 1, 2 }, { 1, 2, 3, 4 },
      { 1, 2, 4, 2, 4, 6, 1, 6 } },
    { "rectangle", carom.newRectangle(10, 20, 6, 4, 2, 1), { 10, 20 }, { 8, 19, 6, 4 },
      { 8, 19, 14, 19, 14, 23, 8, 23 } },
    { "capsule", carom.newCapsule(1, 2, 5, 8, 1), { 3, 5 }, { 0, 1, 6, 8 }, { 1, 2, 5, 8 } },
    { "segment", carom.newSegment(5, 2, 1, 8), { 3, 5 }, { 1, 2, 4, 6 }, { 5, 2, 1, 8 } },
    { "polygon", carom.newPolygon(1, 2, TRIANGLE), { 1, 2 }, { 1, 2, 8, 6 }, { 1, 2, 9, 2, 1, 8 } },
    { "chain", carom.newChain(1, 2, TRIANGLE), { 1, 2 }, { 1, 2, 8, 6 }, { 1, 2, 9, 2, 1, 8 } },
    { "chain", carom.newChain(1, 2, TRIANGLE, true), { 1, 2 }, { 1, 2, 8, 6 },
      { 1, 2, 9, 2, 1, 8, 1, 2 } },
  }
  for _, case in ipairs(cases) do
    it("of kind " .. case[1] .. " has its position, bounds and vertices", function()
      local shape = case[2]
      assert.equal(case[1], shape.kind)
      assert.same(case[3], { shape.x, shape.y })
      assert.same(case[3], { shape:getPosition() })
      assertBounds(case[4], shape)
      assert.same({ case[5] }, { shape:getWorldVertices() })
    end)
  end

  it("is unturned, still, in the default layer and in no world", function()
    kinds.each(function(s)
      assert.same({ 0, 1, 0, 0, "default" }, { s.angle, s.scale, s.vx, s.vy, s.layer })
      assert.is_nil(s.data)
      assert.is_nil(s.world)
    end)
  end)

  it("has only the sizes of its kind", function()
    kinds.each(function(shape)
      assert.equal(shape.kind == "circle" or shape.kind == "capsule", shape.radius ~= nil)
      assert.equal(shape.kind == "rectangle", shape.width ~= nil)
      assert.equal(shape.kind == "rectangle", shape.height ~= nil)
    end)
  end)

  it("takes numeric strings as numbers", function()
    local circle = carom.newCircle("1", "2.5", "0x10")
    circle:translate("1", "1")
    circle.vx = "4"
    assert.same({ 2, 3.5, 16, 4 }, { circle.x, circle.y, circle.radius, circle.vx })
    assert.same(TRIANGLE, carom.newPolygon(0, 0, { "0", 0, "8", 0, 0, "6" }):getVertices())
  end)

  it("keeps a segment's ends exact", function()
    rounds(100, function(random)
      local ends = {}
      for i = 1, 4 do ends[i] = random:between(-1, 1) * 10 ^ random:integer(-3, 9) end
      near(ends, carom.newSegment(ends[1], ends[2], ends[3], ends[4]):getWorldVertices(), 0)
    end)
  end)
end)

describe("a shape's fields", function()
  it("give numbers back as they went in", function()
    kinds.each(function(shape)
      for _, value in ipairs { 0.1, 1 / 3, 1e15, 1e-300, 2 ^ 49 + 0.125, 100 } do
        for _, field in ipairs { "x", "y", "vx", "vy", "angle" } do
          shape[field] = -value
          near(-value, shape[field], 0, field)
        end
      end
      for _, field in ipairs { "scale", "radius", "width", "height" } do
        if shape[field] then
          shape[field] = 1 / 3
          near(1 / 3, shape[field], 0, field)
        end
      end
    end)
  end)

  it("agree with the position and velocity methods", function()
    kinds.each(function(shape)
      shape:setPosition(0.1, 0.2)
      shape:translate(0.2, 0.7)
      shape:setVelocity(3, -4)
      assert.same({ 0.1 + 0.2, 0.2 + 0.7, 3, -4 }, { shape.x, shape.y, shape.vx, shape.vy })
      shape.x, shape.vy = 7, 8
      assert.same({ 7, 0.2 + 0.7 }, { shape:getPosition() })
      assert.same({ 3, 8 }, { shape:getVelocity() })
    end)
  end)

  it("move the outline with the position", function()
    kinds.each(function(shape)
      local x, y, width, height = shape:getBounds()
      shape.x = shape.x + 10
      shape:translate(0, -20)
      assertBounds({ x + 10, y - 20, width, height }, shape)
    end)
  end)

  it("resize the shape, and hold sizes from before scaling", function()
    local capsule, box = carom.newCapsule(-2, 0, 2, 0, 1), carom.newRectangle(0, 0, 1, 1)
    capsule.scale, box.scale = 2, 2
    capsule.radius, box.width, box.height = 3, 5, 7
    assertBounds({ -10, -6, 20, 12 }, capsule)
    assertBounds({ 0, 0, 10, 14 }, box)
    assert.same({ 3, 5, 7 }, { capsule.radius, box.width, box.height })
  end)

  it("hold any value as data and any string as layer", function()
    local shape = carom.newCircle(0, 0, 1)
    for _, value in ipairs { {}, false, 0, "text", print, shape } do
      shape.data = value
      assert.equal(value, shape.data)
    end
    shape.data = nil
    assert.is_nil(shape.data)
    for _, name in ipairs { "", "a\0b", "7", ("long"):rep(100) } do
      shape.layer = name
      assert.equal(name, shape.layer)
    end
  end)

  it("read as nil when unknown", function()
    local shape = carom.newCircle(0, 0, 1)
    for _, key in ipairs { "hp", "X", "", "x\0", "radiuses", 1, true, {} } do
      assert.is_nil(shape[key])
    end
  end)
end)

describe("turning and scaling", function()
  it("are about the position, and turn x toward y", function()
    rounds(20, function(random)
      kinds.each(function(shape)
        local expected, x, y = shape:getWorldVertices(), shape:getPosition()
        local angle, scale = random:between(-20, 20), random:between(0.1, 5)
        local cos, sin = math.cos(angle) * scale, math.sin(angle) * scale
        for i = 1, #expected, 2 do
          local dx, dy = expected[i] - x, expected[i + 1] - y
          expected[i], expected[i + 1] = x + dx * cos - dy * sin, y + dx * sin + dy * cos
        end
        shape.angle, shape.scale = angle, scale
        near(expected, shape:getWorldVertices(), 1e-13, shape.kind)
      end)
    end)
  end)

  it("are exact for every multiple of a quarter turn", function()
    local bounds = { [0] = { 0, 0, 8, 2 }, { -2, 0, 2, 8 }, { -8, -2, 8, 2 }, { 0, -8, 2, 8 } }
    local box = carom.newRectangle(0, 0, 8, 2)
    for quarters = -100, 100 do
      box.angle = quarters * math.pi / 2
      assertBounds(bounds[quarters % 4], box)
    end
  end)

  it("treat a rectangle's origin as love.graphics.draw does", function()
    local box = carom.newRectangle(100, 100, 8, 2, 4, 1)
    box.angle, box.scale = math.pi / 2, 3
    assertBounds({ 97, 88, 6, 24 }, box)
  end)

  it("leave no trace when undone", function()
    kinds.each(function(shape)
      local before = shape:getWorldVertices()
      for step = 1, 50 do shape.angle, shape.scale = step * 0.37, step * 0.11 end
      shape.angle, shape.scale = 0, 1
      assert.same(before, shape:getWorldVertices())
    end)
  end)

  it("keep the bounds tight", function()
    kinds.each(function(shape)
      shape.angle, shape.scale = 0.7, 3
      local flat, radius = shape:getWorldVertices(), (shape.radius or 0) * 3
      local left, top, right, bottom = flat[1], flat[2], flat[1], flat[2]
      for i = 3, #flat, 2 do
        left, right = math.min(left, flat[i]), math.max(right, flat[i])
        top, bottom = math.min(top, flat[i + 1]), math.max(bottom, flat[i + 1])
      end
      near({ left - radius, top - radius, right - left + 2 * radius, bottom - top + 2 * radius },
        { shape:getBounds() }, 1e-12, shape.kind)
    end)
  end)
end)

describe("a shape's vertices", function()
  for _, new in ipairs { "newPolygon", "newChain" } do
    it("from " .. new .. " are a copy, relative to the position", function()
      local given = { 0, 0, 8, 0, 0, 6 }
      local shape = carom[new](100, 200, given)
      shape.angle, shape.scale = 1, 2
      given[3], shape:getVertices()[3] = 99, 99
      assert.same({ TRIANGLE }, { shape:getVertices() })
    end)

    it("from " .. new .. " can be replaced, keeping the placement", function()
      local shape = carom[new](100, 200, TRIANGLE)
      shape.angle, shape.scale = math.pi, 2
      shape:setVertices { { 0, 0 }, { 4, 0 }, { 1, 1 }, { 0, 4 } }
      assert.same({ 0, 0, 4, 0, 1, 1, 0, 4 }, shape:getVertices())
      assertBounds({ 92, 192, 8, 8 }, shape)
    end)
  end

  it("stay a loop when replaced", function()
    local loop = carom.newChain(0, 0, TRIANGLE, true)
    loop:setVertices { 0, 0, 4, 0, 4, 4 }
    assert.same({ 0, 0, 4, 0, 4, 4, 0, 0 }, loop:getWorldVertices())
  end)

  it("fill an out list and clear its tail", function()
    local out = { 9, 9, 9, 9, 9, 9, 9, 9 }
    assert.equal(out, carom.newSegment(1, 2, 3, 4):getWorldVertices(out))
    assert.same({ 1, 2, 3, 4 }, out)
  end)
end)

describe("a clone", function()
  it("has every field of the original, but no world", function()
    kinds.each(function(shape)
      carom.newWorld():add(shape, "enemy", {})
      shape.angle, shape.scale, shape.vx, shape.vy = 0.5, 2, 3, 4
      local clone = shape:clone()
      for field in ("kind x y angle scale vx vy radius width height layer data"):gmatch("%a+") do
        assert.equal(shape[field], clone[field])
      end
      assert.same(shape:getWorldVertices(), clone:getWorldVertices())
      assert.is_nil(clone.world)
      assert.equal(1, shape.world:count())
    end)
  end)

  it("is independent of the original, and outlives it", function()
    local clone
    do
      local original = carom.newPolygon(0, 0, kinds.L_SHAPE)
      clone = original:clone()
      original:setVertices(TRIANGLE)
      original.x, original.data = 50, "changed"
    end
    collectgarbage()
    assertBounds({ 0, 0, 20, 20 }, clone)
    assert.is_true(clone:contains(5, 15))
    assert.is_nil(clone.data)
  end)
end)

describe("a shape as a Lua value", function()
  it("shows its kind and geometry in tostring", function()
    kinds.each(function(shape)
      shape:setPosition(123, 456)
      assert.matches(shape.kind, tostring(shape):lower())
    end)
    assert.matches("123.*456.*78", tostring(carom.newCircle(123, 456, 78)))
    assert.matches("12.*34.*56.*78", tostring(carom.newRectangle(12, 34, 56, 78)))
  end)

  it("compares by identity and works as a key", function()
    local world = carom.newWorld()
    local shape = world:add(carom.newCircle(0, 0, 1))
    local names = { [shape] = "shape", [shape:clone()] = "clone" }
    assert.is_false(shape == shape:clone())
    assert.equal("shape", names[world:queryPoint(0, 0)[1]])
  end)

  it("takes its methods from carom.Shape, as a world does from carom.World", function()
    finally(function() carom.Shape.left, carom.World.isEmpty = nil, nil end)
    function carom.Shape:left() return (self:getBounds()) end
    function carom.World:isEmpty() return self:count() == 0 end
    local circle, overlaps = carom.newCircle(5, 0, 2), carom.Shape.overlaps
    assert.equal(3, circle:left())
    assert.is_true(carom.newWorld():isEmpty())
    assert.is_true(overlaps(circle, circle:clone()))
  end)

  it("comes from a module with a version", function()
    assert.matches("^%d+%.%d+%.%d+", carom._VERSION)
  end)
end)
