local brute = require "support.safety.brute"
local same = require "support.safety.same"
local scenes = require "support.safety.scene"

-- As hot reloading does: forget every part of the module and require it again.
local function reload()
  local parts = {}
  for name, module in pairs(package.loaded) do
    if name:find("^carom") then parts[name] = module end
  end
  for name in pairs(parts) do package.loaded[name] = nil end
  local fresh = require "carom"
  for name, module in pairs(parts) do package.loaded[name] = module end
  return fresh
end

describe("loading the module again", function()
  it("leaves old worlds, loops and held methods working", function()
    local scene, twin = scenes.new(40), scenes.new(40)
    local setPosition = scene.ball.setPosition
    local step, state, control = scene.world:collisions()
    for _ = 1, 3 do reload() end
    collectgarbage()
    assert.same(scenes.drain(twin.world:collisions()), scenes.drain(step, state, control))
    setPosition(scene.ball, 30, 9)
    twin.ball:setPosition(30, 9)
    same(scenes.snapshot(twin), scenes.snapshot(scene), "the scene")
  end)

  it("lets old and new shapes and worlds mix", function()
    local scene, fresh = scenes.new(), reload()
    local newcomer, world = scene.world:add(fresh.newCircle(10, 10, 1)), fresh.newWorld()
    assert.is_true(fresh.overlaps(newcomer, scene.ball))
    assert.equal(world, world:add(scene.rock).world)
    brute.checkSound(scene.world)
    brute.checkSound(world)
  end)

  it("keeps a game's own methods, and still blames the caller", function()
    local scene = scenes.new()
    function scene.carom.Shape:describe() return self.kind end
    finally(function() scene.carom.Shape.describe = nil end)
    local circle = reload().newCircle(0, 0, 1)
    assert.equal("circle", circle:describe())
    local _, message = pcall(function() circle:setPosition(0 / 0, 0) end)
    assert.matches("safety_reload_spec%.lua:%d+: bad argument #1 'x' to 'setPosition'", message)
  end)
end)
