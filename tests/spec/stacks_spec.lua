-- Stacks and rows on moving solids, and solids that would crush.
local carom = require "carom"
local frames = require "support.frames"
local near = require "support.near"
local tiles = require "support.tiles"
local yards = require "support.yard"

local box = carom.newRectangle
local RULES, SLIDING = yards.RULES, yards.SLIDING
local ORDERS = { { 1, 2, 3 }, { 1, 3, 2 }, { 2, 1, 3 }, { 2, 3, 1 }, { 3, 1, 2 }, { 3, 2, 1 } }

local function walk(world, shape)
  shape.vy = shape.vy + 15
  return world:walk(shape, 1 / 60)
end

describe("a crate with a player on it", function()
  -- The lift, the crate and the player are added in one order, and move in another.
  local function ride(dx, dy, check)
    for _, setting in ipairs {
      { options = { movers = { "crate", "player" } } },
      { options = { movers = { "crate", "player" }, solids = "solid" } },
      { rules = RULES }, { rules = SLIDING },
    } do
      for nth = 1, 2 * #ORDERS * #ORDERS do
        local adding, moving = ORDERS[nth % 6 + 1], ORDERS[math.floor(nth / 6) % 6 + 1]
        local world = carom.newWorld(setting.rules)
        local shapes = { box(0, 100, 64, 8), box(20, 84, 16, 16), box(22, 60, 12, 24) }
        if nth > 36 then shapes[1]:setOneWay(0, -1) end
        for _, i in ipairs(adding) do world:add(shapes[i], ({ "solid", "crate", "player" })[i]) end
        for frame = 1, 30 do
          for _, i in ipairs(moving) do
            if i > 1 then
              assert(walk(world, shapes[i]), "no ground")
            else
              world:moveSolid(shapes[1], frame * dx, 100 + frame * dy, nil, setting.options)
            end
          end
        end
        check(shapes[2], shapes[3])
      end
    end
  end

  it("rises on a lift", function()
    ride(0, -1, function(crate, player)
      assert.same({ 20, 54, 22, 30 }, { crate.x, crate.y, player.x, player.y })
    end)
  end)

  it("rides sideways", function()
    ride(1, 0, function(crate, player)
      assert.same({ 50, 84, 52, 60 }, { crate.x, crate.y, player.x, player.y })
    end)
  end)
end)

