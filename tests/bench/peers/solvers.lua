-- The physics engines, with the circles of a horde that press toward the origin at `speed` a frame.
-- Each returns the function that plays a frame, and those that get and set a member's position.
local box2d = require "bench.peers.box2d"

local sqrt, max = math.sqrt, math.max
local solvers = {}

function solvers.love(horde, setting, speed)
  local world, bodies = box2d.newWorld(setting.meter), {}
  for i, member in ipairs(horde.members) do
    bodies[i] = love.physics.newBody(world, member.x, member.y, "dynamic")
    bodies[i]:setFixedRotation(true)
    love.physics.newFixture(bodies[i], love.physics.newCircleShape(member.radius)):setFriction(0)
  end
  local function frame()
    for i = 1, horde.count do
      local x, y = bodies[i]:getPosition()
      local share = -60 * speed / max(1, sqrt(x * x + y * y))
      bodies[i]:setLinearVelocity(x * share, y * share)
    end
    world:update(1 / 60)
  end
  return frame, function(i) return bodies[i]:getPosition() end,
    function(i, x, y) bodies[i]:setPosition(x, y) end
end

function solvers.chipmunk(horde, setting, speed)
  local space, bodies = require "chipmunk_space", {}
  space.begin(setting.iterations, setting.cell, 4 * horde.count, speed)
  for i, member in ipairs(horde.members) do
    bodies[i] = space.add(member.x, member.y, member.radius)
  end
  return space.step, function(i) return space.getPosition(bodies[i]) end,
    function(i, x, y) space.setPosition(bodies[i], x, y) end
end

return solvers
