local carom = require "carom"
local frames = require "support.frames"
local kinds = require "support.kinds"
local near = require "support.near"
local rounds = require "support.rounds"

local function assertMiss(t)
  if t ~= nil then error(("expected a miss, got t = %.17g"):format(t), 2) end
end

local function eachFloor(f, case)
  for _, floor in ipairs(kinds.floors(f)) do case(floor) end
end

local function eachOnEachFloor(y, case)
  frames.eachAndTurned(function(f)
    local shapes = kinds.standingAt(f, 25, y)
    eachFloor(f, function(floor)
      for _, shape in ipairs(shapes) do case(f, shape, floor) end
    end)
  end)
end

describe("sweep", function()
  it("meets a corner with a true circle", function()
    frames.eachAndTurned(function(f)
      for _, corner in ipairs {
        f:box(0, 0, 10, 10), f:segment(0, 0, 10, 0), f:polygon(0, 0, { 0, 0, 10, 0, 0, 10 }),
        f:polygon(-10, 0, kinds.L_SHAPE), f:chain(0, 0, { 0, 0, 10, 0, 10, 10 }),
      } do
        for _, mover in ipairs { f:circle(13, -20, 5), f:capsule(13, -20, 20, -30, 5) } do
          f:assertHit({ 0.5, 10, 0, 0.6, -0.8 }, mover:sweep(corner, f:vector(0, 32)))
          f:assertHit({ 0.5, 10, -16, -0.6, 0.8 }, corner:sweep(mover, f:vector(0, -32)))
        end
      end
    end)
  end)

  it("takes its normal from a shared face, not from the edge past its end", function()
    -- At this scale the two faces meet only within rounding.
    local f = frames.new { scale = 360.27994857073844, quarters = 1, mirrored = true }
    local box = f:box(-1, -3, 5, 4)
    local wall = f:chain(-1, 1, { 3, -3, 0, 4, 0, 2, -1, 1, -1, -2 })
    box:translate(f:vector(-6, 1))
    f:assertHit({ 0, -2, 0.5, -1, 0 }, box:sweep(wall, f:vector(8, -1)))
  end)

  it("gives a normal that parts the shapes when corner meets corner", function()
    for _, half in ipairs { 10, 17 } do
      local bowl = {}
      for i = -half, half do bowl[2 * (i + half) + 1], bowl[2 * (i + half) + 2] = i, i * i / 8 end
      frames.eachAndTurned(function(f)
        local t, _, _, nx, ny = f:box(-16, 0, 8, 8):sweep(f:polygon(0, 0, bowl), f:vector(9, 0))
        f:assertFraction(0, t)
        nx, ny = f:caseDirection(nx, ny)
        near(2, nx / ny, 0.125 + 1e-6, "slope between those of the two edges")
      end)
    end
  end)

  it("stops a line that goes end first through a joint, whichever of them moves", function()
    frames.eachAndTurned(function(f)
      local tip = { 20, -10, 10, 0, 20, 10 }
      for _, pierced in ipairs {
        f:chain(0, 0, tip), f:polygon(0, 0, tip), f:polygon(0, 0, { 20, -9, 10, 0, 20, 9, 15, 0 }),
      } do
        for _, line in ipairs { f:segment(0, 0, 8, 0), f:chain(0, 0, { -9, 5, 0, 0, 8, 0 }) } do
          f:assertFraction(0.5, line:sweep(pierced, f:vector(4, 0)))
          f:assertFraction(0.5, pierced:sweep(line, f:vector(-4, 0)))
        end
      end
    end)
  end)

  it("lets a resting shape move along or away, and stops it at once going in", function()
    eachOnEachFloor(0, function(f, shape, floor)
      assertMiss(shape:sweep(floor, f:vector(10, 0)))
      assertMiss(shape:sweep(floor, f:vector(-10, 0)))
      assertMiss(shape:sweep(floor, f:vector(0, -10)))
      assertMiss(shape:sweep(floor, 0, 0))
      f:assertHit({ 0, 25, 0, 0, -1 }, shape:sweep(floor, f:vector(0, 10)))
    end)
  end)

  it("lands every kind on every kind, midway along a shared face", function()
    eachOnEachFloor(-8, function(f, shape, floor)
      f:assertHit({ 0.25, 26, 0, 0, -1 }, shape:sweep(floor, f:vector(4, 32)))
    end)
  end)

  it("does not count a motion that ends just touching", function()
    eachOnEachFloor(-8, function(f, shape, floor)
      assertMiss(shape:sweep(floor, f:vector(4, 8)))
    end)
  end)

  it("gives t = 0 and a unit normal from an overlap, whatever the motion", function()
    eachOnEachFloor(1, function(f, shape, floor)
      for _, dy in ipairs { -50, 0, 50 } do
        local t, _, _, nx, ny = shape:sweep(floor, f:vector(0, dy))
        near({ 0, 1 }, { t, t and nx * nx + ny * ny }, 1e-14)
      end
    end)
  end)

  it("treats an overlap within rounding as touching, though overlaps does not", function()
    local floor, box = carom.newRectangle(0, 100, 100, 10), carom.newRectangle(0, 90, 10, 10)
    box.y = 90 + 2 ^ -42
    assert.is_true(box:overlaps(floor))
    assertMiss(box:sweep(floor, 50, 0))
    box.y = 90 + 2 ^ -30
    assert.equal(0, (box:sweep(floor, 50, 0)))
  end)

  it("never jumps a thin wall", function()
    frames.eachAndTurned(function(f)
      for _, wall in ipairs {
        f:box(50, -50, 2, 100), f:box(50, -50, 0, 100), f:segment(50, -50, 50, 50),
        f:capsule(51, -50, 51, 50, 1), f:chain(50, 0, { 9, -60, 0, -50, 0, 0, 0, 50 }),
      } do
        for _, mover in ipairs {
          f:circle(40, 0, 2), f:circle(42, 0, 0), f:box(41, -1, 1, 2), f:segment(42, -1, 42, 1),
          f:segment(41, 0, 42, 0),
        } do
          f:assertHit({ 4 / 15, 50, 0, -1, 0 }, mover:sweep(wall, f:vector(30, 0)))
          f:assertFraction(8e-9, mover:sweep(wall, f:vector(1e9, 0)))
        end
      end
    end)
  end)

  it("moves both shapes, and gives the point where they meet", function()
    frames.eachAndTurned(function(f)
      local dx, dy = f:vector(20, 8)
      for _, other in ipairs { f:circle(22, 0, 5), f:box(17, -5, 10, 10) } do
        local mover = f:circle(0, 0, 2)
        f:assertHit({ 0.5, 12, 4, -1, 0 }, mover:sweep(other, dx, dy, f:vector(-10, 8)))
        assertMiss(mover:sweep(other, dx, dy, dx, dy))
      end
    end)
  end)

  it("lets shapes brush past, unless the mover is a point, which goes as a ray", function()
    frames.each(function(f)
      for _, other in ipairs { f:circle(10, 5, 5), f:box(10, 0, 10, 10) } do
        assertMiss(f:circle(0, -2, 2):sweep(other, f:vector(40, 0)))
        assertMiss(f:box(0, -2, 2, 2):sweep(other, f:vector(40, 0)))
        f:assertFraction(0.25, f:circle(0, 0, 0):sweep(other, f:vector(40, 0)))
      end
    end)
  end)

  it("ignores velocities, and moves neither shape", function()
    local a, b = carom.newCircle(0, 0, 1), carom.newCircle(10, 0, 1)
    a.vx, b.vx = 100, -100
    assert.same({ 0.5, 9, 0, -1, 0 }, { a:sweep(b, 16, 0) })
    assert.same({ 0, 10 }, { a.x, b.x })
  end)
end)

