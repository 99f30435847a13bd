-- Asking about the level as a mover sees it, and changing a character's size.
local carom = require "carom"
local frames = require "support.frames"
local moves = require "support.moves"
local tiles = require "support.tiles"

local box = carom.newRectangle

local function level()
  local world = carom.newWorld { player = { solid = "slide", coin = "cross" }, ghost = {} }
  local map = world:add(tiles.map(16, { "#...#", "#--.#", "#...#", "#####" }), "solid")
  world:add(box(48, 32, 16, 16), "coin")
  world:add(box(16, 32, 16, 16), "ghost")
  world:add(box(32, 32, 16, 16), "solid").sensor = true
  return world, map, world:add(box(18, 36, 12, 12), "player")
end

describe("fits", function()
  it("minds solids, and no ledge, sensor, crossed shape or shape outside the rule", function()
    local world, _, player = level()
    for x = 16, 52, 4 do
      assert.is_true(world:fits(player, x, 36) and world:fits(player, x, 20))
    end
    assert.is_false(world:fits(player, 15.9, 36))
    assert.is_false(world:fits(player, 20, 50))
    assert.same({ 18, 36 }, { player:getPosition() })
  end)

  it("takes responses in place of the rule", function()
    local world, _, player = level()
    assert.is_false(world:fits(player, 18, 36, "ghost"))
    assert.is_true(world:fits(player, 20, 50, false))
    assert.is_false(world:fits(player, 50, 36, function() return "touch" end))
  end)

  it("holds in a gap of exactly the size, and not in a narrower one or a seam", function()
    frames.eachAndTurned(function(f)
      moves.eachLevel(f, 0, 0, 10, { "#.##" }, function(world)
        for shape, fits in pairs {
          [f:box(10, 0, 10, 10)] = true, [f:circle(15, 5, 5)] = true,
          [f:circle(15, 5, 5.001)] = false,
          [f:compound(10, 0, { box(0, 0, 5, 8), box(5, 0, 5, 4) })] = true,
          [f:circle(30, 5, 0)] = false, [f:compound(25, 2, { box(0, 0, 1, 1) })] = false,
        } do
          assert.equal(fits, world:fits(shape, shape:getPosition()))
        end
      end)
    end)
  end)
end)

describe("touching", function()
  it("gives what would stop the shape within the offset, and moves nothing", function()
    local world, map, player = level()
    assert.same({ map, 0, -1 }, { world:touching(player, 0, 1) })
    assert.same({ map, 1, 0 }, { world:touching(player, -3, 0) })
    assert.is_nil(world:touching(player, -2, 0))
    assert.is_nil(world:touching(player, 0, 0))
    assert.same({ 18, 36 }, { player:getPosition() })
  end)

  it("sees no seam, sensor or crossed shape, and a ledge only from above", function()
    local world, map, player = level()
    assert.is_nil(world:touching(player, 33, 0))
    assert.is_nil(world:touching(player, 0, -30))
    player.y = 3
    assert.same({ map, 0, -1 }, { world:touching(player, 0, 2) })
  end)

  it("gives the surface that stands most squarely against the offset", function()
    local world, map, player = level()
    player.x = 16
    assert.same({ map, 1, 0 }, { world:touching(player, -2, 1) })
    assert.same({ map, 0, -1 }, { world:touching(player, -1, 2) })
  end)
end)

describe("a rectangle's origin", function()
  it("keeps its share of the size", function()
    local player = box(20, 100, 12, 24, 6, 24)
    player.height = 12
    assert.same({ 14, 88, 12, 12 }, { player:getBounds() })
    player.width, player.height = 4, 24
    assert.same({ 18, 76, 4, 24 }, { player:getBounds() })
    assert.same({ 2, 24 }, { player.ox, player.oy })
  end)

  it("can be written, and moves the box about its position", function()
    local world = carom.newWorld()
    local player = world:add(box(20, 100, 12, 24))
    local saved = world:save()
    player.ox, player.oy = 6, 24
    assert.same({ 14, 76, 12, 24 }, { player:getBounds() })
    assert.equal(player, world:queryPoint(15, 77)[1])
    world:restore(saved)
    assert.same({ 20, 100, 12, 24 }, { player:getBounds() })
  end)

  it("is not taken past the limit", function()
    local sliver = box(0, 0, 1e-9, 1, 1e9, 0)
    assert.error_matches(function() sliver.width = 1 end, "origin past 1e15")
    assert.same({ 1e-9, 1e9 }, { sliver.width, sliver.ox })
  end)
end)

describe("a capsule's length", function()
  it("changes about its middle, and keeps its direction", function()
    local pill = carom.newCapsule(0, 0, 6, 8, 2)
    assert.equal(10, pill.length)
    pill.length = 20
    assert.same({ -3, -4, 9, 12 }, (pill:getWorldVertices()))
  end)

  it("comes back upright from 0, and is not negative", function()
    local pill = carom.newCapsule(5, 0, 5, 12, 6)
    pill.length = 0
    assert.same({ -1, 0, 12, 12 }, { pill:getBounds() })
    pill.length = 12
    assert.same({ -1, -6, 12, 24 }, { pill:getBounds() })
    assert.error_matches(function() pill.length = -1 end, "negative")
    assert.is_nil(box(0, 0, 1, 1).length)
  end)
end)
