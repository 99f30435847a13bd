-- The validator must notice damage. Only the FFI can do any, so this needs a test build on LuaJIT:
--   make spec-validated LUA=luajit SPEC=tests/validator
local carom = require "carom"
local core = require "carom.core"
local validation = require "support.validation"

describe("the validator", function()
  -- Changes a number in a shape, behind the world's back.
  local function overwrite(shape, from, to)
    local numbers = require("ffi").cast("double *", shape)
    for i = 0, 15 do
      if numbers[i] == from then
        numbers[i] = to
        return
      end
    end
    error("the shape does not hold " .. from)
  end

  local world, circle

  before_each(function()
    world = carom.newWorld()
    world:add(carom.newCircle(0, 0, 1))
    circle = world:add(carom.newCircle(3.5, 4.5, 7.25))
    circle:setVelocity(1.5, 0)
    assert.is_nil((core.validate(world)))
  end)

  it("names a shape whose entry in the index is outdated", function()
    overwrite(circle, 7.25, 8)
    local broken, shape = core.validate(world)
    assert.matches("extents_equal", broken)
    assert.equal(circle, shape)
  end)

  it("notices a layer's wrong bound, and a shape that it wrongly lists as moving", function()
    overwrite(circle, 1.5, 99)
    assert.matches("fastest", (core.validate(world)))
    overwrite(circle, 99, 0)
    assert.matches("layer_is_moving", (core.validate(world)))
  end)

  it("notices a change that the snapshots were not told of", function()
    circle.angle = 0.375
    local snapshot = world:save()
    overwrite(circle, 0.375, 0.5)
    assert.same({ "a state changed unmarked", circle }, { core.validate(world) })
    assert.is_userdata(snapshot)
  end)

  it("runs after a call, a field write and a poll, once it is started", function()
    overwrite(circle, 7.25, 8)
    finally(validation.start())
    assert.error_matches(function() world:count() end, "after World.count, the world is unsound")
    assert.error_matches(function() circle.data = 1 end, "after Shape.data =")
    overwrite(circle, 8, 7.25)
    local watcher = world:newWatcher("default")
    overwrite(circle, 7.25, 8)
    assert.error_matches(function() watcher:poll() end, "after Watcher.poll")
  end)
end)
