local carom = require "carom"
local frames = require "support.frames"
local kinds = require "support.kinds"
local near = require "support.near"

-- expected is {nx, ny, depth [, x, y]}. Swapping the shapes must negate the normal.
local function assertContact(f, expected, a, b)
  local nx, ny, depth, x, y = a:contact(b)
  f:assertNormal(expected[1], expected[2], nx, ny)
  f:assertLength(expected[3], depth)
  if expected[4] then f:assertPoint(expected[4], expected[5], x, y) end
  nx, ny, depth = b:contact(a)
  f:assertNormal(-expected[1], -expected[2], nx, ny)
  f:assertLength(expected[3], depth)
end

local function assertOverlap(expected, a, b)
  if a:overlaps(b) ~= expected or b:overlaps(a) ~= expected
    or (a:contact(b) ~= nil) ~= expected or (b:contact(a) ~= nil) ~= expected then
    error(("%s and %s: overlap should be %s"):format(
      tostring(a), tostring(b), tostring(expected)), 2)
  end
end

local function eachOnEachFloor(f, y, case)
  for _, floor in ipairs(kinds.floors(f)) do
    for _, shape in ipairs(kinds.standingAt(f, 25, y)) do case(shape, floor) end
  end
end

describe("contact", function()
  local function squares(f)
    return { f:box(0, 0, 100, 100), f:polygon(0, 0, { 0, 0, 0, 100, 100, 100, 100, 0 }) }
  end

  it("leads a shape that is inside a box out by the nearest side", function()
    frames.eachAndTurned(function(f)
      for _, square in ipairs(squares(f)) do
        assertContact(f, { -1, 0, 40, 0, 45 }, f:circle(30, 45, 10), square)
        assertContact(f, { -1, 0, 40, 0, 45 }, f:box(20, 35, 20, 20), square)
        assertContact(f, { -1, 0, 40, 0, 45 }, f:capsule(30, 40, 30, 50, 10), square)
        assertContact(f, { -1, 0, 40, 0, 45 }, f:segment(20, 50, 40, 45), square)
        assertContact(f, { -1, 0, 30, 0, 45 }, f:circle(30, 45, 0), square)
      end
    end)
  end)

  it("picks an axis for a shape at the very centre of a box", function()
    frames.eachAndTurned(function(f)
      for _, square in ipairs(squares(f)) do
        for _, shape in ipairs { f:circle(50, 50, 10), f:box(40, 40, 20, 20) } do
          local nx, ny, depth = shape:contact(square)
          f:assertLength(60, depth)
          nx, ny = f:caseDirection(nx, ny)
          near({ 1, 0 }, { nx * nx + ny * ny, nx * ny }, 1e-7)
        end
      end
    end)
  end)

  it("gives a circle centred on a corner its radius as depth", function()
    frames.eachAndTurned(function(f)
      for _, corner in ipairs {
        f:box(0, 0, 32, 32), f:segment(0, 0, 32, 0), f:polygon(0, 0, { 0, 0, 32, 0, 0, 32 }),
        f:polygon(0, 0, { 0, 0, 32, 0, 32, 32, 16, 20, 0, 32 }),
        f:chain(0, 0, { 0, 0, 32, 0, 32, 32 }),
      } do
        f:assertLength(12, (select(3, f:circle(32, 0, 12):contact(corner))))
        f:assertLength(12, (select(3, corner:contact(f:circle(32, 0, 12)))))
      end
    end)
  end)

  it("rounds a corner as a true circle does", function()
    frames.eachAndTurned(function(f)
      assertContact(f, { 0.6, -0.8, 1, 10, 0 }, f:circle(13, -4, 6), f:box(0, 0, 10, 10))
      assertContact(f, { 0.6, -0.8, 1, 10, 0 }, f:capsule(13, -4, 20, -9, 6), f:box(0, 0, 10, 10))
    end)
  end)

  it("treats a box with no height as a line", function()
    frames.eachAndTurned(function(f)
      for _, line in ipairs {
        f:box(200, 200, 10, 0), f:segment(200, 200, 210, 200), f:capsule(200, 200, 210, 200, 0),
        f:chain(200, 200, { 0, 0, 10, 0 }),
      } do
        assertOverlap(false, line, f:circle(0, 0, 4))
        assertContact(f, { 0, -1, 1, 205, 200 }, f:circle(205, 197, 4), line)
      end
    end)
  end)

  it("is midway along a shared face", function()
    frames.eachAndTurned(function(f)
      local floor = f:box(0, 0, 100, 10)
      assertContact(f, { 0, -1, 1, 95, 0 }, f:box(90, -9, 30, 10), floor)
      assertContact(f, { 0, -1, 1, 50, 0 }, f:box(-50, -9, 300, 10), floor)
      assertContact(f, { 0, -1, 1, 10, 0 }, f:capsule(-30, -2, 20, -2, 3), floor)
      assertContact(f, { 0, -1, 1, 10, 0 }, f:capsule(-30, -2, 20, -2, 3),
        f:capsule(0, 5, 100, 5, 5))
    end)
  end)

  it("lifts every kind straight out of every kind of floor", function()
    frames.eachAndTurned(function(f)
      eachOnEachFloor(f, 1, function(shape, floor) assertContact(f, { 0, -1, 1 }, shape, floor) end)
    end)
  end)

  it("has a depth for a line that crosses a chain at a joint", function()
    frames.eachAndTurned(function(f)
      local roof = f:chain(0, 0, { 1, -2, -3, 2, -6, -1, 0, -2 })
      f:assertLength(math.sqrt(0.5), (select(3, f:segment(-3, 1, -3, 4):contact(roof))))
      f:assertFraction(0, f:segment(-3, 1, -3, 4):sweep(roof, f:vector(0, -5)))
    end)
  end)

  it("describes the deepest of several contacts", function()
    frames.eachAndTurned(function(f)
      for _, corner in ipairs { f:polygon(0, 0, kinds.L_SHAPE), f:chain(0, 0, kinds.L_SHAPE) } do
        assertContact(f, { 1, 0, 2, 10, 13 }, f:circle(12, 13, 4), corner)
        assertContact(f, { 0, 1, 2 }, f:box(9, 8, 6, 8), corner)
      end
    end)
  end)
end)

