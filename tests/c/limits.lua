-- Input past each limit must be refused for what it is, with little memory to spare.
local carom = require "carom"
local host = require "host"

local MEGABYTE = 1024 * 1024

local function checkRefused(words, megabytes, f, ...)
  collectgarbage()
  host.cap(megabytes * MEGABYTE)
  local ok, message = pcall(f, ...)
  host.cap()
  assert(not ok, "it was taken: " .. words)
  assert(message:find(words, 1, true), message)
end

local function repeated(value, count)
  local list = {}
  for i = 1, count do list[i] = value end
  return list
end

checkRefused("1e15", 1, carom.newCircle, 0, 0, 2e15)

local outline = {}
for i = 1, 1000000 do outline[i] = i end
checkRefused("10000", 1, carom.newPolygon, 0, 0, outline)
checkRefused("10000", 1, carom.newChain, 0, 0, outline)

checkRefused("2^26", 1, carom.newTileMap, 0, 0, 1, 1, 8193, repeated(repeated(1, 8193), 8192))
checkRefused("columns", 1, carom.newTileMap, 0, 0, 1, 1, 1e15, { 1 })

local layered = carom.newWorld()
for i = 1, 256 do layered:add(carom.newCircle(0, 0, 1), "layer" .. i) end
checkRefused("256", 1, layered.add, layered, carom.newCircle(0, 0, 1), "one more")

-- 5,794 on one spot are the fewest that make more than 2^24 pairs; 200,000 would make 2e10.
for _, count in ipairs { 5794, 200000 } do
  local world = carom.newWorld()
  for _ = 1, count do world:add(carom.newCircle(0, 0, 1), "pile") end
  local watcher = world:newWatcher("pile")
  checkRefused("pairs", 400, world.collisions, world)
  checkRefused("pairs", 400, world.sweptCollisions, world, 1)
  checkRefused("pairs", 400, world.separate, world, "pile")
  checkRefused("pairs", 400, watcher.poll, watcher)
  assert(select(2, world:queryPoint(0, 0)) == count)
end
