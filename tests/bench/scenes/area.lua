-- queryCircle at random places in a swarm that stands still.
local common = require "bench.common"
local newCrowd = require "bench.crowd"
local newProbes = require "bench.probes"

local RADIUS = 32

local scene = {}

function scene.new(options)
  local crowd = newCrowd(options)
  local areas = newProbes(options.probes, function(random)
    return random:between(0, crowd.width), random:between(0, crowd.height)
  end)
  areas.crowd = crowd
  return areas
end

function scene.carom(areas)
  return common.queryCircles(common.worldOf(areas.crowd), areas, RADIUS)
end

function scene.chipmunk(areas, setting)
  local world = require "chipmunk"(setting, areas.crowd)
  if not setting.byHand then world:addShapes() end
  return {
    prepare = function() world:aim(areas) end,
    frame = function() return world:areas(RADIUS) end,
  }
end

return scene