describe("overlaps", function()
  it("is false for every kind resting on every kind, and true a hair lower", function()
    frames.each(function(f)
      eachOnEachFloor(f, 0, function(shape, floor) assertOverlap(false, shape, floor) end)
      eachOnEachFloor(f, 2 ^ -30, function(shape, floor) assertOverlap(true, shape, floor) end)
    end)
  end)

  it("is true for lines that cross, not for ones that meet or run together", function()
    frames.each(function(f)
      local line = f:segment(0, 0, 10, 10)
      assertOverlap(true, line, f:segment(0, 10, 10, 0))
      assertOverlap(false, line, f:segment(0, 10, 5, 5))
      assertOverlap(false, line, f:segment(3, 3, 20, 20))
      assertOverlap(false, line, line:clone())
      assertOverlap(false, line, f:circle(5, 5, 0))
    end)
  end)

  it("is true for a line that crosses a chain at a joint, not one that brushes it", function()
    frames.each(function(f)
      local roof = f:chain(0, 0, { -10, 5, 0, 0, 10, 5 })
      assertOverlap(true, roof, f:segment(0, -5, 0, 5))
      assertOverlap(true, roof, f:chain(0, 0, { 1, -5, 0, 0, 1, 5 }))
      assertOverlap(false, roof, f:segment(-5, 0, 5, 0))
      assertOverlap(false, roof, f:segment(0, -5, 0, 0))
    end)
  end)

  it("is true for a line that enters a polygon within rounding of a corner", function()
    local f = frames.new { scale = 51273.556499734004, quarters = 3 }
    local polygon = f:polygon(1, 3, { -3, -1, 2, -4, 4, -1, -1, -1, 1, 1 })
    assertOverlap(true, polygon, f:segment(3, -1, 1, 1))
  end)

  it("is true for a solid shape and its clone", function()
    kinds.each(function(shape)
      if shape.kind ~= "segment" and shape.kind ~= "chain" then
        assertOverlap(true, shape, shape:clone())
      end
    end)
  end)

  it("is true wholly inside a polygon, but not inside a loop or a hollow", function()
    frames.each(function(f)
      local outline = { 0, -50, 50, -50, 50, 50, 25, 40, 0, 50 }
      local cup = f:polygon(0, 0, { 0, -50, 9, -50, 9, 9, 40, 9, 40, -50, 50, -50, 50, 50, 0, 50 })
      for _, shape in ipairs(kinds.standingAt(f, 25, 0)) do
        assertOverlap(true, shape, f:polygon(0, 0, outline))
        assertOverlap(false, shape, f:chain(0, 0, outline, true))
        assertOverlap(false, shape, cup)
      end
    end)
  end)

  it("is false for a box that exactly fills a notch", function()
    frames.each(function(f)
      local notched = { 0, 0, 10, 0, 10, 10, 20, 10, 20, 0, 30, 0, 30, 20, 0, 20 }
      assertOverlap(false, f:box(10, 0, 10, 10), f:polygon(0, 0, notched))
      assertOverlap(false, f:circle(15, 5, 5), f:polygon(0, 0, notched))
    end)
  end)
end)

