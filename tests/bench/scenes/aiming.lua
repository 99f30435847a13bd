-- The nearest shapes, and swings, in a swarm that stands still.
local common = require "bench.common"
local newCrowd = require "bench.crowd"
local newProbes = require "bench.probes"

local TARGETS, LINKS, BLADE = 20, 7, 40

local scene = {}

function scene.new(options)
  local crowd = newCrowd(options)
  local probes = newProbes(options.probes or 1, function(random)
    return random:between(0, crowd.width), random:between(0, crowd.height)
  end)
  probes.crowd, probes.speed = crowd, options.speed or 0
  return probes
end

-- The targets stand in a row beside the swarm. The last is too far off ever to be the nearest, so
-- that every filter gives the same answers.
local function aimingWith(filterOf)
  return function(probes)
    local world, crowd, last = common.worldOf(probes.crowd), probes.crowd, nil
    for i = 1, TARGETS do
      local x = i < TARGETS and -crowd.width or -9 * crowd.width
      last = world:add(require("carom").newCircle(x, i / TARGETS * crowd.height, 8), "target")
    end
    local function isOther(shape) return shape ~= last end
    local aim = filterOf(world, last, isOther)
    return {
      frame = function()
        local x, y, sum = probes.x, probes.y, 0
        for i = 1, probes.count do sum = sum + aim(x[i], y[i]) end
        return sum
      end,
    }
  end
end

local function nearestBy(world, filter)
  return function(x, y)
    local _, distance = world:nearest(x, y, filter)
    return distance
  end
end

scene.byName = aimingWith(function(world) return nearestBy(world, "target") end)
scene.except =
  aimingWith(function(world, last) return nearestBy(world, { "target", except = last }) end)
scene.where = aimingWith(function(world, _, isOther)
  return nearestBy(world, { "target", where = isOther })
end)
scene.allowance = aimingWith(function(world, _, isOther)
  return function(x, y)
    world:nearest(x, y, "target")
    world:nearest(x, y, "target")
    local shape, distance = world:nearest(x, y, "target")
    return isOther(shape) and distance
  end
end)

function scene.sevenNearest(probes)
  local world, crowd, list = common.worldOf(probes.crowd), probes.crowd, {}
  return {
    frame = function()
      local x, y, found = crowd.x, crowd.y, 0
      for i = 1, crowd.count do
        local _, n = world:queryNearest(x[i], y[i], LINKS, nil, nil, list)
        found = found + n
      end
      return found
    end,
  }
end

-- Each radius is known beforehand to take in just as many.
function scene.sevenInCircle(probes)
  local world, crowd, list, radii = common.worldOf(probes.crowd), probes.crowd, {}, {}
  for i = 1, crowd.count do
    local point = require("carom").newCircle(crowd.x[i], crowd.y[i], 0)
    local nearest = world:queryNearest(point.x, point.y, LINKS + 1)
    radii[i] = (point:distance(nearest[LINKS]) + point:distance(nearest[LINKS + 1])) / 2
  end
  return {
    frame = function()
      local x, y, found = crowd.x, crowd.y, 0
      for i = 1, crowd.count do
        local _, n = world:queryCircle(x[i], y[i], radii[i], nil, list)
        found = found + n
      end
      return found
    end,
  }
end

function scene.swing(probes)
  local world, blades, hits = common.worldOf(probes.crowd), {}, {}
  for i = 1, probes.count do
    blades[i] = require("carom").newRectangle(0, 0, BLADE, 4, 0, 2)
    blades[i].angle = i
  end
  return {
    prepare = function()
      for i = 1, probes.count do blades[i]:setPosition(probes.x[i], probes.y[i]) end
    end,
    frame = function()
      local speed, found = probes.speed, 0
      for i = 1, probes.count do
        local _, n = world:sweepAll(blades[i], speed, 0, math.pi / 2, nil, hits)
        found = found + n
      end
      return found
    end,
  }
end

function scene.reachOfSwing(probes)
  return common.queryCircles(common.worldOf(probes.crowd), probes, BLADE)
end

return scene
