-- What the love.physics contestants share.
local box2d = {}

-- A world with no gravity. `meter` sets Box2D's margins and tolerances, which are fixed in metres.
function box2d.newWorld(meter)
  love.physics.setMeter(meter)
  return love.physics.newWorld(0, 0, false)
end

-- Adds a sensor for each of the crowd's circles, with its index as user data. Returns the bodies.
function box2d.addCircles(world, crowd, bodyType)
  local bodies = {}
  for i = 1, crowd.count do
    bodies[i] = love.physics.newBody(world, crowd.x[i], crowd.y[i], bodyType)
    local shape = love.physics.newCircleShape(crowd.radius[i])
    local fixture = love.physics.newFixture(bodies[i], shape)
    fixture:setSensor(true)
    fixture:setUserData(i)
  end
  return bodies
end

return box2d
