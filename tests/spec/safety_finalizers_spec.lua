-- tests/c/finalizers.lua runs finalizers inside calls. These run them at the end of a world's life.
local carom = require "carom"
local brute = require "support.safety.brute"
local calls = require "support.safety.calls"
local scenes = require "support.safety.scene"

describe("a scene that a finalizer brings back", function()
  it("answers every call or refuses it by name", function()
    local saved = scenes.resurrect(#calls)
    for i, call in ipairs(calls) do
      local ok, message = call:run(saved[i], { call:goodArguments(saved[i]) })
      assert(ok or message:find("^caller:4: "), message)
      brute.checkSound(saved[i].world)
    end
  end)

  it("has an empty world that refuses shapes", function()
    local world = scenes.resurrect(1)[1].world
    assert.equal(0, world:count())
    assert.same({}, (world:queryCircle(10, 10, 50)))
    assert.is_false(pcall(world.add, world, carom.newCircle(0, 0, 1)))
  end)

  it("ends a loop that was left open", function()
    local function startLoop(scene) scene.loop = { scene.world:collisions() } end
    local scene = scenes.resurrect(1, startLoop)[1]
    assert.same({}, scenes.drain(scene.loop[1], scene.loop[2], scene.loop[3]))
  end)

  it("does no harm to a live world that is given its shapes", function()
    local live = scenes.new(10)
    for _, shape in ipairs(scenes.resurrect(1)[1].shapes) do
      assert.equal(pcall(live.world.add, live.world, shape), live.world:has(shape))
    end
    collectgarbage()
    collectgarbage()
    brute.checkSound(live.world)
  end)
end)
