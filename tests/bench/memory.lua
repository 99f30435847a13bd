-- Prints the bytes that a circle or a tile takes: memory.lua circle|tile
-- It goes by the resident size, as collectgarbage("count") leaves out the memory of carom's core.
local carom = require "carom"
local newRandom = require "support.random"

local function residentBytes()
  collectgarbage()
  collectgarbage()
  local file = assert(io.open("/proc/self/status"))
  local kilobytes = file:read("*a"):match("VmRSS:%s*(%d+) kB")
  file:close()
  return kilobytes * 1024
end

-- Each fills a world and uses it, so that its index and buffers exist, and returns the count.
local makers = {}

function makers.circle(world, random)
  local count, side = 1000000, 16000
  for _ = 1, count do
    local circle =
      carom.newCircle(random:between(0, side), random:between(0, side), random:between(2, 6))
    world:add(circle):setVelocity(random:between(-2, 2), random:between(-2, 2))
  end
  for _ = 1, 3 do
    world:advance(1)
    for _ in world:collisions() do end
    world:queryCircle(side / 2, side / 2, 32)
  end
  return count
end

function makers.tile(world, random)
  local side, tiles = 4096, {}
  for i = 1, side * side do tiles[i] = i % 7 == 0 and random:integer(1, 100) or 0 end
  world:add(carom.newTileMap(0, 0, 16, 16, side, tiles))
  world:raycast(0, 0, side * 16, side * 16)
  return side * side
end

local before, world = residentBytes(), carom.newWorld()
local count = makers[arg[1]](world, newRandom(1))
local bytes = residentBytes() - before
assert(world:count() > 0) -- which also keeps the world alive until here
print(bytes / count)
