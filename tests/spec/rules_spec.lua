local carom = require "carom"
local hot = require "support.hot"
local near = require "support.near"

local function wall(world, layer, x)
  return world:add(carom.newRectangle(x, -50, 10, 100), layer)
end

describe("a rule", function()
  local world, ball

  before_each(function()
    world = carom.newWorld { ball = { wall = "slide", coin = "cross" }, ghost = {} }
    wall(world, "ghost", 10)
    wall(world, "coin", 20)
    wall(world, "wall", 40)
    ball = world:add(carom.newCircle(0, 0, 5), "ball")
  end)

  it("is followed by move, check, walk and advance", function()
    for _, move in ipairs {
      function() world:move(ball, 100, 0) end,
      function() ball.x = world:check(ball, 100, 0) end,
      function() world:walk(ball, 1) end,
      function() world:advance(1) end,
      function() world:advance(1, "ball") end,
    } do
      hot(function()
        ball.x, ball.vx = 0, 100
        move()
        assert(ball.x == 35)
      end)
    end
  end)

  it("is followed by pushOut, for which all but a crossing blocks", function()
    ball.x = 25
    assert.same({ 25, 0, true }, { world:pushOut(ball) })
    world:setRule("ball", { wall = "touch" })
    ball.x = 37
    assert.same({ 35, 0, true }, { world:pushOut(ball) })
    ball.x = 37
    hot(function() assert(world:pushOut(ball, { wall = "cross", coin = "bounce" }) == 37) end)
    hot(function() assert(world:pushOut(ball, false) == 37) end)
  end)

  it("is followed by a shape that is not in the world", function()
    local probe = ball:clone()
    hot(function() assert(world:check(probe, 100, 0) == 35) end)
    probe.layer = "ghost"
    assert.equal(100, (world:check(probe, 100, 0)))
    probe.layer = "bal"
    assert.error_matches(function() world:check(probe, 100, 0) end, "'bal'.*'ball'")
  end)

  it("gives way to responses that are given", function()
    hot(function()
      assert(world:check(ball, 100, 0, "coin") == 15)
      assert(world:check(ball, 100, 0, false) == 100)
      assert(world:check(ball, 100, 0, "touch") == 5)
      assert(world:check(ball, 100, 0, "cross") == 100)
    end)
    ball.vx = 100
    world:advance(1, "ball", false)
    assert.equal(100, ball.x)
  end)

  it("is copied, read back, replaced and taken away", function()
    local given = { coin = "touch", wall = false }
    world:setRule("ball", given)
    given.coin = "cross"
    assert.same({ coin = "touch" }, world:getRule("ball"))
    world:setRule("ball", { "wall", "door" })
    assert.same({ wall = "slide", door = "slide" }, world:getRule("ball"))
    assert.same({}, world:getRule("ghost"))
    world:setRule("ball", nil)
    assert.is_nil(world:getRule("ball"))
    assert.equal(5, (world:check(ball, 100, 0)))
  end)

  it("that is a bare response also meets layers that come later", function()
    local loose = carom.newWorld()
    loose:setRule("ball", "bounce")
    wall(loose, "new", 10)
    near(-5, (loose:move(loose:add(ball), 15, 0)), 1e-9)
    assert.same({ ball = "bounce", new = "bounce" }, loose:getRule("ball"))
  end)

  it("lets advance move every layer in add order, and those with no rule freely", function()
    local shot = world:add(carom.newCircle(0, 20, 1), "default")
    local mover = world:getShapes("wall")[1]
    shot.vx, ball.vx, mover.vx = 100, 100, 7
    local hits, n = world:advance(1, nil, nil, {})
    assert.same({ 100, 47, 42, 2 }, { shot.x, mover.x, ball.x, n })
    assert.same({ ball, "cross", mover }, { hits[1].mover, hits[1].response, hits[2].other })
  end)

  it("that is bad changes nothing", function()
    local hash = world:hash()
    for message, rule in pairs {
      ["#2 'responses'.*'slid'"] = { fresh = "slide", wall = "slid" },
      ["table, name or false expected, got function"] = function() end,
      ["got boolean"] = true, ["layer names expected"] = { 7 },
    } do
      assert.error_matches(function() world:setRule("ball", rule) end, message)
      assert.equal(hash, world:hash())
    end
    assert.error_matches(function() world:count("fresh") end, "no layer 'fresh'")
    assert.error_matches(function() carom.newWorld { a = { b = "stop" } } end,
      "#1 'rules'.*'a'.*'stop'")
    assert.error_matches(function() carom.newWorld { "a" } end, "#1 'rules'.*keys")
    assert.error_matches(function() carom.newWorld(64) end, "#1 'rules'.*table expected")
    local many = {}
    for i = 1, 300 do many[i] = "layer" .. i end
    assert.error_matches(function() world:setRule("ball", many) end, "at most 256 layers")
    assert.equal(hash, world:hash())
  end)

  it("is saved, restored and hashed", function()
    local before, hash = world:save(), world:hash()
    world:setRule("ball", { door = "slide", coin = "touch" })
    local after, newHash = world:save(), world:hash()
    assert.not_equal(hash, newHash)
    world:setRule("ball", nil)
    world:restore(before)
    assert.same({ hash, 35 }, { world:hash(), (world:check(ball, 100, 0)) })
    assert.error_matches(function() world:count("door") end, "no layer 'door'")
    world:restore(after)
    assert.same({ newHash, 15, 0 },
      { world:hash(), world:check(ball, 100, 0), world:count("door") })
  end)

  it("keeps its layers while hundreds of others come and go", function()
    local loose = carom.newWorld()
    local function churn(prefix)
      for i = 1, 600 do loose:remove(loose:add(carom.newCircle(0, 0, 1), prefix .. i)) end
    end
    churn("early")
    local before = loose:save()
    loose:setRule("ball", { wall = "touch", coin = "cross" })
    local after = loose:save()
    loose:restore(before)
    churn("between")
    loose:restore(after)
    churn("late")
    assert.same({ wall = "touch", coin = "cross" }, loose:getRule("ball"))
  end)

  it("hashes alike whatever the order in which layers were named", function()
    local a, b = carom.newWorld(), carom.newWorld()
    a:setRule("x", { "y", "z" })
    a:setRule("z", {})
    b:setRule("z", false)
    b:setRule("x", { z = "slide", y = "slide" })
    assert.equal(a:hash(), b:hash())
    b:setRule("x", { z = "slide", y = "touch" })
    assert.not_equal(a:hash(), b:hash())
  end)
end)

