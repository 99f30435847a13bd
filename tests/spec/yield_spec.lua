local carom = require "carom"
local core = require "carom.core"
local frames = require "support.frames"
local near = require "support.near"
local throng = require "support.throng"
local validation = require "support.validation"

local RULES, MAKERS = throng.RULES, throng.MAKERS

local function add(world, shape, layer, vx, vy, weight)
  shape:setVelocity(vx or 0, vy or 0)
  shape.weight = weight or 1
  return world:add(shape, layer)
end

local function deepestOverlap(world, ...)
  local deepest = 0
  for a, b in world:collisions(...) do deepest = math.max(deepest, (select(3, a:contact(b)))) end
  return deepest
end

-- Returns the longest way that any of the crowd went, and the mean.
local function advance(world, ...)
  local before, count = world:getPositions("crowd")
  world:advance(1, "crowd", ...)
  local after, longest, sum = world:getPositions("crowd"), 0, 0
  for i = 1, 2 * count, 2 do
    local way = math.sqrt((after[i] - before[i]) ^ 2 + (after[i + 1] - before[i + 1]) ^ 2)
    longest, sum = math.max(longest, way), sum + way
  end
  return longest, sum / count
end

describe("a member that yields", function()
  it("stops behind one that stands, and keeps its velocity", function()
    local extremes = { frames.new { scale = 2 ^ -100 }, frames.new { shift = 2 ^ 36 } }
    for _, list in ipairs { frames.sizes, extremes } do
      frames.each(function(f)
        for _, make in ipairs {
          function(x) return f:circle(x, 0, 5) end,
          function(x) return f:box(x - 5, -5, 10, 10) end,
        } do
          local world, vx, vy = carom.newWorld(RULES), f:vector(4, 0)
          local walker, other = add(world, make(0), "crowd", vx, vy), add(world, make(16), "crowd")
          local start = f:casePoint(walker:getPosition())
          local otherStart = f:casePoint(other:getPosition())
          world:advance(1, "crowd")
          near(4, f:casePoint(walker:getPosition()) - start, 0.01)
          world:advance(1, "crowd")
          near(6, f:casePoint(walker:getPosition()) - start, 0.15)
          near(0, f:casePoint(other:getPosition()) - otherStart, 0.15)
          assert.same({ vx, vy }, { walker:getVelocity() })
        end
      end, list)
    end
  end)

  it("goes round one that stands, and past one that comes head on", function()
    for name, make in pairs { circles = MAKERS.circles, boxes = MAKERS.boxes } do
      local world = carom.newWorld(RULES)
      local a, b = add(world, make(0, 0), "crowd", 2, 0), add(world, make(40, 0), "crowd", -2, 0)
      local c = add(world, MAKERS.circles(0, 100), "crowd", 2, 0)
      add(world, MAKERS.circles(30, 101), "crowd")
      for _ = 1, 40 do
        advance(world)
        assert.is_true(deepestOverlap(world) < 1, name)
      end
      assert(a.x > 60 and b.x < -20 and c.x > 45, name)
      assert(a.y > 0 and b.y < 0, "each keeps to its right")
    end
  end)

  it("stops at the mouth of another's hollow, but may stay in it", function()
    local world = carom.newWorld(RULES)
    local cup = { 0, -20, 40, -20, 40, 20, 0, 20, 0, 16, 36, 16, 36, -16, 0, -16 }
    add(world, carom.newPolygon(0, 0, cup), "crowd", 0, 0, 1e9)
    local outside = add(world, carom.newCircle(-20, 0, 3), "crowd", 2, 0)
    local inside = add(world, carom.newCircle(10, 0, 3), "crowd", 2, 0)
    for _ = 1, 30 do advance(world) end
    near({ -3, 0, 33, 0 }, { outside.x, outside.y, inside.x, inside.y }, 0.1)
  end)

  it("moves, turns and reports exactly as one that does not, while it is alone", function()
    for _, response in ipairs { "slide", "bounce", "touch" } do
      for name, make in pairs(MAKERS) do
        local function play(toOthers)
          local world, log = carom.newWorld(), {}
          local shape = throng.fill(world, 1, make)[1]
          for x = -40, 80, 16 do world:add(carom.newRectangle(x, 10, 16, 16), "wall") end
          world:add(carom.newCircle(70, 0, 9), "wall")
          world:add(carom.newCircle(20, 0, 3), "coin")
          add(world, carom.newCircle(40, 0, 3), "wall").sensor = true
          for _ = 1, 40 do
            shape:setVelocity(23, 7)
            local responses = { crowd = toOthers, wall = response, coin = "cross" }
            for _, hit in ipairs((world:advance(0.1, "crowd", responses, {}))) do
              log[#log + 1] = { hit.t, hit.response, hit.other.x, hit.mover == shape }
            end
            log[#log + 1] = { shape.x, shape.y, shape:getVelocity() }
          end
          return log
        end
        assert.same(play(nil), play("yield"), name)
      end
    end
  end)

  it("shoves one that is much lighter at its own speed, and is not moved by it", function()
    local world = carom.newWorld(RULES)
    local ogre = add(world, carom.newCircle(0, 0, 8), "crowd", 2, 0, 100)
    local imp = add(world, carom.newCircle(16, 0, 8), "crowd")
    local statue = add(world, carom.newCircle(0, 100, 8), "crowd", 0, 0, 1e9)
    add(world, carom.newCircle(-12, 100, 8), "crowd", 2, 0)
    for _ = 1, 50 do advance(world) end
    near({ 100, 116 }, { ogre.x, imp.x }, 1.5)
    near(0, statue.x, 1e-6)
  end)

  it("is held off by light ones that cannot move", function()
    for _, weight in ipairs { 100, 1000 } do
      local world, row = carom.newWorld(RULES), {}
      world:add(carom.newRectangle(-10, -50, 10, 100), "wall")
      for i = 1, 3 do row[i] = add(world, carom.newCircle(16 * i - 8, 0, 8), "crowd") end
      row[3].weight, row[3].vx = weight, -2
      for _ = 1, 100 do advance(world) end
      near({ 8, 24, 40 }, { row[1].x, row[2].x, row[3].x }, 1)
      assert.is_true(advance(world) < 0.01)
    end
  end)

  it("meets a wall that it presses on among others, and none that they keep it from", function()
    local world = carom.newWorld(RULES)
    local wall = world:add(carom.newRectangle(-10, -50, 10, 100), "wall")
    local front = add(world, carom.newCircle(5, 0, 5), "crowd", -2, 0)
    local back = add(world, carom.newCircle(15, 0, 5), "crowd", -12, 0)
    local hits, n = world:advance(1, "crowd", nil, {})
    assert.same({ 1, true, true }, { n, hits[1].mover == front, hits[1].other == wall })
    assert.same({ 5, 0, -12 }, { front.x, front.vx, back.vx })
  end)

  it("slides over the seams of a floor among others", function()
    for _, make in ipairs { MAKERS.circles, MAKERS.boxes } do
      local world, shapes = carom.newWorld(RULES), {}
      for x = -64, 256, 16 do world:add(carom.newRectangle(x, 6, 16, 16), "wall") end
      for i = 1, 3 do shapes[i] = add(world, make(-15 * i, 0), "crowd") end
      for _ = 1, 100 do
        for _, shape in ipairs(shapes) do shape:setVelocity(2, 1) end
        advance(world)
      end
      near({ 185, 170, 155 }, { shapes[1].x, shapes[2].x, shapes[3].x }, 0.01)
    end
  end)
end)

describe("a crowd that yields", function()
  for name, make in pairs(MAKERS) do
    it("of " .. name .. " packs against a wall and round a point, and is calm", function()
      for _, speed in ipairs { 2, 4 } do
        local world = carom.newWorld(RULES)
        local shapes = throng.fill(world, 100, make)
        world:add(carom.newSegment(80, -500, 90, 500), "wall")
        for frame = 1, 160 do
          throng.aim(shapes, speed == 2 and 0 or 200, 0, speed)
          local longest, mean = advance(world)
          assert.is_true(longest <= 2 * speed, "a jump")
          if frame == 160 then near(0, mean / speed, 0.15, "mean motion") end
        end
        near(0, deepestOverlap(world, "crowd"), 1.5, "deepest overlap")
        assert.equal(0, deepestOverlap(world, "crowd", "wall"))
        for _, shape in ipairs(shapes) do assert(shape.x < 90 and math.abs(shape.y) < 250) end
      end
    end)
  end

  it("fans out from one point, each by no more than its step and its radius", function()
    for _, name in ipairs { "circles", "boxes", "turned boxes", "crosses" } do
      local world, make = carom.newWorld(RULES), MAKERS[name]
      throng.fill(world, 100, function(_, _, random) return make(7, 7, random) end)
      local longest, mean = advance(world)
      assert(longest <= 6.2 and mean > 3.5)
      for _ = 1, 100 do assert.is_true(advance(world) <= 6.2) end
      near(0, deepestOverlap(world), 0.5)
    end
  end)

  it("finds its neighbours beside a giant, and with a stray far away", function()
    local world = carom.newWorld(RULES)
    local shapes = throng.fill(world, 100, MAKERS.circles)
    add(world, carom.newCircle(-1e15, 1e15, 6), "crowd")
    add(world, carom.newCircle(5080, 0, 5000), "crowd", 0, 0, 1e9)
    for _ = 1, 80 do
      throng.aim(shapes, 300, 0, 2)
      advance(world)
    end
    near(0, deepestOverlap(world), 1)
    assert.is_true(shapes[50].x > 70)
  end)

  it("gives the same bits on every kernel and any number of threads", function()
    local threads = carom.getThreads()
    finally(function()
      core.useKernel(core.kernels[1])
      carom.setThreads(threads)
    end)
    local hashes = {}
    for _, kernel in ipairs(core.kernels) do
      core.useKernel(kernel)
      local world = throng.large()
      local start = world:save()
      for _, count in ipairs(kernel == core.kernels[1] and { 1, 2, 3, 8 } or { 2 }) do
        carom.setThreads(count)
        world:restore(start)
        for _ = 1, 2 do world:advance(1, "crowd") end
        hashes[#hashes + 1] = world:hash()
        assert.equal(hashes[1], hashes[#hashes], kernel .. " on " .. count)
      end
      world:restore(start)
      assert.are_not.equal(hashes[1], world:hash())
    end
  end)
end)

describe("yield in advance", function()
  validation.during(setup, teardown)

  local function twoOverlapping(rules, layerA, layerB)
    local world = carom.newWorld(rules)
    return world, add(world, carom.newCircle(0, 0, 5), layerA or "crowd"),
      add(world, carom.newCircle(6, 0, 5), layerB or "crowd")
  end

  for name, responses in pairs {
    ["a table"] = { crowd = "yield" },
    ["the bare name"] = "yield",
    ["a function"] = function() return "yield" end,
  } do
    it("may be given as " .. name, function()
      local world, a, b = twoOverlapping()
      world:advance(1, "crowd", responses)
      near({ -2, 8 }, { a.x, b.x }, 1e-5)
    end)
  end

  it("asks a function about the walls of a crowd", function()
    local world = carom.newWorld()
    local shapes = throng.fill(world, 49, MAKERS.circles)
    local fence = world:add(carom.newSegment(60, -500, 60, 500), "wall")
    world:add(carom.newSegment(50, -500, 50, 500), "wall")
    local function respond(_, other)
      return other.layer == "crowd" and "yield" or other == fence and "slide"
    end
    for _ = 1, 60 do
      throng.aim(shapes, 200, 0, 2)
      assert.is_true(advance(world, respond) <= 4)
    end
    near(0, deepestOverlap(world, "crowd"), 2)
    local right = 0
    for _, shape in ipairs(shapes) do right = math.max(right, shape.x) end
    near(54, right, 1e-9)
  end)

  it("goes by pairs of layers", function()
    for _, case in ipairs {
      { { imp = { ogre = "yield" }, ogre = { imp = "yield" } }, -2, 8 },
      { { imp = { imp = "yield" }, ogre = { ogre = "yield" } }, 0, 6 },
      { { imp = { ogre = "yield" }, ogre = { ogre = "yield" } }, -3.5, 6 },
      { { imp = { ogre = "yield" }, ogre = {} }, -4, 6 },
      { { imp = { imp = "yield", ogre = "slide" }, ogre = { ogre = "yield" } }, -4, 6 },
    } do
      local world, imp, ogre = twoOverlapping(case[1], "imp", "ogre")
      world:advance(1)
      near({ case[2], case[3] }, { imp.x, ogre.x }, 1e-5)
    end
  end)

  it("is a slide on a layer that is not advanced, and in a move", function()
    local rules = { imp = { imp = "yield", ogre = "yield" }, ogre = { imp = "yield" } }
    local world, imp, ogre = twoOverlapping(rules, "imp", "ogre")
    imp.x, imp.vx = -10, 20
    world:advance(1, "imp")
    assert.same({ -4, 0, 6 }, { imp.x, imp.vx, ogre.x })
    assert.equal(6, (world:move(ogre, -50, 0)))
  end)

  it("goes after the layers that do not yield", function()
    local world = carom.newWorld(RULES)
    local member = add(world, carom.newCircle(0, 0, 5), "crowd", 10, 0)
    add(world, carom.newRectangle(5, -50, 10, 100), "wall", 7, 0)
    world:advance(1)
    assert.equal(7, member.x)
  end)

  it("ignores sensors and disabled or one-way shapes, and takes attached ones along", function()
    local world, a, b = twoOverlapping(RULES)
    local sensor = add(world, carom.newCircle(3, 0, 5), "crowd", 0, 1)
    local disabled = add(world, carom.newCircle(3, 0, 5), "crowd", 0, 2)
    local ledge = add(world, carom.newCircle(3, 0, 5), "crowd", 0, 3)
    local hat = add(world, carom.newCircle(0, -30, 5), "crowd")
    sensor.sensor, disabled.enabled = true, false
    ledge:setOneWay(0, -1)
    hat:attach(a)
    local hits, crossed = world:advance(1, "crowd", nil, {}), {}
    near({ -2, 0, 8, 0, 3, 1, 3, 2, 3, 3, -2, -30 }, world:getPositions("crowd"), 1e-5)
    for _, hit in ipairs(hits) do
      assert(hit.response == "cross" and (hit.mover == sensor or hit.other == sensor))
      crossed[hit.mover] = true
    end
    assert.is_true(crossed[a] and crossed[b])
  end)

  it("changes nothing after an error", function()
    local world = carom.newWorld(RULES)
    local shapes = throng.fill(world, 30, MAKERS.boxes)
    local wall = add(world, carom.newRectangle(-100, 20, 200, 10), "wall", 1, 0)
    throng.aim(shapes, 0, 0, 4)
    local before = world:hash()
    local function respond(_, other) return other == wall and error("no") or "yield" end
    assert.error_matches(function() world:advance(1, "crowd", respond) end, "no")
    assert.equal(before, world:hash())
    add(world, carom.newCircle(1e15, 0, 1), "crowd", 1, 0)
    before = world:hash()
    assert.error_matches(function() world:advance(1) end, "1e15")
    assert.equal(before, world:hash())
  end)
end)
