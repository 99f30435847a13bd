local brute = require "support.safety.brute"
local filtered = require "support.safety.filtered"
local flatten = require "support.safety.flatten"
local sabotage = require "support.safety.sabotage"
local same = require "support.safety.same"
local scenes = require "support.safety.scene"

local CROWD = 40

local function keepAll() return true end

for name, call in pairs(filtered) do
  describe("a filter of " .. name, function()
    local scene
    before_each(function() scene = scenes.new(CROWD) end)

    local function checkAnswersAsEver()
      local twin = scenes.new(CROWD)
      same(scenes.snapshot(twin), scenes.snapshot(scene), "the scene")
      same(flatten(call(twin, keepAll)), flatten(call(scene, keepAll)), "the next call")
    end

    for _, deed in ipairs(sabotage) do
      it("leaves the world sound if it " .. deed.name, function()
        local asked = {}
        local found = call(scene, function(shape)
          assert(not asked[shape], "asked twice about one shape")
          if not next(asked) then deed.act(scene) end
          asked[shape] = true
          return true
        end, {})
        assert.truthy(next(asked))
        for _, shape in ipairs(found) do assert(asked[shape] and scene.world:has(shape)) end
        brute.checkSound(scene.world)
      end)
    end

    it("may remove each shape it is shown, which is then left out", function()
      assert.same({}, call(scene, function(shape) return scene.world:remove(shape) end))
      assert.is_true(scene.world:count() < CROWD + 8)
      brute.checkSound(scene.world)
    end)

    it("may raise any value, which reaches the caller", function()
      local problem = {}
      assert.equal(problem, select(2, pcall(call, scene, function() error(problem) end)))
      checkAnswersAsEver()
    end)

    it("gets an error if it yields", function()
      local thread = coroutine.create(call)
      local ok, message = coroutine.resume(thread, scene, function() coroutine.yield() end)
      assert.is_false(ok)
      assert.matches("yield", message)
      checkAnswersAsEver()
    end)

    it("may nest the call, also from another coroutine", function()
      -- An inner move would move the mover of the outer one, which is an error.
      local inner = name == "move" and filtered.check or call
      local function nest(depth)
        local nested = depth == 0
        return (depth == 20 and call or inner)(scene, function()
          if not nested then
            nested = true
            coroutine.wrap(nest)(depth - 1)
          end
          return true
        end)
      end
      same(flatten(call(scenes.new(CROWD), keepAll)), flatten(nest(20)), "the outer call")
    end)

    it("gets an error if it recurses without end", function()
      local function recurse() return call(scene, recurse) end
      local ok, message = pcall(recurse)
      assert.is_false(ok)
      assert.matches("overflow", message)
      checkAnswersAsEver()
    end)

    it("may fill or spoil the very table that the call is filling", function()
      local out, spoiled = {}, false
      call(scene, function()
        if not spoiled then scene.world:raycastAll(50, 8, -9, 10, nil, out) end
        spoiled, out[1], out[2] = true, io.stdout, scene.ball
        return true
      end, out)
      brute.checkSound(scene.world)
    end)

    it("may drop the world and collect garbage", function()
      local collected = false
      local found = call(scene, function()
        if not collected then
          scene.world:clear()
          for key in pairs(scene) do scene[key] = nil end
          collectgarbage()
        end
        collected = true
        return true
      end)
      assert.is_true(collected)
      assert.same({}, found)
    end)
  end)
end