describe("a bare response", function()
  it("is no layer's name, unless it is in a list", function()
    local world, ball = carom.newWorld(), carom.newCircle(0, 0, 5)
    wall(world, "wall", 10)
    wall(world, "slide", 30)
    hot(function()
      assert(world:check(ball, 50, 0, "slide") == 5)
      assert(world:check(ball, 50, 0, { "slide" }) == 25)
      assert(select(2, world:queryPoint(35, 0, "slide")) == 1)
    end)
  end)
end)

describe("a world that was made with rules", function()
  it("refuses any other layer in any call, and offers the nearest", function()
    local world = carom.newWorld { player = { wall = "slide" } }
    local ball = world:add(carom.newCircle(0, 0, 5), "player")
    for _, call in ipairs {
      function(name) world:move(ball, 1, 0, name) end,
      function(name) world:move(ball, 1, 0, { [name] = "slide" }) end,
      function(name) world:move(ball, 1, 0, { [name] = false }) end,
      function(name) world:walk(ball, 1, { responses = { "player", name } }) end,
      function(name) world:queryPoint(0, 0, name) end,
      function(name) world:raycast(0, 0, 1, 1, { name }) end,
      function(name) world:count(name) end,
      function(name) world:advance(1, name) end,
      function(name) for _ in world:collisions("player", name) do end end,
      function(name) world:newWatcher(name) end,
      function(name) world:getPositions(name) end,
      function(name) world:getRule(name) end,
      function(name) world:hash(name) end,
      function(name) carom.toSVG(world, name) end,
      function(name) world:remove(world:add(carom.newCircle(0, 0, 1), name)) end,
      function(name) world:getShapes("default")[1].layer = name end,
    } do
      hot(function()
        world:add(carom.newCircle(99, 99, 1))
        call("wall")
      end)
      local hash = world:hash()
      world:add(carom.newCircle(99, 99, 1))
      assert.error_matches(function() call("walls") end, "'walls'; the nearest is 'wall'")
      world:remove(table.remove((world:getShapes("default"))))
      assert.equal(hash, world:hash())
    end
  end)
end)