describe("a ray", function()
  it("gives a fraction, a point and a normal toward its start", function()
    frames.eachAndTurned(function(f)
      for _, target in ipairs {
        f:circle(15, 0, 3), f:capsule(15, 0, 30, 0, 3), f:capsule(15, -5, 15, 5, 3),
        f:box(12, -1, 2, 9), f:segment(12, -1, 12, 5), f:segment(12, 5, 12, -1),
        f:polygon(12, -5, kinds.L_SHAPE), f:chain(12, -5, kinds.L_SHAPE, true),
      } do
        f:assertHit({ 0.6, 12, 0, -1, 0 }, target:raycast(f:points(0, 0, 20, 0)))
      end
    end)
  end)

  it("hits from either side", function()
    frames.eachAndTurned(function(f)
      for _, target in ipairs {
        f:circle(300, 50, 10), f:box(290, 0, 20, 99), f:capsule(300, 0, 300, 99, 10),
        f:chain(290, 0, { 0, 99, 0, 0, 20, 0, 20, 99 }),
      } do
        f:assertHit({ 0.48, 290, 50, -1, 0 }, target:raycast(f:points(50, 50, 550, 50)))
        f:assertHit({ 0.48, 310, 50, 1, 0 }, target:raycast(f:points(550, 50, 50, 50)))
      end
    end)
  end)

  it("misses what is behind its start or beyond its end", function()
    frames.eachAndTurned(function(f)
      assertMiss(f:box(20, 95, 10, 10):raycast(f:points(100, 100, 1000, 100)))
      for _, shape in ipairs(kinds.standingAt(f, 25, 103)) do
        assertMiss(shape:raycast(f:points(100, 100, 1000, 100)))
        assertMiss(shape:raycast(f:points(100, 100, 32, 100)))
        assert(shape:raycast(f:points(100, 100, 0, 100)))
      end
    end)
  end)

  it("passes out of a shape unreported, and hits a concave one where it comes back", function()
    frames.eachAndTurned(function(f)
      for _, shape in ipairs { f:circle(5, 5, 5), f:box(0, 0, 9, 9), f:capsule(0, 4, 9, 4, 3) } do
        assertMiss(shape:raycast(f:points(5, 5, 50, 20)))
        assertMiss(shape:raycast(f:points(5, 5, 6, 5)))
      end
      local corner = f:polygon(0, 0, kinds.L_SHAPE)
      assertMiss(corner:raycast(f:points(15, 2, 2, 15)))
      f:assertHit({ 0.7, 10, 15, 1, 0 }, corner:raycast(f:points(17, 8, 7, 18)))
    end)
  end)

  it("hits what it only grazes", function()
    frames.each(function(f)
      for _, shape in ipairs {
        f:circle(10, 5, 5), f:box(10, 0, 5, 5), f:capsule(10, 5, 20, 5, 5), f:circle(10, 0, 0),
        f:polygon(10, 0, { 0, 0, 5, 5, -5, 5 }), f:segment(10, 0, 20, 0), f:segment(10, 0, 10, 5),
        f:chain(10, 0, { 5, 5, 0, 0, -5, 5 }),
      } do
        local t, x, y = shape:raycast(f:points(0, 0, 40, 0))
        f:assertFraction(0.25, t)
        f:assertPoint(10, 0, x, y)
      end
    end)
  end)

  it("grazes a circle at the very point of tangency", function()
    frames.each(function(f)
      for _, shape in ipairs { f:circle(-1, -1, 1), f:capsule(-1, -1, -1, 4, 1) } do
        f:assertHit({ 0.6, -1.8, -1.6, -0.8, -0.6 }, shape:raycast(f:points(0, -4, -3, 0)))
      end
    end)
  end)

  it("does not leak between shapes that share a side or a corner", function()
    frames.eachAndTurned(function(f)
      for _, halves in ipairs {
        { f:box(0, 0, 10, 10), f:box(10, 0, 10, 10) },
        { f:segment(0, 3, 10, 0), f:segment(10, 0, 20, 7) },
        { f:polygon(0, 0, { 0, 0, 10, 0, 10, 10 }), f:polygon(10, 0, { 0, 0, 10, 0, 0, 10 }) },
      } do
        for dx = -3, 3 do
          local x1, y1, x2, y2 = f:points(10 + dx, -8, 10 - dx, 8)
          local left, right = halves[1]:raycast(x1, y1, x2, y2), halves[2]:raycast(x1, y1, x2, y2)
          f:assertFraction(0.5, math.min(left or 2, right or 2))
        end
      end
    end)
  end)

  it("that starts on an outline hits at once, unless it leads away", function()
    frames.each(function(f)
      eachFloor(f, function(floor)
        assertMiss(floor:raycast(f:points(25, 0, 30, -5)))
        f:assertFraction(0, floor:raycast(f:points(25, 0, 30, 0)))
        if floor.kind ~= "segment" and floor.kind ~= "chain" then
          f:assertHit({ 0, 25, 0, 0, -1 }, floor:raycast(f:points(25, 0, 30, 5)))
        end
      end)
      f:assertHit({ 0, 3, 4, 0.6, 0.8 }, f:circle(0, 0, 5):raycast(f:points(3, 4, 3, 0)))
      assertMiss(f:circle(0, 0, 5):raycast(f:points(3, 4, 3, 9)))
    end)
  end)

  it("that ends on an outline hits at t = 1", function()
    frames.each(function(f)
      eachFloor(f, function(floor)
        f:assertHit({ 1, 25, 0, 0, -1 }, floor:raycast(f:points(20, -8, 25, 0)))
      end)
    end)
  end)

  it("of no length misses from outside and from inside", function()
    kinds.each(function(shape)
      assertMiss(shape:raycast(9, 9, 9, 9))
      assertMiss(shape:raycast(0.5, 0.25, 0.5, 0.25))
    end)
  end)

  it("from far away still finds a small circle", function()
    local t, x, y, nx, ny = carom.newCircle(0, 0, 5):raycast(-1e9, 3, 1e9, 3)
    near({ 0.5 - 2e-9, -4, 3, -0.8, 0.6 }, { t, x, y, nx, ny }, 1e9 * 2 ^ -44)
  end)
end)

