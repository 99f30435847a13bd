-- The response "push".
local carom = require "carom"
local frames = require "support.frames"
local near = require "support.near"
local tiles = require "support.tiles"
local yards = require "support.yard"

local box, unpack = carom.newRectangle, table.unpack or unpack
local RULES = yards.RULES

local function row(yard, count, y, gap)
  local crates = {}
  for i = 1, count do crates[i] = yard:crate((i - 1) * (16 + (gap or 0)), y) end
  return crates
end

describe("a move that pushes", function()
  it("takes a crate ahead of it, and says so", function()
    local world = carom.newWorld(RULES)
    local player = world:add(box(0, 0, 10, 10), "player")
    local crate = world:add(box(20, 0, 10, 10), "crate")
    local x, y, hits, n = world:move(player, 40, 0)
    assert.same({ 40, 0, 1, 50, 0 }, { x, y, n, crate.x, crate.y })
    local hit = hits[1]
    assert.same({ crate, "push", 0.25, -1, 0, 10, 1, 0 },
      { hit.other, hit.response, hit.t, hit.nx, hit.ny, hit.touchX, hit.dirX, hit.dirY })
  end)

  it("closes up a row, as far as a wall lets it", function()
    for _, steps in ipairs { 1, 7 } do
      yards.eachKind(RULES, function(yard, kind)
        local player, crates = yard:player(-10, -2, kind), row(yard, 4, -20, 2)
        local wall = yard:box("solid", 100, -50, 0.5, 100)
        for _ = 1, steps do yard:move(player, 9 / steps, 0) end
        for i, shift in ipairs { 5, 3, 1, 0 } do yard:assertShift(shift, 0, crates[i]) end
        local hits
        for _ = 1, steps do hits = yard:move(player, 500 / steps, 0) end
        yard:assertShift(40, 0, player)
        yard:assertShift(30, 0, crates[4])
        assert.same({ 1, crates[1], "push" }, { #hits, hits[1].other, hits[1].response })
        assert.is_false(crates[4]:overlaps(wall) or player:overlaps(crates[1]))
      end)
    end
  end)

  it("is the same by check, which moves nothing", function()
    local yard = yards.new(frames.sizes[1], RULES)
    local player = yard:player(-10, 0)
    row(yard, 3, -16)
    yard:box("solid", 60, -50, 9, 100)
    local hash = yard.world:hash()
    local x, y, hits = yard.world:check(player, 50, -24)
    assert.same({ 0, -24, "push", hash }, { x, y, hits[1].response, yard.world:hash() })
    assert.same({ x, y, hits, 1 }, { yard.world:move(player, 50, -24) })
  end)

  it("pushes no farther than it gets itself", function()
    yards.each(RULES, function(yard)
      local player, crate = yard:player(-6, 0), yard:crate(0, -16)
      yard:box("solid", 5, -60, 10, 40)
      yard:move(player, 30, 0)
      yard:assertShift(5, 0, player, crate)
    end)
  end)

  it("moves neither of two crates abreast if one is stuck", function()
    yards.each(RULES, function(yard)
      local player, free, stuck = yard:player(-6, 0), yard:crate(0, -30), yard:crate(0, -12)
      yard:box("solid", 19, -10, 10, 40)
      for _ = 1, 2 do
        yard:move(player, 30, 0)
        yard:assertShift(3, 0, player, free, stuck)
      end
    end)
  end)

  it("pushes a face squarely, and comes off its end", function()
    yards.each(RULES, function(yard)
      local player, crate = yard:box("player", 0, 0, 10, 10), yard:box("crate", 10, 0, 10, 10)
      yard:move(player, 30, 30)
      yard:assertShift(30, 30, player)
      near({ 10, 0 }, { yard:shiftOf(crate) }, yard.f.angle and 3 or yard:tolerance())
    end)
  end)

  it("rolls a ball aside, much as small steps would", function()
    local ends = {}
    for i, steps in ipairs { 1, 400 } do
      local world = carom.newWorld(RULES)
      local player = world:add(carom.newCircle(0, 0, 8), "player")
      local ball = world:add(carom.newCircle(20, 5, 8), "crate")
      for step = 1, steps do world:move(player, 100 * step / steps, 0) end
      near({ 100, 0 }, { player:getPosition() }, 1e-9)
      ends[i] = { ball:getPosition() }
    end
    near(16, ends[2][2], 0.1)
    near(ends[2], ends[1], 8)
  end)

  it("keeps its way while a wall leads the crate aside", function()
    local world = carom.newWorld(RULES)
    world:add(carom.newPolygon(20, 10, { 0, 0, 100, -100, 100, 0 }), "solid")
    local player = world:add(box(0, -50, 10, 60), "player")
    local crate = world:add(box(10, 0, 10, 10), "crate")
    near({ 6, -50 }, { (world:move(player, 6, -50)), player.y }, 1e-9)
    near({ 16, -6 }, { crate:getPosition() }, 1e-9)
  end)

  it("pushes after a bounce", function()
    local world = carom.newWorld { ball = { solid = "bounce", crate = "push" } }
    world:add(box(15, -50, 10, 100), "solid")
    local ball = world:add(box(0, 0, 10, 10), "ball")
    local crate = world:add(box(-15, 0, 10, 10), "crate")
    world:move(ball, 20, 0)
    assert.same({ -10, -20 }, { ball.x, crate.x })
  end)
end)

describe("a pushed shape", function()
  local function line(rules, ...)
    local world, shapes = carom.newWorld(rules), {}
    for i, layer in ipairs { ... } do shapes[i] = world:add(box(10 * i - 10, 0, 10, 10), layer) end
    return world, shapes
  end

  local function xsOf(shapes)
    local xs = {}
    for i, shape in ipairs(shapes) do xs[i] = shape.x end
    return xs
  end

  it("goes by its own rule", function()
    for response, xs in pairs {
      push = { 5, 15, 25 }, cross = { 5, 15, 20 },
      slide = { 0, 10, 20 }, touch = { 0, 10, 20 }, bounce = { 0, 10, 20 }, yield = { 0, 10, 20 },
    } do
      local world, shapes = line({ a = { b = "push" }, b = { c = response } }, "a", "b", "c")
      world:move(shapes[1], 5, 0)
      assert.same({ response, xs }, { response, xsOf(shapes) })
    end
  end)

  it("goes by the mover's responses if it has none, in every form", function()
    local function respond(_, other) return other.layer == "wall" and "slide" or "push" end
    for _, responses in ipairs { { crate = "push", wall = "slide" }, respond } do
      local world, shapes = line(nil, "player", "crate", "crate", "crate")
      world:add(box(47, 0, 10, 10), "wall")
      for frame = 1, 4 do
        local _, _, hits = world:move(shapes[1], 2 * frame, 0, responses)
        local x = math.min(2 * frame, 7)
        assert.same({ { x, x + 10, x + 20, x + 30 }, "push" }, { xsOf(shapes), hits[1].response })
      end
    end
    local world, shapes = line(nil, "a", "b", "c")
    world:move(shapes[1], 5, 0, "push")
    assert.same({ 5, 15, 25 }, xsOf(shapes))
  end)

  it("does not push back, where rules go in a circle", function()
    local world, shapes = line({ a = { b = "push" }, b = { a = "push" } }, "a", "b", "a", "b")
    world:move(shapes[1], 5, 0)
    assert.same({ 5, 15, 25, 35 }, xsOf(shapes))
  end)

  it("that hooks its pusher never overlaps it", function()
    local world = carom.newWorld { a = "push" }
    local outline = { -4, -9, 0, -9, 0, 10, 10, 10, 10, -9, 14, -9, 14, 14, -4, 14 }
    local cup = world:add(carom.newPolygon(0, 0, outline), "a")
    local peg = world:add(box(0, 0, 10, 10), "a")
    world:move(peg, 5, 0)
    assert.is_false(peg:overlaps(cup))
  end)

  it("is a wall if it is a map or attached, and takes its own family along", function()
    local world, shapes = line({ a = "push", hat = {} }, "a", "a")
    local hat = world:add(box(10, -20, 4, 4), "hat")
    hat:attach(shapes[2])
    world:move(shapes[1], 5, 0)
    assert.equal(15, hat.x)
    shapes[2]:attach(world:add(box(0, 50, 1, 1), "hat"))
    assert.equal(5, (world:move(shapes[1], 9, 0)))
    local map = world:add(tiles.map(16, { "#" }), "a")
    map:setPosition(-20, 0)
    assert.same({ -4, -20 }, { (world:move(shapes[1], -9, 0)), map.x })
  end)

  it("is not a sensor or a disabled shape", function()
    for field, value in pairs { sensor = true, enabled = false } do
      local world, shapes = line({ a = "push" }, "a", "a", "a")
      shapes[3][field] = value
      world:move(shapes[1], 5, 0)
      assert.same({ 5, 15, 20 }, xsOf(shapes))
    end
  end)

  it("stays where it was if the function raises an error", function()
    local world, shapes = line(nil, "a", "b", "c", "d")
    local function respond(_, other) return assert(other.layer ~= "d", "oops") and "push" end
    assert.error_matches(function() world:move(shapes[1], 5, 0, respond) end, "oops")
    assert.same({ 0, 10, 20, 30 }, xsOf(shapes))
  end)

  it("is one of at most 256 in a row", function()
    for count, x in pairs { [256] = 5, [257] = 0 } do
      local world = carom.newWorld { a = "push" }
      local first = world:add(box(0, 0, 10, 10), "a")
      for i = 1, count do world:add(box(10 * i, 0, 10, 10), "a") end
      assert.equal(x, (world:move(first, 5, 0)))
    end
  end)
end)

describe("a walk that pushes", function()
  it("keeps its speed while the row moves, and has a wall once it stops", function()
    yards.eachKind(RULES, function(yard, kind)
      yard:floor()
      local player, crates = yard:player(-6, 0, kind), row(yard, 3, -16)
      yard:box("solid", 58, -50, 10, 50)
      for frame = 1, 5 do
        local ground, wall, _, hits = yard:walk(player, 103)
        yard:assertShift(103 / 60 * frame, 0, player, unpack(crates))
        near({ 103, 0 }, { yard:velocityOf(player) }, yard:tolerance())
        assert.same({ "slide", "push" }, { ground.response, hits[1].response })
        assert.is_nil(wall)
      end
      local ground, wall = yard:walk(player, 103)
      yard:assertShift(10, 0, player, unpack(crates))
      assert.same({ "solid", crates[1], "push" }, { ground.other.layer, wall.other, wall.response })
      near({ 0, 0 }, { yard:velocityOf(player) }, yard:tolerance())
    end)
  end)

  it("stands on a crate as on any ground", function()
    yards.eachKind(RULES, function(yard, kind)
      local player, crate = yard:player(8, -18, kind), yard:crate(0, -16)
      local ground = yard:walk(player, 60, 600)
      assert.same({ crate, "push" }, { ground.other, ground.response })
      yard:assertShift(0, 0, crate)
      yard:assertShift(1, 2, player)
    end)
  end)

  it("takes along what rests on the row, once", function()
    yards.each(RULES, function(yard)
      yard:floor()
      local player, crates = yard:player(-6, 0), row(yard, 3, -16)
      local pushedToo, bridge = yard:crate(0, -32), yard:crate(24, -32)
      local top = yard:player(30, -32)
      for _ = 1, 5 do yard:walk(player, 120) end
      yard:assertShift(10, 0, player, crates[3], pushedToo, bridge, top)
    end)
  end)

  it("leaves what rests mostly on a shelf, and the level itself", function()
    yards.each(RULES, function(yard)
      yard:floor()
      local player, crate = yard:player(-6, 0, "circle"), yard:crate(0, -16)
      local shelf, shelved = yard:box("solid", 30, -16, 20, 1), yard:box("crate", 14, -20, 36, 4)
      local roof = yard:box("solid", 0, -20, 10, 4)
      yard:walk(player, 120)
      yard:assertShift(2, 0, crate)
      yard:assertShift(0, 0, shelf, shelved, roof)
    end)
  end)

  it("carries nothing under move, which knows no up", function()
    local yard = yards.new(frames.sizes[1], RULES)
    local player, crate, top = yard:player(-6, 0, "circle"), yard:crate(0, -16), yard:crate(0, -32)
    yard:move(player, 2, 0)
    yard:assertShift(2, 0, crate)
    yard:assertShift(0, 0, top)
  end)

  it("takes a stack over a hill at full speed, and not up a cliff", function()
    local hill = { -100, 0, 40, 0, 100, -30, 130, -30, 190, 0, 300, 0, 320, -60, 320, 20, -100, 20 }
    yards.each(RULES, function(yard)
      yard:add(yard.f:polygon(0, 0, hill), "solid")
      local player, crate, top = yard:player(-6, 0), yard:crate(0, -16), yard:crate(4, -32)
      for frame = 1, 150 do
        assert(yard:walk(player, 120), "no ground")
        assert(yard:walk(crate) and yard:walk(top), "a crate has no ground")
        near(math.min(2 * frame, 284), (yard:shiftOf(crate)), 1e-4)
        near(select(2, yard:shiftOf(crate)), select(2, yard:shiftOf(top)), 1e-4)
      end
      near({ 284, 0 }, { yard:shiftOf(top) }, 1e-4)
    end, { frames.exact[1], frames.exact[6], frames.exact[12], frames.exact[31], frames.turned[1] })
  end)

  it("pushes a crate across tiles and off their edge", function()
    local yard = yards.new(frames.sizes[1], RULES)
    yard:add(tiles.map(16, { "#####" }), "solid")
    local player, crate = yard:player(10, 0), yard:crate(16, -16)
    for _ = 1, 33 do yard:walk(player, 120) end
    yard:assertShift(66, 0, player, crate)
    assert.is_nil((yard:walk(crate)))
  end)

  it("lifts a crate with its head", function()
    yards.each(RULES, function(yard)
      local player, crate = yard:player(8, 0), yard:crate(0, -41)
      local _, _, ceiling = yard:walk(player, 0, -300)
      yard:assertShift(0, -5, player)
      yard:assertShift(0, -4, crate)
      assert.is_nil(ceiling)
    end)
  end)
end)

describe("an advance that pushes", function()
  local function newRow(rules)
    local world, shapes = carom.newWorld(rules), {}
    -- The second crate's turn comes before the player's, and the first one's after.
    for _, i in ipairs { 3, 1, 2 } do
      shapes[i] = world:add(box(10 * i, 0, 10, 10), i == 1 and "player" or "crate")
    end
    shapes[1].vx = 4
    return world, unpack(shapes)
  end

  it("keeps its speed while the row moves, and loses it at a wall", function()
    for _, responses in ipairs { false, "push", function() return "push" end } do
      local world, player, first, second = newRow(RULES)
      local wall = world:add(tiles.map(16, { "#" }), "solid")
      wall.x = 46
      local hits, n = world:advance(1, "player", responses or nil, {})
      assert.same({ 14, 24, 34, 4, 0 }, { player.x, first.x, second.x, player.vx, first.vx })
      local hit = hits[1]
      assert.same({ 1, player, first, "push" }, { n, hit.mover, hit.other, hit.response })
      world:advance(1, "player", responses or nil)
      assert.same({ 16, 26, 36, 0 }, { player.x, first.x, second.x, player.vx })
    end
  end)

  it("pushes for a member of a crowd too", function()
    local world = carom.newWorld { slime = { slime = "yield", crate = "push" }, crate = {} }
    local slime = world:add(carom.newCircle(0, 5, 5), "slime")
    local crate = world:add(box(5, 0, 10, 10), "crate")
    slime.vx = 2
    world:advance(1, "slime")
    near({ 2, 7 }, { slime.x, crate.x }, 1e-4)
  end)

  it("puts the pushed back after an error, whenever their own turns were", function()
    for _, layer in ipairs { "player", { "player", "crate" } } do
      local world, _, first, second = newRow(RULES)
      first.vx, second.vx = 1, 1
      world:add(box(0, 99, 1, 1), "player").vx = 1e15
      local hash = world:hash()
      assert.error_matches(function() world:advance(2, layer) end, "1e15")
      assert.equal(hash, world:hash())
    end
  end)
end)
