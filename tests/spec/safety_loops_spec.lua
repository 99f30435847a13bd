local brute = require "support.safety.brute"
local flatten = require "support.safety.flatten"
local sabotage = require "support.safety.sabotage"
local same = require "support.safety.same"
local scenes = require "support.safety.scene"
local values = require "support.safety.values"

local CROWD = 40

local LOOPS = {
  collisions = function(scene) return scene.world:collisions() end,
  sweptCollisions = function(scene) return scene.world:sweptCollisions(3) end,
  poll = function(scene) return scene.world:newWatcher("a"):poll() end,
}

for name, start in pairs(LOOPS) do
  describe("a loop over " .. name, function()
    local scene, whole
    before_each(function()
      scene = scenes.new(CROWD)
      whole = scenes.drain(start(scene))
      assert.is_true(#whole > 3)
    end)

    local function checkRunsWhole()
      same(flatten(whole), flatten(scenes.drain(start(scene))), "a fresh loop")
    end

    local function suspended()
      return coroutine.wrap(function()
        for a, b, c, d, e, f, g in start(scene) do coroutine.yield(flatten(a, b, c, d, e, f, g)) end
      end)
    end

    for _, deed in ipairs(sabotage) do
      it("carries on soundly if its body " .. deed.name, function()
        local turns = 0
        for first, second in start(scene) do
          assert(name == "poll" or (scene.world:has(first) and scene.world:has(second)))
          turns = turns + 1
          if turns == 2 then deed.act(scene) end
        end
        assert.is_true(turns >= 2)
        brute.checkSound(scene.world)
      end)
    end

    it("may nest deeply, each level running to its end", function()
      local function nest(depth)
        local turns = 0
        for _ in start(scene) do
          turns = turns + 1
          if turns == 2 and depth > 0 then nest(depth - 1) end
        end
        assert.equal(#whole, turns)
      end
      nest(100)
    end)

    it("may be left by break, by an error or in a dead coroutine", function()
      for _ = 1, 100 do
        for _, shape in start(scene) do
          if shape then break end
        end
        assert.is_false(coroutine.resume(coroutine.create(function()
          for _ in start(scene) do error("left") end
        end)))
        suspended()()
      end
      checkRunsWhole()
      collectgarbage()
      checkRunsWhole()
    end)

    it("may take turns with others in coroutines", function()
      local early, late = suspended(), suspended()
      same(whole[1], early(), "the early loop")
      for i = 2, #whole do
        same(whole[i - 1], late(), "the late loop")
        checkRunsWhole()
        same(whole[i], early(), "the early loop")
      end
    end)

    it("keeps its world alive", function()
      local loop = suspended()
      loop()
      scene = nil
      collectgarbage()
      collectgarbage()
      for i = 2, #whole do same(whole[i], loop(), "the loop") end
    end)

    it("may be stepped past its end, and is still handed to one later loop only", function()
      local step, state, control = start(scene)
      scenes.drain(step, state, control)
      for _ = 1, 3 do assert.is_nil((step(state, control))) end
      local early, late = suspended(), suspended()
      for i = 1, #whole do
        same(whole[i], early(), "the early loop")
        same(whole[i], late(), "the late loop")
      end
    end)

    it("survives a step with any state and control", function()
      for _, value in ipairs(values) do
        local step, state, control = start(scene)
        local odd = value.make(scene)
        pcall(step, odd, control)
        pcall(step, state, odd)
        pcall(step, odd, odd)
        pcall(step)
        for _, startOther in pairs(LOOPS) do pcall(step, select(2, startOther(scene))) end
      end
      checkRunsWhole()
    end)
  end)
end
