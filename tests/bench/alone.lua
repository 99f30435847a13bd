-- Plays carom by itself in this process, for a profiler to watch.
--   alone.lua SCENE FRAMES ENTRY [KERNEL]
local catalogue = require "bench.catalogue"
local format = require "bench.format"
local newPlayer = require "bench.player"

local scene = assert(catalogue[arg[1]], "there is no such scene; try make bench-list")
local frames, entry = tonumber(arg[2]), scene.entries[tonumber(arg[3])]
assert(entry and not entry.peer, "this scene has no such entry for carom")
if arg[4] then require("carom.core").useKernel(arg[4]) end

local player = newPlayer(entry)
-- LuaJIT tells one listener only, so -jv and -jdump go first.
local isTraced = package.loaded["jit.v"] or package.loaded["jit.dump"]
local aborts, total = not isTraced and player:watchAborts(), 0
local function playAll()
  for _ = 1, frames do total = total + player:play() end
end
if jit then jit.off(playAll) end
playAll()

print(("%s, %s: %s %s over %d frames"):format(scene.name, entry.label,
  format.time(total / frames / entry.per), scene.unit, frames))
if aborts then
  print(#aborts .. " aborted traces")
  for _, abort in ipairs(aborts) do print("  " .. abort) end
end
