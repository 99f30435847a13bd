local carom = require "carom"
local brute = require "support.safety.brute"
local calls = require "support.safety.calls"
local context = require "support.context"
local same = require "support.safety.same"
local scenes = require "support.safety.scene"
local values = require "support.safety.values"

local ENOUGH_TO_COMPILE = 150

local function expect(text, message)
  if not message:find(text, 1, true) then error(("no %q in %q"):format(text, message), 2) end
end

local function checkBlame(call, message)
  assert(message:find("^caller:4: "), message)
  expect("'" .. call.name .. "'", message)
end

-- Calls body(position, value) for each value that the call may take, or for each it must refuse.
local function eachValue(call, mayTake, body)
  for position in ipairs(call.types) do
    for _, value in ipairs(values) do
      if call:mayTake(position, value) == mayTake then
        context(function() return ("with %s as argument %d"):format(value.name, position) end,
          function() body(position, value) end)
      end
    end
  end
end

local function argumentsWith(call, scene, position, value)
  local arguments = call:goodArguments(scene)
  arguments[position] = value.make(scene)
  return arguments
end

describe("the list of calls under test", function()
  it("holds every function and method", function()
    local listed = { ["carom draw"] = true, ["carom toSVG"] = true } -- plain Lua
    for _, call in ipairs(calls) do
      local isShape = call.receiver ~= "carom" and call.receiver ~= "world"
      listed[(isShape and "shape" or call.receiver) .. " " .. call.name] = true
    end
    for owner, functions in pairs { carom = carom, shape = carom.Shape, world = carom.World } do
      for name, value in pairs(functions) do
        assert(type(value) ~= "function" or listed[owner .. " " .. name], name)
      end
    end
  end)
end)

describe("an array that starts with a table and goes on with something else", function()
  it("is refused with the place", function()
    local mixed = { { 1, 0 }, 5, { 0, 1 } }
    expect("vertex 2: table expected", select(2, pcall(carom.newPolygon, 0, 0, mixed)))
    expect("row 2: table expected", select(2, pcall(carom.newTileMap, 0, 0, 8, 8, 2, mixed)))
  end)
end)

for _, call in ipairs(calls) do
  describe(call.label, function()
    it("refuses bad arguments by name, blames the caller and changes nothing", function()
      local scene = scenes.new()
      local before = scenes.snapshot(scene)
      eachValue(call, false, function(position, value)
        local ok, message = call:run(scene, { argumentsWith(call, scene, position, value) })
        assert(not ok, "it was taken")
        checkBlame(call, message)
        if not call.isField then expect("#" .. position .. " '", message) end
      end)
      same(before, scenes.snapshot(scene), "the scene")
      assert(call:run(scene, { call:goodArguments(scene) }))
    end)

    it("refuses them in the same words from a compiled loop", function()
      local scene = scenes.new()
      local good, warmUp = call:goodArguments(scene), {}
      for i = 1, ENOUGH_TO_COMPILE do warmUp[i] = good end
      assert(call:run(scene, warmUp))
      eachValue(call, false, function(position, value)
        local bad = argumentsWith(call, scene, position, value)
        same({ call:run(scene, { bad }) }, { call:run(scene, { good, good, bad }) }, "the error")
      end)
    end)

    it("takes or cleanly refuses extreme arguments", function()
      local pristine = scenes.snapshot(scenes.new())
      eachValue(call, true, function(position, value)
        local scene = scenes.new()
        local ok, results = call:run(scene, { argumentsWith(call, scene, position, value) })
        if ok then
          for _, result in ipairs(results) do
            assert(type(result) ~= "number" or result - result == 0, "a result is not finite")
          end
          brute.checkSound(scene.world)
        else
          checkBlame(call, results)
          same(pristine, scenes.snapshot(scene), "the scene")
        end
      end)
    end)

    if not call.isField then
      it("needs each argument that is not optional, and ignores extra ones", function()
        local scene, twin = scenes.new(), scenes.new()
        local arguments = call:goodArguments(scene)
        for position, kind in ipairs(call.types) do
          if not kind:find("?", 1, true) then
            arguments.n = position - 1
            local ok, message = call:run(scene, { arguments })
            assert.is_false(ok)
            checkBlame(call, message)
          end
        end
        arguments.n, arguments[#call.types + 1] = #call.types + 1, io.stdout
        same(select(2, call:run(twin, { call:goodArguments(twin) })),
          select(2, assert(call:run(scene, { arguments }))), "the results")
      end)
    end

    if not call.isField and call.receiver ~= "carom" then
      it("refuses any other receiver and says to use a colon", function()
        local scene = scenes.new()
        local method, good = scene[call.receiver][call.name], call:goodArguments(scene)
        local ownClass = (call.receiver == "world" or call.receiver == "watcher") and call.receiver
        for _, value in ipairs(values) do
          if value.class ~= (ownClass or "shape") then
            local ok, message = pcall(method, value.make(scene), (table.unpack or unpack)(good))
            assert(not ok, value.name)
            expect("'" .. call.name .. "'", message)
            expect("use ':'", message)
          end
        end
      end)
    end
  end)
end
