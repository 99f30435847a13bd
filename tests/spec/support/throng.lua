-- Crowds that give way, for the specs and the hosts in C.
local carom = require "carom"
local newRandom = require "support.random"

local throng = {}

throng.RULES = { crowd = { crowd = "yield", wall = "slide" } }

-- Each makes a shape about 12 across.
throng.MAKERS = {
  circles = function(x, y) return carom.newCircle(x, y, 6) end,
  boxes = function(x, y) return carom.newRectangle(x, y, 10, 11, 5, 5) end,
  capsules = function(x, y) return carom.newCapsule(x, y - 2, x, y + 2, 4) end,
  ["turned boxes"] = function(x, y, random)
    local box = carom.newRectangle(x, y, 10, 7, 5, 3.5)
    box.angle = random:between(0, 7)
    return box
  end,
  ["concave polygons"] = function(x, y)
    return carom.newPolygon(x, y, { -5, -5, 5, -5, 5, 5, 0, 1, -5, 5 })
  end,
  compounds = function(x, y)
    return carom.newCompound(x, y, { carom.newCircle(-2, 0, 4), carom.newRectangle(0, -3, 6, 6) })
  end,
  crosses = function(x, y)
    local arms = { carom.newRectangle(-6, -1, 12, 2), carom.newRectangle(-1, -6, 2, 12) }
    return carom.newCompound(x, y, arms)
  end,
  ["many sizes and weights"] = function(x, y, random)
    local circle = carom.newCircle(x, y, random:pick { 1, 3, 4, 6, 6.5 })
    circle.weight = circle.radius * circle.radius
    return circle
  end,
}

-- Adds `count` shapes, clear of one another, in a square round the origin.
function throng.fill(world, count, make)
  local random, side, shapes = newRandom(5), math.ceil(math.sqrt(count)), {}
  for i = 0, count - 1 do
    local x, y = (i % side - side / 2) * 14, (math.floor(i / side) - side / 2) * 14
    local shape = make(x + random:between(0, 1), y + random:between(0, 1), random)
    shapes[i + 1] = world:add(shape, "crowd")
  end
  return shapes
end

function throng.aim(shapes, goalX, goalY, speed)
  for _, shape in ipairs(shapes) do
    local dx, dy = goalX - shape.x, goalY - shape.y
    local share = speed / math.max(1, math.sqrt(dx * dx + dy * dy))
    shape:setVelocity(dx * share, dy * share)
  end
end

-- A crowd of every kind among walls, large enough for 8 threads, that heads for its middle.
function throng.large()
  local world, makers = carom.newWorld(throng.RULES), throng.MAKERS
  local shapes = throng.fill(world, 33000, function(x, y, random)
    local make = random:chance(0.97) and makers["many sizes and weights"]
      or random:pick { makers.boxes, makers.capsules, makers["turned boxes"], makers.compounds }
    return make(x * 0.8, y * 0.8, random)
  end)
  world:add(carom.newSegment(-900, -700, 800, 900), "wall")
  world:add(carom.newRectangle(200, -300, 40, 40), "wall")
  throng.aim(shapes, 0, 0, 2)
  return world
end

return throng
