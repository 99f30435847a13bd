-- Searches that threads share: under TSan for races, and with each request for memory refused.
local carom = require "carom"
local host = require "host"
local large = require "support.large_world"

local COUNT, FOREVER = 140000, 2 ^ 31

local function started(threads)
  carom.setThreads(threads)
  local world = large.new(COUNT)
  world:advance(1)
  return world
end

local model, expected = started(1), {}
for name, search in pairs(large.searches) do expected[name] = large.digest(search(model)) end
model:clear() -- which leaves the collector less to do

local world, refusals = started(8), 0
for _, name in ipairs { "within", "forms", "swept" } do
  local search = large.searches[name]
  -- The world keeps what a try gets. So once enough is granted for a try to keep something, each
  -- try is refused the request after the one that the last was refused.
  local first, kept, ok, result = 1, 0, false, nil
  while not ok do
    ok, result = select(2, host.try(first, FOREVER, function() return search(world) end))
    assert(ok or tostring(result):find("not enough memory"), result)
    if not ok then refusals = refusals + 1 end
    collectgarbage()
    local bytes = host.bytes()
    if bytes <= kept then first = first + 1 end
    kept = bytes
  end
  assert(large.digest(result) == expected[name], name .. " differs after memory ran out")
end
assert(refusals > 20, "too few requests were refused")
print(("  %d large searches ran out of memory"):format(refusals))