describe("a stack", function()
  local WAYS = { { 0.1, -0.1 }, { -700, 0 }, { 0, 900 }, { 300, -1000 }, { -3, 0.7 }, { 40, 40 } }

  it("keeps its shape, whichever way and however far it is taken", function()
    for _, rules in ipairs { RULES, SLIDING } do
      yards.eachKind(rules, function(yard, kind)
        local player, lift = yard:player(12, -48, kind), yard:box("solid", -30, 0, 60, 8)
        local top, low, middle = yard:crate(4, -48), yard:crate(0, -16), yard:crate(2, -32)
        local x, y = 0, 0
        for _, way in ipairs(WAYS) do
          assert.same({}, yard:drive(lift, way[1], way[2]))
          x, y = x + way[1], y + way[2]
          yard:assertShift(x, y, low, middle, top, player)
        end
      end)
    end
  end)

  it("may be a pyramid, of which each is carried once", function()
    yards.each(SLIDING, function(yard)
      local lift, all = yard:box("solid", -30, 0, 100, 8), {}
      for storey = 3, 0, -1 do
        for i = 0, 3 - storey do
          all[#all + 1] = yard:crate(16 * i + 8 * storey, -16 - 16 * storey)
        end
      end
      local x, y = 0, 0
      for _, way in ipairs(WAYS) do
        assert.same({}, yard:drive(lift, way[1], way[2]))
        x, y = x + way[1], y + way[2]
        yard:assertShift(x, y, (table.unpack or unpack)(all))
      end
    end)
  end)

  it("loses its top to a wall, unharmed", function()
    yards.each(RULES, function(yard)
      local lift = yard:box("solid", -30, 0, 60, 8)
      local low, top = yard:crate(0, -16), yard:crate(0, -32)
      yard:box("solid", 20, -60, 10, 43)
      assert.same({}, yard:drive(lift, 10, 0))
      yard:assertShift(10, 0, lift, low)
      yard:assertShift(4, 0, top)
    end)
  end)

  it("stops the lift under a roof, and all of it is crushed", function()
    yards.eachKind(SLIDING, function(yard, kind)
      local lift, crate = yard:box("solid", -30, 0, 60, 8), yard:crate(0, -16)
      local player, beside = yard:player(8, -16, kind), yard:crate(-25, -16)
      yard:box("solid", -100, -70, 200, 10)
      local room = kind == "circle" and 32 or 20
      for _ = 1, 2 do
        assert.same({ crate, player }, yard:drive(lift, 0, -100))
        yard:assertShift(0, -room, lift, crate, player, beside)
      end
      assert.same({}, yard:drive(lift, 0, 5))
      yard:assertShift(0, 5 - room, lift, crate, player, beside)
    end)
  end)

  it("rides a tile map", function()
    local yard = yards.new(frames.sizes[1], RULES)
    local map = yard:add(tiles.map(16, { "####" }), "solid")
    local crate, player = yard:crate(8, -16), yard:player(16, -16)
    yard:drive(map, 7, -30)
    yard:assertShift(7, -30, crate, player)
  end)

  it("stays a stack on a beam that tilts", function()
    local world = carom.newWorld(RULES)
    local beam = world:add(box(0, 0, 200, 8, 100, 0), "solid")
    local crate = world:add(box(40, -16, 16, 16), "crate")
    local player = world:add(box(42, -40, 12, 24), "player")
    for frame = 1, 30 do assert.same({}, (world:moveSolid(beam, 0, 0, -frame / 100))) end
    assert.is_true(crate.y < -28)
    near({ 2, -24 }, { player.x - crate.x, player.y - crate.y }, 1e-9)
  end)
end)

describe("a row before a ram", function()
  local function rowIn(yard, kind)
    yard:floor()
    local ram = yard:box("solid", -20, -30, 20, 30)
    return ram, yard:crate(30, -16), yard:player(60, 0, kind), yard:crate(10, -16)
  end

  it("closes up and goes ahead of it, with what rests on it", function()
    for _, steps in ipairs { 1, 50 } do
      yards.eachKind(SLIDING, function(yard, kind)
        local ram, second, player, first = rowIn(yard, kind)
        local rider = yard:crate(30, -32)
        for _ = 1, steps do assert.same({}, yard:drive(ram, 20 / steps, 0)) end
        yard:assertShift(10, 0, first)
        yard:assertShift(6, 0, second, rider)
        assert.same({}, yard:drive(ram, 200, 0))
        yard:assertShift(206, 0, second, rider)
        yard:assertShift(198, 0, player)
      end, steps > 1 and frames.sizes or nil)
    end
  end)

  it("stops it at a wall", function()
    yards.eachKind(RULES, function(yard, kind)
      local ram, second, player, first = rowIn(yard, kind)
      yard:box("solid", 100, -50, 1, 50)
      assert.same({ second, player, first }, yard:drive(ram, 300, 0))
      yard:assertShift(56, 0, ram)
      yard:assertShift(34, 0, player)
    end)
  end)

  it("goes up a slope", function()
    local world = carom.newWorld(RULES)
    world:add(carom.newPolygon(0, 0, { -90, 0, 0, 0, 200, -100, 200, 9, -90, 9 }), "solid")
    local ram = world:add(box(-60, -200, 10, 300), "solid")
    local first = world:add(box(-40, -16, 16, 16), "crate")
    local second = world:add(box(-20, -16, 16, 16), "crate")
    for x = -59, 30 do assert.same({}, (world:moveSolid(ram, x, -200))) end
    near({ 40, -44, 56, -52 }, { first.x, first.y, second.x, second.y }, 1e-6)
  end)

  it("of movers with no rule leaves alone those that pass through each other", function()
    local world = carom.newWorld()
    local lift = world:add(box(0, 100, 64, 8))
    local one = world:add(box(10, 76, 12, 24), "player")
    local other = world:add(box(21, 76, 12, 24), "player")
    world:moveSolid(lift, 5, 97, nil, { movers = "player" })
    assert.same({ 15, 73, 26, 73 }, { one.x, one.y, other.x, other.y })
  end)
end)

describe("a platform that slides through the floor", function()
  it("does not drag off a player who stands on that", function()
    local world = carom.newWorld()
    local platform = world:add(box(-60, 100, 48, 6))
    world:add(box(0, 100, 96, 16))
    local player = world:add(box(20, 76, 12, 24), "player")
    for x = -59, 100 do
      world:moveSolid(platform, x, 100, nil, { movers = "player" })
      walk(world, player)
    end
    assert.same({ 20, 76 }, { player:getPosition() })
  end)

  it("nor off a seam, whatever the shape", function()
    yards.eachKind(RULES, function(yard, kind)
      local platform = yard:box("solid", -60, 0, 48, 6)
      yard:box("solid", -20, 0, 22, 16)
      yard:box("solid", 2, 0, 40, 16)
      local player = yard:player(0, 0, kind)
      for _ = 1, 12 do yard:drive(platform, 7, 0) end
      yard:assertShift(0, 0, player)
    end)
  end)

  it("nor off tiles, but lifts one as it comes up", function()
    local yard = yards.new(frames.sizes[1], RULES)
    local platform, player = yard:box("solid", 0, 0, 48, 6), yard:player(16, 0)
    yard:add(tiles.map(16, { "####" }), "solid")
    yard:drive(platform, 3, 0)
    yard:assertShift(0, 0, player)
    yard:drive(platform, 3, -2)
    yard:assertShift(3, -2, player)
  end)

  it("takes one who stands mostly on it", function()
    yards.each(RULES, function(yard)
      yard:box("solid", 2, 0, 40, 16)
      local platform, player = yard:box("solid", -40, 0, 48, 6), yard:player(0, 0)
      yard:drive(platform, -3, 0)
      yard:assertShift(-3, 0, player)
    end)
  end)
end)

describe("the option `hits`", function()
  it("lists a coin that a rider is carried right past", function()
    local world, hits = carom.newWorld(RULES), {}
    local lift = world:add(box(0, 100, 48, 8), "solid")
    local player = world:add(box(10, 80, 10, 20), "player")
    local coin = world:add(carom.newCircle(30, 90, 2), "coin")
    assert.same({ {}, 0 }, { world:moveSolid(lift, 25, 100, nil, { hits = hits }) })
    assert.same({ 1, 35, 25 }, { #hits, player.x, lift.x })
    local hit = hits[1]
    assert.same({ coin, player, "cross", 18 }, { hit.other, hit.mover, hit.response, hit.touchX })
    near(8 / 25, hit.t, 1e-12)
    world:moveSolid(lift, 26, 100, nil, { hits = hits })
    assert.same({}, hits)
  end)

  it("goes by movers in add order, and has sensors and what `solids` crosses", function()
    local world, hits = carom.newWorld(), {}
    local top = world:add(box(10, 60, 10, 20), "player")
    local lift = world:add(box(0, 100, 48, 8), "solid")
    local low = world:add(box(10, 80, 10, 20), "player")
    local far = world:add(carom.newCircle(40, 70, 2), "coin")
    local zone = world:add(box(25, 0, 2, 99), "solid")
    zone.sensor = true
    world:add(carom.newCircle(30, 70, 2), "dust")
    world:moveSolid(lift, 25, 100, nil,
      { movers = "player", solids = { solid = "slide", coin = "cross" }, hits = hits })
    local seen = {}
    for i, hit in ipairs(hits) do seen[i] = { hit.mover, hit.other } end
    assert.same({ { top, zone }, { top, far }, { low, zone } }, seen)
  end)
end)

describe("a press", function()
  it("stops on a player, who stays under it", function()
    local world = carom.newWorld()
    world:add(box(-100, 100, 200, 16))
    local press, player = world:add(box(-20, 60, 64, 16)), world:add(box(5, 76, 12, 24), "player")
    for _ = 1, 30 do
      local crushed = world:moveSolid(press, -20, press.y + 1, nil, { movers = "player" })
      walk(world, player)
      assert.same({ { player }, 5, 76, 60 }, { crushed, player.x, player.y, press.y })
    end
  end)

  it("stops flush at any speed, holds, and draws back", function()
    for _, speed in ipairs { 7.3, 5000 } do
      yards.eachKind(RULES, function(yard, kind)
        yard:floor()
        local press, player = yard:box("solid", -30, -40.3, 60, 10), yard:player(0, 0, kind)
        local gap, crushed = kind == "circle" and 18.3 or 6.3, nil
        for _ = 1, 4 do
          crushed = yard:drive(press, 0, speed)
          assert.is_false(player:overlaps(press))
          assert(yard:walk(player), "no ground")
        end
        assert.same({ player }, crushed)
        yard:assertShift(0, gap, press)
        yard:assertShift(0, 0, player)
        assert.same({}, yard:drive(press, 0, -1))
        yard:assertShift(0, gap - 1, press)
      end)
    end
  end)

  it("lists only those whom it has reached", function()
    yards.each(RULES, function(yard)
      yard:floor()
      local press, player = yard:box("solid", -30, -50, 60, 10), yard:player(0, 0)
      yard:crate(10, -16)
      assert.same({ player }, yard:drive(press, 0, 38))
    end)
  end)

  it("that turns stops against the player too", function()
    local world = carom.newWorld(RULES)
    world:add(box(-100, 30, 300, 16), "solid")
    local lid = world:add(box(0, 0, 100, 4, 0, 4), "solid")
    local player = world:add(box(60, 6, 12, 24), "player")
    world:add(box(72, 20, 10, 10), "solid")
    for _ = 1, 3 do assert.same({ player }, (world:moveSolid(lid, 0, 0, 1))) end
    near(math.atan(6 / 72), lid.angle, 1e-3)
    near({ 60, 6 }, { player:getPosition() }, 1e-9)
    assert.is_false(player:overlaps(lid))
  end)

  it("goes on with `force`, and can then draw back without", function()
    yards.each(RULES, function(yard)
      yard:floor()
      local press, player = yard:box("solid", -30, -50, 60, 20), yard:player(0, 0)
      assert.same({ player }, yard:drive(press, 0, 9, { force = true }))
      yard:assertShift(0, 9, press)
      yard:drive(press, 0, 1)
      yard:assertShift(0, 9, press)
      yard:drive(press, 0, -1)
      yard:assertShift(0, 8, press)
      yard:assertShift(0, 0, player)
    end)
  end)

  it("with `corner` shifts aside one whom it catches by no more", function()
    for caught, slips in pairs { [1] = true, [4] = true, [4.5] = false } do
      yards.each(RULES, function(yard)
        yard:floor()
        local press, player = yard:box("solid", 6 - caught, -45, 60, 20), yard:player(0, 0)
        assert.same(slips and {} or { player }, yard:drive(press, 0, 3, { corner = 4 }))
        yard:assertShift(slips and -caught or 0, 0, player)
        yard:assertShift(0, slips and 3 or 1, press)
      end)
    end
  end)

  it("with `corner` shifts the top of a stack round a roof, but not into a wall", function()
    for _, hasWall in ipairs { false, true } do
      yards.each(RULES, function(yard)
        local lift, crate = yard:box("solid", -30, 0, 60, 8), yard:crate(-8, -16)
        local player = yard:player(0, -16)
        yard:box("solid", -50, -61, 46, 20)
        if hasWall then yard:box("solid", 7, -80, 10, 50) end
        assert.equal(hasWall and 2 or 0, #yard:drive(lift, 0, -3, { corner = 4 }))
        yard:assertShift(hasWall and 0 or 2, hasWall and -1 or -3, player)
        yard:assertShift(0, hasWall and -1 or -3, crate, lift)
      end)
    end
  end)
end)

describe("a solid in a top-down game", function()
  it("pushes rows, and nobody rides", function()
    yards.each(RULES, function(yard)
      local block, above = yard:box("solid", -30, 0, 60, 16), yard:player(0, 0)
      local first, second, beside = yard:crate(30, 0), yard:crate(46, 0), yard:crate(46, -16)
      assert.same({}, yard:drive(block, 5, 0, { upX = 0, upY = 0 }))
      yard:assertShift(5, 0, first, second)
      yard:assertShift(0, 0, above, beside)
    end)
  end)
end)

describe("a stack whose storeys are apart by a rounding or two", function()
  it("rides as one", function()
    local world = carom.newWorld(yards.RULES)
    local lift = world:add(carom.newRectangle(0, 100, 64, 8), "solid")
    local crate = world:add(carom.newRectangle(20, 84 - 1e-11, 16, 16), "crate")
    local top = world:add(carom.newRectangle(20, 68 - 2e-11, 16, 16), "crate")
    world:moveSolid(lift, 5, 103)
    near({ 25, 87, 25, 71 }, { crate.x, crate.y, top.x, top.y }, 1e-9)
  end)
end)
