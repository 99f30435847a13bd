-- Refuses each request for memory in turn, in every call. The call must raise a memory error and
-- change nothing, or manage without; the host then checks that nothing leaked.
local host = require "host"

local FOREVER = 2 ^ 31

local function isMemoryError(message) return tostring(message):find("not enough memory") end

for first = 1, FOREVER do
  local _, opened, message = host.try(first, FOREVER, package.preload["carom.core"])
  if opened then break end
  assert(isMemoryError(message), message)
end

-- LuaJIT of 2022 crashes if memory runs out in compiled code. The overlay is told that the compiler
-- is on, so that it stays, interpreted.
if jit then
  jit.off()
  jit.flush()
  rawset(jit, "status", function() return true end)
end
local carom = require "carom"

local calls = require "support.safety.calls"
local flatten = require "support.safety.flatten"
local pushes = require "support.safety.pushes"
local same = require "support.safety.same"
local scenes = require "support.safety.scene"

local refusals, scenesMade = 0, 0

local function aftermath(scene)
  return flatten(scenes.snapshot(scene), scenes.drain(scene.watcher:poll()))
end

-- prepare(scene) returns the function to try, and may return one that flattens its result.
local function failEachRequest(label, crowd, prepare)
  local function fresh()
    -- The collections that a refusal sets off run no finalizers, and put off those that would.
    scenesMade = scenesMade + 1
    if scenesMade % 16 == 0 then collectgarbage() end
    local scene = scenes.new(crowd)
    local act, finish = prepare(scene)
    return scene, act, finish or flatten
  end
  local untouched = aftermath((fresh()))
  local model, modelAct, modelFinish = fresh()
  local expected = modelFinish((modelAct()))
  local done = aftermath(model)

  -- Returns whether the call made that many requests.
  local function try(first, last, triesAgain)
    local where = ("%s, crowd %d, request %d"):format(label, crowd, first)
    local scene, act, finish = fresh()
    local refused, ok, result = host.try(first, last, act)
    if not ok then
      assert(refused and isMemoryError(result), where .. ": " .. tostring(result))
      refusals = refusals + 1
    end
    if ok or triesAgain then
      if not ok then result = act() end
      same(expected, finish(result), where)
      same(done, aftermath(scene), where)
    else
      same(untouched, aftermath(scene), where)
    end
    return refused
  end

  -- Lua 5.4 collects and asks again, so only a lasting shortage fails it. A passing one reaches
  -- the code that carries on after a refusal.
  local first = 1
  while try(first, FOREVER, false) do
    try(first, FOREVER, true)
    try(first, first, true)
    first = first + 1
  end
end

for _, crowd in ipairs { 0, 45 } do
  for _, call in ipairs(calls) do
    for _, byFunction in ipairs { false, call.filterPosition and true } do
      failEachRequest(call.label, crowd, function(scene)
        return call:prepare(scene, byFunction), function(results) return call:flatten(results) end
      end)
    end
  end
end

for _, push in ipairs(pushes) do
  failEachRequest(push.label, 0, function(scene) return (push.prepare(scene)) end)
end

-- Each size in turn, so that some add meets every array when it is full.
for crowd = 0, 60 do
  failEachRequest("add from another world", crowd, function(scene)
    carom.newWorld():add(scene.loose)
    return function() scene.world:add(scene.loose, "a") end
  end)
end

failEachRequest("the first save", 45, function(scene)
  scene.watcher:poll()
  return function() scene.world:save() end
end)

failEachRequest("setTile after a save", 0, function(scene)
  scene.kept = scene.world:save()
  return function() scene.map:setTile(1, 1, 1) end
end)

failEachRequest("a tile whose value outgrows the palette", 0, function(scene)
  local value = ("long"):rep(5000)
  scene.kept = scene.world:save()
  return function() scene.map:setTile(1, 1, value) end
end)

failEachRequest("serialize, with a map and the data of parts", 0, function(scene)
  local world = require "support.sample_world"()
  scene.other = world
  return function() return (world:serialize()) end
end)

failEachRequest("a restore of shapes and layers that others have taken", 45, function(scene)
  local world, other = scene.world, carom.newWorld()
  local snapshot = world:save()
  for _, shape in ipairs(world:getShapes()) do other:add(shape) end
  for i = 1, 300 do world:add(scene.loose, "layer" .. i) end
  for i = 1, 3 do world:add(carom.newCircle(i, 0, 1), "last" .. i) end
  scene.other = other
  return function() world:restore(snapshot) end
end)

local function makeFamily(scene)
  scene.box:attach(scene.ball)
  scene.pill:attach(scene.box)
  scene.line.layer = "limb"
  scene.line:attach(scene.ball)
end

failEachRequest("a family from another world", 45, function(scene)
  makeFamily(scene)
  carom.newWorld():add(scene.ball)
  return function() scene.world:add(scene.ball) end
end)

failEachRequest("a restore of rules and parents", 45, function(scene)
  local world = scene.world
  makeFamily(scene)
  world:setRule("a", { b = "cross", other = "touch" })
  local snapshot = world:save()
  scene.pill:attach(scene.rock)
  carom.newWorld():add(scene.ball)
  world:setRule("a", nil)
  return function() world:restore(snapshot) end
end)

-- A refill that fails must leave the snapshot as it was, too.
for first = 1, FOREVER do
  local scene, twin = scenes.new(45), scenes.new(45)
  local snapshot, world = scene.saved, scene.world
  for _, shape in ipairs(scene.shapes) do shape:translate(1, 1) end
  for i = 1, 40 do world:add(carom.newRectangle(i, 9, 3, 3), "b") end
  scene.watcher:poll()
  local _, ok = host.try(first, FOREVER, function() world:save(snapshot) end)
  if ok then
    assert(first > 1, "the refill asked for nothing")
    break
  end
  world:restore(snapshot)
  twin.world:restore(twin.saved)
  -- A restore does not reach the shapes that were in no world.
  for _, shape in ipairs(twin.shapes) do
    if not shape.world then shape:translate(1, 1) end
  end
  same(aftermath(twin), aftermath(scene), "a failed refill, request " .. first)
end

-- A few moves among many queries are kept in a second, smaller grid.
failEachRequest("queries after a few moves", 60, function(scene)
  for _ = 1, 4 do scene.world:queryPoint(0, 0, "a") end
  for i = 1, 8 do scene["extra" .. i]:translate(20, 20) end
  local out = {}
  return function()
    for _ = 1, 60 do scene.world:queryCircle(30, 30, 9, "a", out) end
    return out
  end
end)

assert(refusals > 0, "no request was refused")
print(("  %d calls ran out of memory"):format(refusals))
