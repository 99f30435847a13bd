local carom = require "carom"
local hot = require "support.hot"
local near = require "support.near"

local function pose(shape) return { shape.x, shape.y, shape.angle, shape.scale } end

describe("an attached shape", function()
  local world, player, sword

  before_each(function()
    world = carom.newWorld()
    player = world:add(carom.newCircle(100, 100, 10), "player")
    sword = world:add(carom.newRectangle(0, 0, 20, 4), "sword", "steel")
    sword:attach(player, 8, -2)
  end)

  it("follows its parent's position, angle, scale and flips", function()
    assert.same({ 108, 98, 0, 1 }, pose(sword))
    hot(function() assert(sword.parent == player and player.parent == nil) end)
    player.x, player.scale = 0, 2
    assert.same({ 16, 96, 0, 2 }, pose(sword))
    player.angle = math.pi / 2
    assert.same({ 4, 116, math.pi / 2, 2 }, pose(sword))
    sword:attach(player, 8, -2, 0.25)
    player.angle, player.flipX = 0, true
    assert.same({ -16, 96, -0.25, 2 }, pose(sword))
    assert.is_true(sword.flipX)
    assert.same({ sword }, (world:queryPoint(-40, 106)))
  end)

  it("follows whichever call moves its parent, down a chain", function()
    local gem = world:add(carom.newCircle(130, 100, 1), "gem")
    gem:attach(sword)
    for _, move in ipairs {
      function() player:translate(5, 0) end,
      function() world:move(player, 105, 100) end,
      function() world:walk(player, 1) end,
      function() world:advance(1) end,
      function() world:advance(1, nil, "slide") end,
      function() world:setPositions("player", { 105, 100 }) end,
    } do
      player.x, player.vx, sword.vx = 100, 5, 77
      move()
      assert.same({ 105, 113, 135, 77 }, { player.x, sword.x, gem.x, sword.vx })
    end
  end)

  it("faces as its parent does when it is given a place, and otherwise stays as it is", function()
    sword:detach()
    player.flipX, player.angle = true, 1
    sword:attach(player)
    near({ 108, 98, 0, 1 }, pose(sword), 1e-12)
    assert.is_false(sword.flipX)
    sword:detach()
    player.angle = 0
    sword:attach(player, 8, -2)
    assert.same({ 72, 98, 20, 4 }, { sword:getBounds() })
  end)

  it("gets a new offset when it is placed by hand", function()
    player.flipX = true
    sword:setPosition(80, 100)
    sword.angle, sword.scale = 0.5, 3
    player.flipX = false
    assert.same({ 120, 100, -0.5, 3 }, pose(sword))
  end)

  it("never blocks its family, nor pairs with it", function()
    local aura = world:add(carom.newCircle(100, 100, 70), "aura")
    aura:attach(player)
    assert.same({ 101, 100, {}, 0 }, { world:move(player, 101, 100) })
    assert.same({ 101, 100, true }, { world:pushOut(player) })
    assert.is_nil((world:collisions()()))
    assert.is_nil((world:newWatcher("player", "aura"):poll()()))
    assert.same({}, (world:queryShape(sword)))
    assert.is_nil((world:sweep(player, 50, 0)))
    aura:detach()
    assert.same({ player, aura }, { world:collisions()() })
  end)

  it("is swept at its parent's velocity", function()
    local post = world:add(carom.newRectangle(178, 90, 2, 20), "post")
    player.vx = 100
    local a, b, t = world:sweptCollisions(1, "sword", "post")()
    assert.same({ sword, post, 0.5, 0 }, { a, b, t, sword.vx })
    sword:detach()
    assert.is_nil((world:sweptCollisions(1, "sword", "post")()))
  end)

  it("leaves and comes back with its parent, in its old order", function()
    local shield = world:add(carom.newCircle(90, 100, 3), "shield")
    local gem = world:add(carom.newCircle(130, 100, 1), "gem")
    gem:attach(sword)
    shield:attach(player)
    world:remove(player)
    assert.same({ 0, player }, { world:count(), sword.parent })
    player.x = 0
    local other = carom.newWorld()
    for _, home in ipairs { world, other } do
      home:add(player)
      assert.same({ player, sword, shield, gem }, (home:getShapes()))
    end
    assert.same({ 0, 30, "sword", "steel" }, { world:count(), gem.x, sword.layer, sword.data })
    other:remove(sword)
    assert.same({ player, shield }, (other:getShapes()))
    assert.same({ nil, sword }, { sword.parent, gem.parent })
  end)

  it("and its parent keep each other alive outside a world, and are collected together", function()
    local seen = setmetatable({ player, sword }, { __mode = "v" })
    world:remove(player)
    sword = nil
    collectgarbage()
    sword, player = seen[2], nil
    collectgarbage()
    assert.equal(100, sword.parent.x)
    sword = nil
    collectgarbage()
    assert.same({}, seen)
  end)

  it("gets clear errors, which change nothing", function()
    local hash, stranger = world:hash(), carom.newWorld():add(carom.newCircle(0, 0, 1))
    local strict = carom.newWorld { player = {} }
    for message, call in pairs {
      ["hangs from it; parents cannot form a circle"] = function() player:attach(sword) end,
      ["the shape itself"] = function() sword:attach(sword) end,
      ["#1 'parent'.*another world"] = function() sword:attach(stranger) end,
      ["#1 'parent'.*no world"] = function() sword:attach(player:clone()) end,
      ["add it to its parent's"] = function() sword:clone():attach(player) end,
      ["tile map"] = function() carom.newTileMap(0, 0, 1, 1, 1, { 1 }):attach(player) end,
      ["#3 'y'"] = function() sword:attach(player, 1) end,
      ["'move'.*attached"] = function() world:move(sword, 0, 0) end,
      ["'walk'.*attached"] = function() world:walk(sword, 1) end,
      ["'pushOut'.*attached"] = function() world:pushOut(sword) end,
      ["'add'.*attached"] = function() stranger.world:add(sword) end,
      ["no layer 'sword'"] = function() strict:add(player) end,
      ["read only"] = function() sword.parent = nil end,
    } do
      assert.error_matches(call, message)
      assert.equal(hash, world:hash())
    end
    assert.equal(0, strict:count())
  end)

  it("can be one of 1,024, and stays within the limit on numbers", function()
    local last = sword
    for _ = 3, 1024 do
      local link = world:add(carom.newCircle(0, 0, 1))
      link:attach(last, 1, 0)
      last = link
    end
    assert.error_matches(function() world:add(last:clone()):attach(last) end, "at most 1024")
    player.x = 0
    assert.equal(1030, last.x)
    player.scale = 1e15
    assert.equal(1e15, last.x)
    world:remove(player)
    assert.equal(1025, world:add(player).world:count())
  end)

  it("stays with a parent that a rollback takes out of the world", function()
    world:remove(player)
    local empty = world:save()
    world:add(player)
    local hash = world:hash()
    world:restore(empty)
    world:add(player)
    assert.equal(hash, world:hash())
  end)

  it("changes the hash by its parent and its offset, and not by its past", function()
    local twin = world:add(player:clone())
    local attached = world:hash()
    sword:attach(twin)
    assert.not_equal(attached, world:hash())
    sword:detach()
    local plain = carom.newWorld()
    for _, shape in ipairs((world:getShapes())) do plain:add(shape:clone()) end
    assert.equal(plain:hash(), world:hash())
  end)

  it("makes no garbage, nor do rules and flags", function()
    local slides, stops = { post = "slide" }, { post = "touch" }
    local function frames()
      for i = 1, 200 do
        world:setRule("player", i % 2 == 0 and slides or stops)
        sword.enabled, player.flipX, player.vx = i % 2 == 0, i % 3 == 0, 1
        sword:detach()
        sword:attach(player, i % 5, 0)
        world:advance(1)
        world:remove(player)
        world:add(player)
      end
    end
    local least = math.huge
    collectgarbage("stop")
    for _ = 1, 12 do
      local before = collectgarbage("count")
      frames()
      least = math.min(least, collectgarbage("count") - before)
    end
    collectgarbage("restart")
    assert.equal(0, least)
  end)
end)
