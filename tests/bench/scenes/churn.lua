-- The swarm, with a tenth of its circles removed and replaced from a pool every frame.
local common = require "bench.common"
local newCrowd = require "bench.crowd"
local newRandom = require "support.random"
local swarm = require "bench.scenes.swarm"

local scene = { referee = swarm.referee }

-- Each step, the circle at index replaced[k] changes places with the pool's kth.
function scene.new(options)
  local crowd, random = newCrowd(options), newRandom(2)
  local move, radius, replaced, pooled = crowd.step, crowd.radius, {}, {}
  for k = 1, crowd.count / 10 do pooled[k] = random:between(2, 6) end
  crowd.replaced, crowd.pooledRadius = replaced, pooled
  function crowd.step()
    move()
    for k = 1, #pooled do
      local i = random:integer(10 * k - 9, 10 * k)
      replaced[k], radius[i], pooled[k] = i, pooled[k], radius[i]
    end
  end
  return crowd
end

function scene.carom(crowd)
  local world, shapes = common.worldOf(crowd)
  local pool, replaced, x, y = {}, crowd.replaced, crowd.x, crowd.y
  for k, radius in ipairs(crowd.pooledRadius) do
    pool[k] = require("carom").newCircle(0, 0, radius)
  end
  local collect, result = common.collector(world, crowd.count)
  return common.placeAndCollect(crowd, shapes, function()
    for k = 1, #pool do
      local i = replaced[k]
      local old, new = shapes[i], pool[k]
      world:remove(old)
      new:setPosition(x[i], y[i])
      shapes[i], pool[k] = world:add(new, nil, i), old
    end
    return collect()
  end, result)
end

return scene
