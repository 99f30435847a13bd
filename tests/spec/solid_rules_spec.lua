-- What moveSolid takes from a world's rules, sensors and families.
local carom = require "carom"

local box = carom.newRectangle

local function liftAndPlayer(rules)
  local world = carom.newWorld(rules)
  return world, world:add(box(0, 100, 48, 8), "solid"), world:add(box(16, 76, 12, 24), "player")
end

describe("moveSolid in a world with rules", function()
  local RULES = {
    player = { solid = "slide", coin = "cross", glass = "touch" },
    shot = { solid = "touch" },
    ghost = {},
    rail = {},
  }

  it("needs neither angle nor options, and lifts a player through a coin", function()
    local world, lift, player = liftAndPlayer(RULES)
    world:add(carom.newCircle(22, 60, 4), "coin")
    assert.same({ {}, 0 }, { world:moveSolid(lift, 5, 87) })
    assert.same({ 21, 63, 87 }, { player.x, player.y, lift.y })
  end)

  it("moves the layers that slide, bounce, push or yield on it, and no others", function()
    for response, y in pairs {
      slide = 66, bounce = 66, push = 66, yield = 66, touch = 76, cross = 76,
    } do
      local world, lift, player = liftAndPlayer { player = { solid = response } }
      assert.same({ {}, 0 }, { world:moveSolid(lift, 0, 90) })
      assert.same({ response, y }, { response, player.y })
    end
  end)

  it("is not jammed by a shot", function()
    local world, lift, player = liftAndPlayer(RULES)
    world:remove(player)
    world:add(box(0, 80, 48, 16), "solid")
    world:add(carom.newCircle(20, 98, 2), "shot")
    assert.same({ {}, 0 }, { world:moveSolid(lift, 0, 96) })
    assert.equal(96, lift.y)
  end)

  it("stops each mover by its own rule", function()
    local world, lift, player = liftAndPlayer(RULES)
    world:setRule("bat", { solid = "slide" })
    local bat = world:add(box(30, 76, 12, 24), "bat")
    world:add(box(0, 60, 48, 6), "glass")
    assert.same({ player }, (world:moveSolid(lift, 0, 80, nil, { force = true })))
    assert.same({ 66, 56 }, { player.y, bat.y })
  end)

  it("takes `solids` in place of the rules, in every form", function()
    for solids, y in pairs {
      [false] = 56, cross = 56, slide = 66, rail = 66, glass = 56,
      [{ "rail" }] = 66, [{ rail = "bounce" }] = 66, [{ rail = "cross", glass = "slide" }] = 56,
      [function(shape) return shape.layer == "rail" end] = 66,
    } do
      local world, lift, player = liftAndPlayer(RULES)
      world:add(box(0, 60, 48, 6), "rail")
      world:moveSolid(lift, 0, 80, nil, { solids = solids })
      assert.equal(y, player.y)
    end
  end)

  it("takes `movers` in place of the rules", function()
    local world, lift, player = liftAndPlayer(RULES)
    local ghost = world:add(box(30, 76, 12, 24), "ghost")
    world:moveSolid(lift, 0, 90, nil, { movers = "ghost" })
    assert.same({ 76, 66 }, { player.y, ghost.y })
  end)

  it("offers the nearest layer for a misspelt one", function()
    local world, lift = liftAndPlayer(RULES)
    assert.error_matches(function() world:moveSolid(lift, 0, 0, nil, { solids = "solids" }) end,
      "'solid'")
  end)
end)

describe("moveSolid with no rule and no solids", function()
  local function isPlayer(shape) return shape.layer == "player" end

  it("does not guess whether a coin blocks", function()
    for _, movers in ipairs { "player", isPlayer } do
      local world, lift, player = liftAndPlayer()
      local coin = world:add(carom.newCircle(22, 60, 4), "coin")
      local function rise() return world:moveSolid(lift, 0, 87, nil, { movers = movers }) end
      assert.error_matches(rise, "the shapes in 'coin' block.*rule.*'solids'")
      assert.same({ 100, 76 }, { lift.y, player.y })
      coin.sensor = true
      assert.same({ {}, 0 }, { rise() })
      assert.equal(63, player.y)
    end
  end)

  it("lets the solid's own layer block", function()
    for _, movers in ipairs { "player", isPlayer } do
      local world, lift, player = liftAndPlayer()
      world:add(box(0, 60, 48, 6), "solid")
      assert.same({ player }, (world:moveSolid(lift, 0, 80, nil, { movers = movers })))
      assert.same({ 90, 66 }, { lift.y, player.y })
    end
  end)

  it("asks who the movers are, unless the solid is alone", function()
    local world, lift, player = liftAndPlayer()
    assert.error_matches(function() world:moveSolid(lift, 0, 87) end, "'movers': required.*rule")
    world:remove(player)
    world:moveSolid(lift, 0, 87)
    assert.equal(87, lift.y)
  end)
end)