describe("reflect", function()
  it("turns back the part along the normal, times the restitution", function()
    frames.eachAndTurned(function(f)
      local vx, vy = f:vector(3, 4)
      local nx, ny = f:direction(0, -1)
      f:assertVector(3, -4, carom.reflect(vx, vy, nx, ny))
      f:assertVector(3, -2, carom.reflect(vx, vy, nx, ny, 0.5))
      f:assertVector(3, 0, carom.reflect(vx, vy, nx, ny, 0))
    end)
  end)

  it("leaves a velocity that is already leaving", function()
    assert.same({ 0.1, -4 }, { carom.reflect(0.1, -4, 0, -1, 0.5) })
    assert.same({ 0.1, 0 }, { carom.reflect(0.1, 0, 0, -1) })
  end)
end)

describe("a sweep of a box that starts in another", function()
  it("gives the bits of their contact, also where two ways out are as short", function()
    local other = carom.newRectangle(0.1, 0.3, 1.2, 1.4)
    for _, at in ipairs { { 0.1, 0.3 }, { 0.1, 0.4 }, { 0.1, 0.2 }, { 0.7, 0.3 }, { -0.3, 0.2 } } do
      for _, size in ipairs { { 1.2, 1.4 }, { 2, 1.4 }, { 1.2, 0.7 } } do
        local box = carom.newRectangle(at[1], at[2], size[1], size[2])
        for _, pair in ipairs { { box, other }, { other, box } } do
          local nx, ny, _, x, y = pair[1]:contact(pair[2])
          assert.same({ 0, x, y, nx, ny }, { pair[1]:sweep(pair[2], 3, 1) })
        end
      end
    end
  end)
end)

