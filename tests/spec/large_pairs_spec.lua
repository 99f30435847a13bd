local carom = require "carom"
local core = require "carom.core"
local large = require "support.large_world"

-- The search of these takes 8 threads, and the build of their grid 4.
local COUNT = 270000

-- The same pairs by another way: small queries, in a world of small layers.
local function byQueries(shapes)
  local world, out, layers = carom.newWorld(), {}, { "0", "1", "2" }
  for i = 1, COUNT do world:add(shapes[i]:clone(), layers[i % 3 + 1], i) end
  local at, nth, count = 0, 0, 0
  return function()
    repeat
      while nth == count do
        if at == COUNT then return nil end
        at, nth = at + 1, 0
        count = select(2, world:queryShape(shapes[at], nil, out))
      end
      nth = nth + 1
    until out[nth].data > at
    return shapes[at], out[nth]
  end
end

describe("a search of a large layer", function()
  local threads = carom.getThreads()
  teardown(function()
    carom.setThreads(threads)
    core.useKernel(core.kernels[1])
  end)

  it("gives the same pairs in the same order, on any threads and kernel", function()
    local expected = {}
    for nth, kernel in ipairs(core.kernels) do
      core.useKernel(kernel)
      local world, shapes = large.new(COUNT)
      local start = world:getPositions("swarm")
      for _, count in ipairs(nth == 1 and { 1, 2, 3, 8 } or { nth }) do
        carom.setThreads(count)
        world:setPositions("swarm", start)
        world:advance(1)
        expected.within = expected.within or large.digest(byQueries(shapes))
        for name, search in pairs(large.searches) do
          local digest = large.digest(search(world))
          expected[name] = expected[name] or digest
          assert.equal(expected[name], digest, ("%s, %s, %d threads"):format(name, kernel, count))
          assert.is_true(tonumber(digest:match("%d+")) > 1000)
        end
      end
    end
  end)
end)
