-- A crowd that threads share: under TSan for races, with threads that cannot be started, and with
-- each request for memory refused.
local carom = require "carom"
local host = require "host"
local throng = require "support.throng"

local FOREVER = 2 ^ 31

local function frame(world) world:advance(1, "crowd") end

carom.setThreads(8)
host.threads()
local small = carom.newWorld(throng.RULES)
throng.fill(small, 5000, throng.MAKERS.circles)
frame(small)
small:separate("crowd")
assert(host.threads() == 0, "a small call started a thread")
small:clear()

local world = throng.large()
local start, before = world:save(), world:hash()

-- The world keeps what a try gets, so most tries get one request farther than the last.
local first, kept, refusals = 1, 0, 0
while true do
  local _, ok, message = host.try(first, FOREVER, function() frame(world) end)
  if ok then break end
  assert(tostring(message):find("not enough memory"), message)
  assert(world:hash() == before, "a call that ran out of memory changed the world")
  refusals = refusals + 1
  collectgarbage()
  local bytes = host.bytes()
  if bytes <= kept then first = first + 1 end
  kept = bytes
end
assert(refusals > 20, "too few requests were refused")
local expected = world:hash()
assert(expected ~= before)

for _, case in ipairs { { most = 1 }, { most = 3 }, { most = 8, starting = 0 },
  { most = 8, starting = 9 } } do
  world:restore(start)
  carom.setThreads(case.most)
  host.threads(case.starting)
  frame(world)
  local asked = host.threads()
  assert(case.most == 1 and asked == 0 or case.most > 1 and asked > (case.starting or 0))
  assert(world:hash() == expected, "the threads changed the result")
end
print(("  a large crowd ran out of memory %d times"):format(refusals))
