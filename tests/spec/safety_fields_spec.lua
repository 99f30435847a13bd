local brute = require "support.safety.brute"
local same = require "support.safety.same"
local scenes = require "support.safety.scene"
local values = require "support.safety.values"

describe("metamethods", function()
  local scene
  before_each(function() scene = scenes.new() end)

  it("are out of reach, so none can be called with a stranger or replaced", function()
    for _, name in ipairs { "ball", "world", "watcher" } do
      assert.is_string(getmetatable(scene[name]))
    end
  end)

  it("read nil for any key that is no field or method", function()
    for _, value in ipairs(values) do
      for _, name in ipairs { "ball", "map", "world", "watcher" } do
        assert(scene[name][value.make(scene)] == nil, value.name)
      end
    end
  end)

  it("refuse to write any such key, blame the caller and point to `data`", function()
    local before = scenes.snapshot(scene)
    for _, value in ipairs(values) do
      local key = value.make(scene)
      local _, message = pcall(function() scene.ball[key] = 1 end)
      assert.matches("^[^\n]*safety_fields_spec%.lua:%d+: .*'data'", message)
      assert.is_false(pcall(function() scene.world[key] = 1 end))
      assert.is_false(pcall(function() scene.watcher[key] = 1 end))
    end
    same(before, scenes.snapshot(scene), "the scene")
  end)

  it("refuse a field that is read only, or that the kind lacks", function()
    local before = scenes.snapshot(scene)
    for name, fields in pairs {
      ball = { "kind", "world", "width", "height" }, box = { "radius" }, line = { "width" },
      arrow = { "radius", "height" }, map = { "angle", "scale", "radius", "width" },
    } do
      for _, field in ipairs(fields) do
        local _, message = pcall(function() scene[name][field] = 2 end)
        assert.matches("safety_fields_spec%.lua:%d+: .*'" .. field .. "'", message)
      end
    end
    same(before, scenes.snapshot(scene), "the scene")
  end)

  it("describe every kind of shape, and a world, at the largest numbers", function()
    for _, shape in ipairs(scene.shapes) do
      shape:setPosition(-1e15, 1e15)
      if shape ~= scene.map then shape.angle, shape.scale = 1e15, 1e15 end
      assert.matches("^" .. shape.kind .. " .*e%+", tostring(shape))
    end
    assert.matches("8 shapes", tostring(scene.world))
    brute.checkSound(scene.world)
  end)
end)
