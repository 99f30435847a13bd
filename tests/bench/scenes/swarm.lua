-- setPosition on every circle of a crowd, then a loop over the collisions.
local box2d = require "bench.peers.box2d"
local common = require "bench.common"
local newCrowd = require "bench.crowd"
local referee = require "bench.peers.referee"

local scene = {}

-- `options` are the crowd's, and `teleport` puts every circle in a new place each frame.
function scene.new(options)
  local crowd = newCrowd(options)
  if options.teleport then crowd.step = crowd.scatter end
  return crowd
end

function scene.carom(crowd)
  local world, shapes = common.worldOf(crowd)
  return common.placeAndCollect(crowd, shapes, common.collector(world, crowd.count))
end

function scene.plain(crowd, setting)
  local firsts, seconds, result = common.pairArrays(crowd.count)
  local frame = require("bench.peers.plain").pairs(crowd, setting.cell, firsts, seconds)
  return { frame = frame, result = result }
end

function scene.doubleLoop(crowd)
  local firsts, seconds, result = common.pairArrays(crowd.count)
  return {
    frame = function()
      local count, xs, ys, radii, n = crowd.count, crowd.x, crowd.y, crowd.radius, 0
      for i = 1, count - 1 do
        local x, y, radius = xs[i], ys[i], radii[i]
        for j = i + 1, count do
          local dx, dy, reach = xs[j] - x, ys[j] - y, radii[j] + radius
          if dx * dx + dy * dy < reach * reach then
            n = n + 1
            firsts[n], seconds[n] = i, j
          end
        end
      end
      return n
    end,
    result = result,
  }
end

function scene.chipmunk(crowd, setting)
  local world = require "chipmunk"(setting, crowd, true)
  return {
    prepare = function() world:place(crowd) end,
    frame = function() return world:pairs() end,
  }
end

-- Callbacks keep a list of the pairs that touch, which beats asking for every contact each frame.
local function trackPairs(world, count, firsts, seconds)
  local n, slots = 0, {}
  world:setCallbacks(function(a, b)
    local i, j = a:getUserData(), b:getUserData()
    n = n + 1
    firsts[n], seconds[n], slots[i * count + j] = i, j, n
  end, function(a, b)
    local key = a:getUserData() * count + b:getUserData()
    local slot, i, j = slots[key], firsts[n], seconds[n]
    firsts[slot], seconds[slot], slots[i * count + j] = i, j, slot
    slots[key] = nil
    n = n - 1
  end)
  return function() return n end
end

function scene.love(crowd, setting)
  local world = box2d.newWorld(setting.meter)
  local bodies = box2d.addCircles(world, crowd, "dynamic")
  local firsts, seconds, result = common.pairArrays(crowd.count)
  local countPairs = trackPairs(world, crowd.count, firsts, seconds)
  local spare, dot = love.physics.newBody(world, -100, -100), love.physics.newCircleShape(1)
  return common.placeAndCollect(crowd, bodies, function()
    -- A step of no time skips the solver, but looks for new pairs only after a new fixture.
    love.physics.newFixture(spare, dot):destroy()
    world:update(0)
    return countPairs()
  end, result)
end

function scene.referee(crowd)
  return { frame = function() return referee.pairs(crowd) end }
end

return scene
