local carom = require "carom"
local frames = require "support.frames"
local near = require "support.near"
local rounds = require "support.rounds"

describe("two circles", function()
  it("do not overlap when they touch, and do a hair closer", function()
    frames.each(function(f)
      local meteor = f:circle(300, 200, 55)
      local touching, closer = f:circle(221, 200, 24), f:circle(221.001, 200, 24)
      assert.is_false(touching:overlaps(meteor))
      assert.is_false(meteor:overlaps(touching))
      assert.is_nil(touching:contact(meteor))
      assert.equal(0, (touching:distance(meteor)))
      assert.is_true(closer:overlaps(meteor))
      assert.is_true(meteor:overlaps(closer))
    end)
  end)

  it("can be apart while their bounds overlap", function()
    frames.each(function(f)
      local ship, meteor = f:circle(240, 140, 24), f:circle(300, 200, 55)
      assert.is_true(carom.overlaps(
        carom.newRectangle(ship:getBounds()), carom.newRectangle(meteor:getBounds())))
      assert.is_false(ship:overlaps(meteor))
      local diagonal = math.sqrt(0.5)
      f:assertLength(120 * diagonal, ship:centerDistance(meteor))
      local gap, ax, ay, bx, by = ship:distance(meteor)
      f:assertLength(120 * diagonal - 79, gap)
      f:assertPoint(240 + 24 * diagonal, 140 + 24 * diagonal, ax, ay)
      f:assertPoint(300 - 55 * diagonal, 200 - 55 * diagonal, bx, by)
    end)
  end)

  it("give a normal toward the receiver and a point on the other's outline", function()
    frames.eachAndTurned(function(f)
      local left, right = f:circle(0, 0, 5), f:circle(8, 0, 5)
      for _, case in ipairs { { left, right, -1, 3 }, { right, left, 1, 5 } } do
        local nx, ny, depth, x, y = case[1]:contact(case[2])
        f:assertNormal(case[3], 0, nx, ny)
        f:assertLength(2, depth)
        f:assertPoint(case[4], 0, x, y)
      end
    end)
  end)

  it("on one centre give the full depth and one fixed unit normal", function()
    local fixedX, fixedY = carom.newCircle(0, 0, 3):contact(carom.newCircle(0, 0, 2))
    near(1, fixedX * fixedX + fixedY * fixedY, 1e-15)
    frames.each(function(f)
      local nx, ny, depth = f:circle(5, 5, 3):contact(f:circle(5, 5, 2))
      f:assertLength(5, depth)
      near({ fixedX, fixedY }, { nx, ny }, 0)
    end)
  end)

  it("of radius 0 are points, which overlap only an inside", function()
    local point = carom.newCircle(3, 4, 0)
    assert.is_false(point:overlaps(point:clone()))
    assert.is_false(point:overlaps(carom.newCircle(0, 0, 5)))
    assert.is_true(point:overlaps(carom.newCircle(0, 0, 5.001)))
    assert.is_false(point:contains(3, 4))
  end)

  it("overlap exactly when the formula in doubles says so, in every call", function()
    rounds(1500, function(random)
      local size = 10 ^ random:between(random:chance(0.1) and -170 or -6, 14)
      local a = carom.newCircle(random:between(-size, size), 0, random:between(0, size))
      local b = carom.newCircle(0, 0, random:between(0, size))
      a.scale = random:pick { 1, 0.3, 1.7 }
      local r1, r2, angle = a.radius * a.scale, b.radius, random:between(0, 7)
      local apart = (r1 + r2) * (1 + random:integer(-2, 2) * 2 ^ -52)
      b:setPosition(a.x + apart * math.cos(angle), apart * math.sin(angle))

      local dx, dy = a.x - b.x, a.y - b.y
      local expected = dx * dx + dy * dy < (r1 + r2) * (r1 + r2)
      local world = carom.newWorld()
      world:add(a)
      world:add(b)
      local paired = false
      for _ in world:collisions() do paired = true end
      for call, verdict in pairs {
        overlaps = a:overlaps(b),
        swapped = carom.overlaps(b, a),
        circlesOverlap = carom.circlesOverlap(a.x, a.y, r1, b.x, b.y, r2),
        contact = a:contact(b) ~= nil,
        collisions = paired,
        queryShape = world:queryShape(a)[1] == b,
        queryCircle = world:queryCircle(b.x, b.y, r2)[1] == a,
      } do
        if verdict ~= expected then error(call .. " should say " .. tostring(expected)) end
      end
    end)
  end)
end)

describe("a sprite's circle", function()
  it("has the sprite's centre and half its width", function()
    local circle = carom.newSpriteCircle(100, 100, 48, 60)
    assert.same({ "circle", 124, 130, 24 }, { circle.kind, circle.x, circle.y, circle.radius })
  end)

  it("follows the sprite with fitSprite, in its world too", function()
    local world = carom.newWorld()
    local circle = world:add(carom.newCircle(0, 0, 1))
    assert.equal(circle, world:queryPoint(0, 0)[1])
    circle:fitSprite(100, 100, 60, 48)
    assert.same({ 130, 124, 30 }, { circle.x, circle.y, circle.radius })
    assert.is_nil(world:queryPoint(0, 0)[1])
    assert.equal(circle, world:queryPoint(159, 124)[1])
  end)
end)