describe("a sensor", function()
  local world, ball, zone

  before_each(function()
    world = carom.newWorld()
    zone = wall(world, "zone", 10)
    zone.sensor = true
    wall(world, "wall", 40)
    ball = world:add(carom.newCircle(0, 0, 5), "ball")
  end)

  it("is crossed, whatever the response", function()
    local function touch() return "touch" end
    for _, responses in ipairs { "slide", "touch", { "zone", "wall" }, touch } do
      local x, _, hits = world:check(ball, 100, 0, responses)
      assert.same({ 35, zone, "cross" }, { x, hits[1].other, hits[1].response })
    end
    ball.x = 15
    assert.same({ 15, 0, true }, { world:pushOut(ball) })
    ball:setPosition(15, -55)
    ball.vy = 10
    assert.is_nil((world:walk(ball, 1)))
    assert.equal(-45, ball.y)
  end)

  it("crosses everything when it moves", function()
    ball.sensor = true
    local x, _, hits, n = world:move(ball, 100, 0)
    assert.same({ 100, 2, "cross" }, { x, n, hits[2].response })
  end)

  it("is seen by casts only where the filter names its layer", function()
    local dot = world:add(carom.newCircle(25, 0, 2), "dots")
    dot.sensor = true
    local function all() return true end
    assert.equal("wall", world:raycast(6, 0, 100, 0).layer)
    assert.equal("wall", world:raycast(6, 0, 100, 0, all).layer)
    assert.equal("wall", world:sweep(ball, 100, 0).layer)
    assert.equal(1, #world:raycastAll(6, 0, 100, 0))
    assert.equal(dot, (world:raycast(6, 0, 100, 0, "dots")))
    assert.equal(zone, (world:sweep(ball, 100, 0, { "wall", "zone" })))
  end)

  it("is seen by loops, watchers, areas and nearest", function()
    ball.x = 8
    assert.same({ zone, ball }, { world:collisions()() })
    assert.same({ "enter", ball, zone }, { world:newWatcher("ball", "zone"):poll()() })
    assert.same({ zone }, (world:queryPoint(15, 0)))
    assert.equal(zone, (world:nearest(22, 0)))
  end)
end)

describe("a shape that is not enabled", function()
  it("meets nothing and is met by nothing, but keeps its place", function()
    local world = carom.newWorld()
    local door = world:add(carom.newCircle(20, 0, 10), "door")
    local ball = world:add(carom.newCircle(8, 0, 5), "ball")
    local watcher = world:newWatcher("ball", "door")
    assert.equal("enter", (watcher:poll()()))
    for _, off in ipairs { door, ball } do
      off.enabled = false
      assert.same({ 100, 0, {}, 0 }, { world:check(ball, 100, 0) })
      assert.same({}, (world:queryShape(ball)))
      assert.is_nil((world:sweep(ball, 100, 0)))
      assert.is_nil((world:collisions()()))
      assert.is_nil((world:sweptCollisions(1)()))
      assert.same({}, (world:queryPoint(off.x, 0)))
      assert.is_nil((world:raycast(off.x, -50, off.x, 50, off.layer)))
      assert.is_nil((world:nearest(0, 0, off.layer)))
      assert.same({ door, ball }, (world:getShapes()))
      assert.equal("exit", (watcher:poll()()))
      off.enabled = true
      assert.equal("enter", (watcher:poll()()))
    end
  end)
end)