describe("moveSolid among sensors and families", function()
  local RULES = { player = { solid = "slide" }, trim = {} }

  it("moves nobody with a sensor or a disabled shape, and moves neither", function()
    for field, value in pairs { sensor = true, enabled = false } do
      for nth = 1, 2 do
        local world, lift, player = liftAndPlayer(RULES)
        select(nth, lift, player)[field] = value
        assert.same({ {}, 0 }, { world:moveSolid(lift, 3, 90) })
        assert.same({ 16, 76, 90 }, { player.x, player.y, lift.y })
      end
    end
  end)

  it("crushes nobody against either", function()
    for field, value in pairs { sensor = true, enabled = false } do
      local world, lift, player = liftAndPlayer(RULES)
      world:add(box(0, 60, 48, 6), "solid")[field] = value
      assert.same({ {}, 0 }, { world:moveSolid(lift, 0, 80) })
      assert.equal(56, player.y)
    end
  end)

  it("passes over an attached mover, which follows its parent", function()
    local world, lift, player = liftAndPlayer(RULES)
    local boot, kite = world:add(box(28, 96, 4, 4), "player"), world:add(box(2, 96, 4, 4), "player")
    boot:attach(player)
    kite:attach(world:add(box(0, 0, 1, 1), "trim"))
    world:moveSolid(lift, 3, 90)
    assert.same({ 31, 86, 2, 96 }, { boot.x, boot.y, kite.x, kite.y })
  end)

  it("pushes and carries with the solid shapes that hang from its own", function()
    local world, deck, rider = liftAndPlayer(RULES)
    local hub = world:add(carom.newCircle(-200, 0, 1), "trim")
    local ram = world:add(box(100, 0, 8, 40), "solid")
    local flag = world:add(box(100, 200, 8, 40), "trim")
    local pushed = world:add(box(110, 9, 12, 24), "player")
    local passed = world:add(box(110, 209, 12, 24), "player")
    deck:attach(hub)
    ram:attach(deck)
    flag:attach(hub)
    world:moveSolid(hub, -190, 0)
    assert.same({ 26, 118, 110 }, { rider.x, pushed.x, passed.x })
  end)

  it("carries round a turn on a part", function()
    local world, deck, rider = liftAndPlayer(RULES)
    local hub = world:add(carom.newCircle(22, 0, 1), "solid")
    deck:attach(hub)
    world:moveSolid(hub, 22, 0, 0.2)
    assert.near(22 - 100 * math.sin(0.2), rider.x + 6, 0.5)
    assert.is_table((world:walk(rider, 0)))
  end)

  it("moves a solid that is itself attached, without its parent", function()
    local world, lift, player = liftAndPlayer(RULES)
    local ship = world:add(box(0, 60, 48, 6), "solid")
    lift:attach(ship)
    assert.same({ player }, (world:moveSolid(lift, 0, 80)))
    ship.y = 61
    assert.same({ 91, 66 }, { lift.y, player.y })
  end)
end)

describe("moveSolid against a crowd", function()
  local function rowOfSlimes()
    local world = carom.newWorld { slime = { slime = "yield", wall = "slide", door = "slide" } }
    local door = world:add(box(-10, -20, 10, 40), "door")
    local first = world:add(carom.newCircle(6, 0, 6), "slime")
    return world, door, first, world:add(carom.newCircle(17.5, 0, 6), "slime")
  end

  it("pushes only the members that it meets, though they overlap others", function()
    local world, door, first, second = rowOfSlimes()
    local _, count = world:moveSolid(door, -8, -20)
    assert.same({ 0, -8, 8, 17.5 }, { count, door.x, first.x, second.x })
  end)

  it("crushes a member against a wall, but not against another member", function()
    local world, door, first, second = rowOfSlimes()
    world:add(box(24, -20, 10, 40), "wall")
    assert.equal(0, (select(2, world:moveSolid(door, -4, -20))))
    assert.equal(2, (select(2, world:moveSolid(door, 10, -20))))
    assert.near(2, door.x, 1e-6)
    assert.near(18, first.x, 1e-6)
    assert.near(18, second.x, 1e-6)
  end)

  it("does not carry one member on another", function()
    local world, door, first, second = rowOfSlimes()
    second:setPosition(6, -12)
    door:setPosition(-10, -4)
    world:moveSolid(door, -8, -4)
    assert.same({ 8, 6 }, { first.x, second.x })
  end)
end)