describe("a point that starts about a rounding from a corner of a concave polygon", function()
  local OUTLINE =
    { 50, 0, 10, 7, 15, 48, -4, 12, -40, 29, -30, 0, -40, -29, -9, -28, 15, -48, 8, -6 }
  local ROUNDING = 150 * 2 ^ -44

  it("hits the tip that it heads into", function()
    local star = carom.newPolygon(100, 100, OUTLINE)
    local t, x, y = star:raycast(150 + 1.2 * ROUNDING, 100, 140, 100)
    near({ 0, 150, 100 }, { t, x, y }, 1e-10, "hit")
  end)

  it("never gets inside without a hit", function()
    local star = carom.newPolygon(100, 100, OUTLINE)
    rounds(3000, function(random)
      local corner, angle = random:integer(1, #OUTLINE / 2), random:between(0, 2 * math.pi)
      local x = 100 + OUTLINE[2 * corner - 1] + random:between(-3, 3) * ROUNDING
      local y = 100 + OUTLINE[2 * corner] + random:between(-3, 3) * ROUNDING
      local dx, dy = math.cos(angle), math.sin(angle)
      if not star:contains(x + dx, y + dy) then return end
      assert(carom.newCircle(x, y, 0):sweep(star, dx, dy), "the sweep misses")
      assert(star:contains(x, y) or star:raycast(x, y, x + dx, y + dy), "the ray misses")
    end)
  end)
end)

describe("a segment whose end is a hair past the tip of a concave polygon", function()
  it("hits it at once when it goes on", function()
    local dart = carom.newPolygon(100, 100, { 50, 0, -40, 30, -10, 0, -40, -30 })
    local needle = carom.newSegment(160, 100, 150 - 2e-11, 100)
    local t, x, y = needle:sweep(dart, -20, 0)
    near({ 0, 150, 100 }, { t, x, y }, 1e-10, "hit")
    assertMiss(needle:sweep(dart, 20, 0))
  end)
end)

describe("a start about a rounding from where the ramps of a map meet tip to tip", function()
  local RAMPS = { [2] = { 0, 16, 16, 0, 16, 16 }, [3] = { 0, 8, 16, 16, 0, 16 } }
  local ROUNDING = 82.1 * 2 ^ -44
  local function newMap(tiles) return carom.newTileMap(50.1, 50.1, 16, 16, 2, tiles, RAMPS) end

  it("is a hit for a ray that heads into a ramp", function()
    local x, y = 66.1 - 0.66 * ROUNDING, 66.1 - 0.86 * ROUNDING
    local t, hitX, hitY = newMap { 3, 3, 3, 3 }:raycast(x, y, x + 2, y - 1)
    near({ 0, 66.1, 66.1 }, { t, hitX, hitY }, 1e-10, "hit")
  end)

  it("is a hit for a segment whose end has sunk into a ramp", function()
    local x, y = 66.1 + 1.66 * ROUNDING, 66.1 + 0.69 * ROUNDING
    local needle = carom.newSegment(x + 0.24, y - 0.97, x, y)
    local t, hitX, hitY, nx, ny = needle:sweep(newMap { 0, 2, 2, 1 }, -0.24, 0.97)
    near({ 0, 66.1, 66.1, -0.5 ^ 0.5, -0.5 ^ 0.5 }, { t, hitX, hitY, nx, ny }, 1e-10, "hit")
  end)

  it("never gets inside without a hit", function()
    rounds(3000, function(random)
      local tiles = {}
      for i = 1, 4 do tiles[i] = random:integer(0, 3) end
      local map, angle = newMap(tiles), random:between(0, 2 * math.pi)
      local x = 66.1 + random:between(-2, 2) * ROUNDING
      local y = 66.1 + random:between(-2, 2) * ROUNDING
      local dx, dy = math.cos(angle), math.sin(angle)
      if not map:contains(x + dx, y + dy) then return end
      assert(carom.newCircle(x, y, 0):sweep(map, dx, dy), "the point misses")
      assert(carom.newSegment(x - dx, y - dy, x, y):sweep(map, dx, dy), "the segment misses")
      assert(map:contains(x, y) or map:raycast(x, y, x + dx, y + dy), "the ray misses")
    end)
  end)
end)