describe("distance", function()
  it("gives the gap and the closest points of every kind above every kind", function()
    frames.eachAndTurned(function(f)
      eachOnEachFloor(f, -3, function(shape, floor)
        local gap, ax, ay, bx, by = shape:distance(floor)
        f:assertLength(3, gap)
        f:assertVector(0, 3, bx - ax, by - ay)
        local x = f:casePoint(bx, by)
        f:assertPoint(math.min(math.max(x, 21), 29), 0, bx, by)
      end)
    end)
  end)

  it("is 0 for shapes that touch or overlap", function()
    frames.each(function(f)
      for y = 0, 1 do
        eachOnEachFloor(f, y, function(shape, floor) near(0, shape:distance(floor), 0) end)
      end
    end, frames.sizes)
  end)

  it("gives the corner at which two shapes touch within rounding", function()
    local f = frames.new {
      scale = 0.27064429758354314, angle = 0.77122564603165955, mirrored = true,
    }
    local triangle = f:polygon(1, -3, { 4, -3, 0, 3, -1, 4 })
    triangle:translate(f:vector(-1, -1))
    local _, ax, ay, bx, by = triangle:distance(f:segment(-1, -5, -1, 0))
    f:assertPoint(-1, 0, ax, ay)
    f:assertPoint(-1, 0, bx, by)
  end)

  it("is to the line of a loop, even from within", function()
    local loop = carom.newChain(0, 0, { 0, 0, 10, 0, 10, 10, 0, 10 }, true)
    assert.same({ 2, 2, 5, 0, 5 }, { carom.newCircle(3, 5, 1):distance(loop) })
  end)
end)

describe("contains", function()
  it("counts the outline as outside", function()
    frames.each(function(f)
      for _, floor in ipairs(kinds.floors(f)) do
        assert(not floor:contains(f:point(25, 0)))
        local hasInside = floor.kind ~= "segment" and floor.kind ~= "chain"
        assert(floor:contains(f:point(25, 2 ^ -30)) == hasInside)
      end
      assert.is_false(f:circle(0, 0, 5):contains(f:point(3, 4)))
      assert.is_true(f:circle(0, 0, 5):contains(f:point(3, 3.999)))
    end)
  end)
end)

describe("the module functions", function()
  it("answer as the methods do", function()
    local a, b = carom.newCircle(0, 0, 5), carom.newCircle(8, 1, 5)
    for _, name in ipairs { "overlaps", "contact", "distance", "centerDistance" } do
      assert.same({ a[name](a, b) }, { carom[name](a, b) })
    end
    b.x = 20
    assert.same({ a:sweep(b, 9, 0, -9, 0) }, { carom.sweep(a, b, 9, 0, -9, 0) })
    assert.is_number((carom.sweep(a, b, 9, 0, -9, 0)))
  end)
end)

describe("a contact with a chain that runs back into itself", function()
  it("is as deep as that with the edge which the shape lies across", function()
    local chain = carom.newChain(0, 0, { 0, 0, 15, 0, 25, 5, 10, 0 })
    for x, depth in pairs { [10] = 3, [11] = 2.4 } do
      local segment = carom.newSegment(x - 8, 6, x + 8, -6)
      near({ 0.6, 0.8, depth, 15, 0 }, { segment:contact(chain) }, 1e-12, "contact")
    end
  end)
end)
