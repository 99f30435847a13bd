-- The swarm moved by one call to advance. Time runs backward now and then, so that the circles do
-- not drift apart.
local common = require "bench.common"
local newCrowd = require "bench.crowd"

local FRAMES_EACH_WAY = 32

local scene = {}

function scene.new(options)
  local crowd, frame = newCrowd(options), 0
  function crowd.step()
    crowd.dt = frame % (2 * FRAMES_EACH_WAY) < FRAMES_EACH_WAY and 1.0 or -1.0
    frame = frame + 1
  end
  return crowd
end

function scene.carom(crowd)
  local world, shapes = common.worldOf(crowd)
  for i, shape in ipairs(shapes) do shape:setVelocity(crowd.vx[i], crowd.vy[i]) end
  local collect, result = common.collector(world, crowd.count)
  return {
    frame = function()
      world:advance(crowd.dt)
      return collect()
    end,
    result = result,
  }
end

function scene.chipmunk(crowd, setting)
  local world, dt = require "chipmunk"(setting, crowd, true), 1
  return {
    prepare = function()
      if crowd.dt ~= dt then world:reverse() end
      dt = crowd.dt
    end,
    frame = function()
      world:advance()
      return world:pairs()
    end,
  }
end

return scene
