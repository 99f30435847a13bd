-- The first hit of rays with a random start and direction, in a swarm that stands still.
local box2d = require "bench.peers.box2d"
local common = require "bench.common"
local newCrowd = require "bench.crowd"
local newProbes = require "bench.probes"

local LENGTH = 400

local scene = {}

function scene.new(options)
  local crowd = newCrowd(options)
  local rays = newProbes(options.probes, function(random)
    local x, y = random:between(0, crowd.width), random:between(0, crowd.height)
    local angle = random:between(0, 2 * math.pi)
    return x, y, x + LENGTH * math.cos(angle), y + LENGTH * math.sin(angle)
  end)
  rays.crowd = crowd
  return rays
end

function scene.carom(rays)
  local world = common.worldOf(rays.crowd)
  return {
    frame = function()
      local x, y, toX, toY, hits, sum = rays.x, rays.y, rays.toX, rays.toY, 0, 0
      for i = 1, rays.count do
        local shape, t = world:raycast(x[i], y[i], toX[i], toY[i])
        if shape then hits, sum = hits + 1, sum + t end
      end
      return hits, sum
    end,
  }
end

function scene.chipmunk(rays, setting)
  local world = require "chipmunk"(setting, rays.crowd)
  if not setting.byHand then world:addShapes() end
  return {
    prepare = function() world:aim(rays) end,
    frame = function() return world:rays() end,
  }
end

function scene.love(rays, setting)
  local world, nearest = box2d.newWorld(setting.meter), nil
  box2d.addCircles(world, rays.crowd, "static")
  local function shorten(_, _, _, _, _, t)
    nearest = t
    return t
  end
  return {
    frame = function()
      local x, y, toX, toY, hits, sum = rays.x, rays.y, rays.toX, rays.toY, 0, 0
      for i = 1, rays.count do
        nearest = nil
        world:rayCast(x[i], y[i], toX[i], toY[i], shorten)
        if nearest then hits, sum = hits + 1, sum + nearest end
      end
      return hits, sum
    end,
  }
end

return scene
