-- Runs a finalizer at every point where Lua can, and lets the n-th of a call sabotage the scene.
-- ASan reports any pointer that the call held across it.
local brute = require "support.safety.brute"
local calls = require "support.safety.calls"
local finalizer = require "support.safety.finalizer"
local sabotage = require "support.safety.sabotage"
local scenes = require "support.safety.scene"

local CROWD, LATEST_POINT = 40, 8
local WHOLE_CYCLE = jit and 1e6 or 1000 -- as the work of one step of the collector

local countdown, deed, problem

local function onCollect()
  if not countdown then return end
  countdown = countdown - 1
  if countdown > 0 then
    finalizer(onCollect)
  else
    countdown = nil
    -- With no pause, a compiled loop that allocates never gets on, and the level readers have some.
    if jit then collectgarbage("setpause", 200) end
    problem = select(2, pcall(deed))
  end
end

-- Returns whether the finalizer got its turn.
local function interrupt(point, act, call)
  local pause, multiplier = collectgarbage("setpause", 0), collectgarbage("setstepmul", WHOLE_CYCLE)
  collectgarbage()
  deed, problem = act, nil
  finalizer(onCollect)
  countdown = point
  local ok, message = pcall(call)
  local struck = not countdown
  countdown = nil
  collectgarbage("setpause", pause)
  collectgarbage("setstepmul", multiplier)
  assert(not problem, problem)
  assert(ok or message:find("^caller:4: "), message)
  return struck
end

local strikes = 0

local function sabotageEachPoint(prepare)
  for _, each in ipairs(sabotage) do
    for point = 1, LATEST_POINT do
      local scene = scenes.new(CROWD)
      if not interrupt(point, function() each.act(scene) end, prepare(scene)) then break end
      strikes = strikes + 1
      brute.checkSound(scene.world)
    end
  end
end

for _, call in ipairs(calls) do
  for _, byFunction in ipairs { false, call.filterPosition and true } do
    sabotageEachPoint(function(scene) return call:prepare(scene, byFunction) end)
  end
end

for _, loop in ipairs { "collisions", "sweptCollisions" } do
  sabotageEachPoint(function(scene)
    local step = scene.world[loop](scene.world, loop == "sweptCollisions" and 1 or nil)
    return function()
      for a, b in step do assert(a and b and a.data and b.data, "a loop gave a stranger") end
    end
  end)
end

do -- A shape gets a table of its own with its first data; here two calls race to give it one.
  local shape = require("carom").newCircle(0, 0, 1)
  assert(interrupt(1, function() shape.data = "inner" end, function() shape.data = shape end))
  assert(shape.data and shape.layer == "default")
end

-- Nothing will finalize these worlds again, so whatever they allocate now leaks.
for i, scene in ipairs(scenes.resurrect(#calls)) do
  calls[i]:run(scene, { calls[i]:goodArguments(scene) })
end

assert(strikes > 0, "no finalizer ran inside a call")
print(("  %d calls were interrupted"):format(strikes))
