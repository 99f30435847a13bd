-- advance with responses.
local carom = require "carom"
local flatten = require "support.safety.flatten"
local kinds = require "support.kinds"
local near = require "support.near"
local newRandom = require "support.random"

local function moving(shape, vx, vy)
  shape:setVelocity(vx, vy)
  return shape
end

describe("advance with responses", function()
  local world, floor, ball

  before_each(function()
    world = carom.newWorld()
    floor = world:add(carom.newRectangle(-100, 10, 200, 10), "floor")
    ball = world:add(moving(carom.newCircle(0, 0, 2), 8, 32), "ball")
  end)

  for response, expected in pairs {
    slide = { 4, 8, 8, 0 }, touch = { 2, 8, 0, 0 },
    bounce = { 4, 0, 8, -32 }, cross = { 4, 16, 8, 32 },
  } do
    it("corrects the position and the velocity by a " .. response, function()
      local hits, n = world:advance(0.5, "ball", { floor = response }, {})
      near(expected, { ball.x, ball.y, ball:getVelocity() }, 1e-12)
      assert(n == 1 and hits[1].mover == ball and hits[1].other == floor)
      assert.equal(response, hits[1].response)
      local hit = hits[1]
      near({ 0.5, 2, 10, 0, -1 }, { hit.t, hit.x, hit.y, hit.nx, hit.ny }, 1e-12)
    end)
  end

  it("returns nothing without an out, and refuses a number for responses or out", function()
    assert.equal(0, select("#", world:advance(1, "ball", "floor")))
    near({ 8, 8 }, { ball:getPosition() }, 1e-12)
    assert.error_matches(function() world:advance(1, "ball", "floor", 3) end, "#4 'out'.*number")
    assert.error_matches(function() world:advance(1, "ball", 3) end, "#3 'responses'.*number")
    near({ 8, 8 }, { ball:getPosition() }, 1e-12)
  end)

  it("meets nothing if the responses are nil, and empties the out", function()
    local out = { {}, {} }
    assert.same({ {}, 0 }, { world:advance(0.5, "ball", nil, out) })
    assert.same({ 0, 16 }, { #out, ball.y })
  end)

  it("leaves no mover in a record that another call uses next", function()
    local out = {}
    for _ = 1, 100 do
      ball:setPosition(0, 0)
      ball:setVelocity(0, 32)
      local record = world:advance(0.5, "ball", "floor", out)[1]
      assert.equal(ball, record.mover)
      world:move(ball, 0, 50, "floor", out)
      assert(out[1] == record and record.mover == nil)
      ball:setVelocity(0, 32)
      world:advance(0.5, "ball", "floor", out)
      world:check(ball, 0, 0, "floor", out)
      assert.is_nil(record.mover)
    end
  end)

  it("refuses bad responses, a map and a goal past the limit, and moves nothing", function()
    local function assertFails(pattern, ...)
      assert.matches(pattern, select(2, pcall(world.advance, world, ...)))
      assert.same({ 0, 0, 8, 32 }, { ball.x, ball.y, ball:getVelocity() })
    end
    assertFails("'responses'.*'stick'", 1, "ball", { floor = "stick" })
    assertFails("'responses'.*'stick'", 1, "unused", { floor = "stick" })
    assertFails("'out'", 1, "ball", "floor", "hits")
    local fast = world:add(moving(carom.newCircle(0, -50, 1), 1e15, 0), "ball")
    assertFails("1e15", 2, "ball", "floor")
    world:remove(fast)
    world:add(carom.newTileMap(500, 0, 8, 8, 1, { 1 }), "ball")
    assertFails("can be moved", 1, "ball", "floor")
  end)

  it("puts back the shapes that have moved if the function fails, and blames the caller", function()
    local second = world:add(moving(carom.newCircle(50, 0, 2), 0, 32), "ball")
    local function respond(mover) return mover == second and "stick" or "slide" end
    local _, message = pcall(function() world:advance(0.5, "ball", respond) end)
    assert.matches("advance_spec%.lua:%d+: bad argument #3 'responses' to 'advance'", message)
    assert.same({ 0, 0, 8, 32 }, { ball.x, ball.y, ball:getVelocity() })
  end)

  it("skips shapes that the function removes or adds", function()
    local removed = world:add(moving(carom.newCircle(50, 0, 2), 0, 32), "ball")
    local added = moving(carom.newCircle(-50, 0, 2), 0, 32)
    world:advance(0.5, "ball", function()
      world:remove(removed)
      if not added.world then world:add(added, "ball") end
      return "slide"
    end)
    near({ 8, 0, 0 }, { ball.y, removed.y, added.y }, 1e-12)
  end)

  it("raises if the function removes the mover, and can then be called again", function()
    assert.error_matches(function() world:advance(0.5, "ball", function() world:clear() end) end,
      "changed or removed the mover")
    world:add(floor, "floor")
    world:add(ball, "ball")
    world:advance(0.5, "ball", "floor")
    near({ 4, 8 }, { ball:getPosition() }, 1e-12)
  end)

  it("can be called from its own function", function()
    local other = world:add(moving(carom.newCircle(50, 0, 2), 0, 32), "other")
    local second = world:add(moving(carom.newCircle(-50, 0, 2), 0, 32), "ball")
    world:advance(0.5, "ball", function()
      world:advance(0.5, "other", "floor")
      return "slide"
    end)
    near({ 8, 8, 8 }, { ball.y, second.y, other.y }, 1e-12)
  end)
end)

describe("advance and a loop of move", function()
  local TABLE = { wall = "slide", spring = "bounce", glue = "touch", a = "slide", b = "cross" }

  local function newLevel(seed)
    local world, random = carom.newWorld(), newRandom(seed)
    for i = 1, 120 do
      local x, y = random:between(0, 250), random:between(0, 250)
      local layer = random:pick { "a", "a", "b", "b", "wall", "wall", "wall", "spring", "glue" }
      local shape = random:pick { carom.newCircle(x, y, 4), carom.newRectangle(x, y, 9, 7),
        #layer == 1 and carom.newCapsule(x, y, x + 5, y + 2, 2)
          or carom.newPolygon(x, y, kinds.L_SHAPE) }
      if i % 5 > 0 then shape:setVelocity(random:between(-60, 60), random:between(-60, 60)) end
      world:add(shape, layer, i)
    end
    return world
  end

  local function describeHit(hit, mover)
    return flatten(mover.data, hit.other.data, hit.t, hit.x, hit.y, hit.nx, hit.ny, hit.response,
      hit.touchX, hit.touchY, hit.dirX, hit.dirY, hit.inside)
  end

  for name, responses in pairs {
    ["a layer"] = "wall", ["a table"] = TABLE,
    ["a function"] = function(mover, other) return mover.data % 2 == 0 and TABLE[other.layer] end,
  } do
    it("give the same bits and hits, with " .. name, function()
      for seed = 1, 5 do
        local looped, advanced, silent = newLevel(seed), newLevel(seed), newLevel(seed)
        local expected, got = {}, {}
        for _, shape in ipairs((looped:getShapes { "a", "b" })) do
          local x, y = shape.x + shape.vx * 0.3, shape.y + shape.vy * 0.3
          for _, hit in ipairs((select(3, looped:move(shape, x, y, responses)))) do
            expected[#expected + 1] = describeHit(hit, shape)
          end
        end
        for i, hit in ipairs((advanced:advance(0.3, { "b", "a" }, responses, {}))) do
          got[i] = describeHit(hit, hit.mover)
        end
        silent:advance(0.3, { "a", "b" }, responses)
        assert.is_true(#expected > 5)
        assert.same(expected, got)
        for _, world in ipairs { advanced, silent } do
          assert.same({ looped:getPositions { "a", "b" } }, { world:getPositions { "a", "b" } })
        end
      end
    end)
  end
end)
