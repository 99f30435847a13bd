-- A world whose layers are long enough for threads to share their searches.
local carom = require "carom"
local newRandom = require "support.random"

local large = {}

-- Most of the "swarm" lies thin, and has about one pair for every two circles. Some of it lies in a
-- thick clump, and a few circles are large enough for a coarser level. Each shape's data is its
-- place in the list, which is also returned.
function large.new(count)
  local world, random, shapes = carom.newWorld(), newRandom(5), {}
  local side = 16 * math.sqrt(count)
  local function add(shape, layer)
    shapes[#shapes + 1] = world:add(shape, layer, #shapes + 1)
    return shape
  end
  for i = 1, count do
    local reach, radius = i % 400 == 0 and 30 or side, i % 5001 == 0 and 40 or random:between(2, 6)
    add(carom.newCircle(random:between(0, reach), random:between(0, reach), radius), "swarm")
      :setVelocity(random:between(-2, 2), random:between(-2, 2))
  end
  for i = 1, 2000 do
    local x, y = random:between(0, side), random:between(0, side)
    if i % 2 == 0 then
      add(carom.newCircle(x, y, 12), "post")
    else
      add(carom.newRectangle(x, y, 30, 9), "plank").angle = i
    end
  end
  return world, shapes
end

-- The number of pairs that a loop gives, and a sum that depends on their order and times.
function large.digest(iterator)
  local count, sum = 0, 0
  for a, b, t in iterator do
    count, sum = count + 1, (sum * 31 + a.data * 7 + b.data + (t or 0)) % 1000000007
  end
  return ("%d %.17g"):format(count, sum)
end

large.searches = {
  within = function(world) return world:collisions("swarm") end,
  forms = function(world) return world:collisions("plank", "swarm") end,
  swept = function(world) return world:sweptCollisions(1, "swarm", "post") end,
}

return large
