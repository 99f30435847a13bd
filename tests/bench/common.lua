-- The pieces that the contestants of several scenes are made from.
local common = {}

function common.filled(length, value)
  local array = {}
  for i = 1, length do array[i] = value end
  return array
end

-- Adds a circle for each of the crowd's, with its index as data. Returns the array of them.
function common.addCircles(world, crowd, layer)
  local carom, shapes = require "carom", {}
  for i = 1, crowd.count do
    shapes[i] = world:add(carom.newCircle(crowd.x[i], crowd.y[i], crowd.radius[i]), layer, i)
  end
  return shapes
end

-- Returns a new world of the crowd's circles, and the array of them.
function common.worldOf(crowd)
  local world = require("carom").newWorld()
  return world, common.addCircles(world, crowd)
end

-- Every contestant hands over its pairs in two arrays, as a game would have to touch them.
-- Returns the arrays, and the `result` function that sums the indexes in them.
function common.pairArrays(capacity)
  local firsts, seconds = common.filled(capacity, 0), common.filled(capacity, 0)
  local function indexOf(entry) return type(entry) == "number" and entry or entry.data end
  return firsts, seconds, function(n)
    local sum = 0
    for k = 1, n do sum = sum + indexOf(firsts[k]) + indexOf(seconds[k]) end
    return n, sum
  end
end

-- Returns a function that loops over the world's collisions, and its `result` function.
function common.collector(world, capacity, layerA, layerB)
  local firsts, seconds, result = common.pairArrays(capacity)
  return function()
    local n = 0
    for a, b in world:collisions(layerA, layerB) do
      n = n + 1
      firsts[n], seconds[n] = a, b
    end
    return n
  end, result
end

-- The contestant that calls setPosition on each of the shapes and then collects the pairs.
function common.placeAndCollect(crowd, shapes, collect, result)
  local count, x, y = crowd.count, crowd.x, crowd.y
  return {
    frame = function()
      for i = 1, count do shapes[i]:setPosition(x[i], y[i]) end
      return collect()
    end,
    result = result,
  }
end

-- The contestant that calls queryCircle at each of the probes, and counts what it finds.
function common.queryCircles(world, probes, radius)
  local list = {}
  return {
    frame = function()
      local x, y, out, found = probes.x, probes.y, list, 0
      for i = 1, probes.count do
        local _, n = world:queryCircle(x[i], y[i], radius, nil, out)
        found = found + n
      end
      return found
    end,
  }
end

return common
