-- Uses every feature and passes every result to `emit`, in order, as numbers, strings and booleans.
-- Inputs come from + - * / alone, which give the same bits everywhere.
local carom = require "carom"
local flatten = require "support.safety.flatten"
local newRandom = require "support.random"

local LAYERS = { "red", "green", "blue" }
local TILE_KINDS = { [2] = "oneway", [3] = { 0, 16, 16, 16, 16, 0 }, [4] = false }
local TILE_VALUES = { 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 3 + 0x80000000, 3 + 0x60000000 }
local RESPONSES = { red = "slide", green = "bounce", blue = "cross", map = "slide", wall = "touch" }

local random, record

local function place() return random:between(0, 320), random:between(0, 320) end

local function step(reach) return random:between(-reach, reach), random:between(-reach, reach) end

local function ray()
  local x, y = place()
  return x, y, place()
end

local function size() return random:between(2, 24) end

local CONVEX = {
  function(x, y) return carom.newCircle(x, y, size()) end,
  function(x, y) return carom.newSpriteCircle(x, y, size(), size()) end,
  function(x, y) return carom.newRectangle(x, y, size(), size(), step(4)) end,
  function(x, y) return carom.newCapsule(x, y, x + size(), y - size(), size() / 3) end,
  function(x, y) return carom.newSegment(x, y, x - size(), y + size()) end,
  function(x, y) return carom.newPolygon(x, y, { -size(), 0, size(), 1, 0, size() }) end,
}
local CONCAVE = {
  function(x, y)
    return carom.newPolygon(x, y, { 0, 0, 30, 0, 30, 30, 15, size(), 0, 30, -size(), 15 })
  end,
  function(x, y)
    return carom.newChain(x, y, { 0, 0, 15, size(), 30, -size(), 45, 0 }, random:chance(0.5))
  end,
}

local count
local function numbered(shape)
  count = count + 1
  shape.data = count
  return shape
end

local function newShape(constructors)
  local shape = numbered(random:pick(constructors)(place()))
  if random:chance(0.5) then shape.angle = random:between(-7, 7) end
  if random:chance(0.2) then shape.scale = random:between(0.5, 2) end
  shape:setVelocity(step(40))
  return shape
end

local function anyShape() return newShape(random:chance(0.75) and CONVEX or CONCAVE) end

local function newMap()
  local tiles = {}
  for i = 1, 400 do tiles[i] = random:pick(TILE_VALUES) end
  return numbered(carom.newTileMap(0.25, -0.5, 16, 16, 20, tiles, TILE_KINDS))
end

local function newLevel(shapes)
  local world = carom.newWorld()
  world:add(newMap(), "map")
  world:add(numbered(carom.newRectangle(-20, 330, 400, 10)), "wall")
  for _ = 1, shapes do
    local shape = world:add(anyShape(), random:pick(LAYERS))
    if random:chance(0.1) then shape:setOneWay(step(1)) end
  end
  return world
end

local function recordLoop(...)
  for a, b, c, d, e, f, g in ... do record(a, b, c, d, e, f, g) end
end

local function transforms()
  for _, angle in ipairs { 1e-9, math.pi / 2, -math.pi, 3 * math.pi / 2, 1e5, 1e9, -1e15 } do
    local shape = anyShape()
    shape.angle = angle
    shape:translate(step(1e6))
    record(shape:getWorldVertices(), shape:getBounds())
    record(shape:clone():getPosition())
    record(shape.kind, shape.x, shape.y, shape.angle, shape.scale, shape:getVelocity())
  end
  local circle, box = carom.newCircle(0, 0, 1), carom.newRectangle(0, 0, 1, 1)
  circle:fitSprite(ray())
  box.width, box.height = size(), circle.radius
  record(circle:centerDistance(carom.newCircle(0.1, 0.2, 3)), box:getBounds())
  local polygon = newShape(CONCAVE)
  polygon:setVertices { { x = 0, y = 0 }, { x = size(), y = 0.1 }, { x = 0.3, y = size() } }
  record(polygon:getVertices(), polygon:getWorldVertices())
end

local function shapePairs()
  local map = newMap()
  for i = 1, 300 do
    local a, b = anyShape(), i % 6 == 0 and map or anyShape()
    if b ~= map then b:setPosition(a.x + size(), a.y - size()) end
    if random:chance(0.5) then a, b = b, a end
    local dx, dy = step(60)
    record(a:overlaps(b), a:contact(b))
    record(a:distance(b))
    record(a:sweep(b, dx, dy, step(10)))
    record(a:contains(a.x + dx / 8, a.y + dy / 8), a:raycast(a.x + dx, a.y + dy, a.x, a.y))
    record(carom.circlesOverlap(a.x, a.y, size(), b.x, b.y, size()))
    record(carom.reflect(dx, dy, 0.6, -0.8, random:unit()))
  end
end

local function queries()
  local world = newLevel(150)
  local filters = { "red", { "blue", "map" }, function(shape) return shape.data % 2 == 0 end }
  for i = 1, 60 do
    local filter, x, y = filters[i % 4], place()
    local dx, dy = step(100)
    record(world:queryPoint(x, y, filter))
    record(world:queryCircle(x, y, size(), filter))
    record(world:queryRectangle(x, y, size(), size(), filter))
    record(world:queryShape(anyShape(), filter))
    record(world:nearest(x, y, filter, 50))
    record(world:raycast(x, y, x + dx, y + dy, filter))
    record(world:raycastAll(x, y, x - dx, y - dy, filter))
    record(world:sweep(anyShape(), dx, dy, filter))
  end
end

-- Enough circles that the vector kernels do the work.
local function swarm()
  local world = newLevel(30)
  for _ = 1, 400 do
    local x, y = place()
    world:add(numbered(carom.newCircle(x, y, size() / 5)), "swarm"):setVelocity(step(8))
  end
  local watcher = world:newWatcher("swarm", "red")
  for frame = 1, 4 do
    world:advance(1 / 3, frame % 2 == 0 and "swarm" or nil)
    local shapes = world:getShapes("swarm")
    for _ = 1, 20 do
      local shape = random:pick(shapes)
      record(world:remove(shape), world:has(shape), world:count("swarm"))
      if random:chance(0.7) then world:add(shape):setPosition(place()) end
    end
    recordLoop(world:collisions(frame % 2 == 0 and "swarm" or nil))
    recordLoop(world:sweptCollisions(0.7, "swarm", frame % 2 == 0 and "green" or nil))
    recordLoop(watcher:poll())
  end
  local positions = world:getPositions("swarm")
  for i = 1, #positions do positions[i] = positions[i] / 3 end
  world:setPositions("swarm", positions)
  record(world:separate("swarm", { "map", "red" }, 2), world:getPositions("swarm"))
  world:clear()
  recordLoop(watcher:poll())
end

local function movement()
  local world = newLevel(40)
  local map = world:getShapes("map")[1]
  for _ = 1, 30 do
    local mover = world:add(newShape(CONVEX), "mover")
    mover.scale = 0.4
    record(world:pushOut(mover))
    for i = 1, 6 do
      local dx, dy = step(50)
      record(world:check(mover, mover.x - dx, mover.y - dy))
      record(world:move(mover, mover.x + dx, mover.y + dy, i % 3 > 0 and RESPONSES or "map"))
    end
    local column, row = map:toTile(random:between(1, 319), random:between(1, 319))
    record(column, row, map:getTile(column, row))
    map:setTile(column, row, random:pick(TILE_VALUES))
    world:remove(mover)
  end
  for _ = 1, 6 do world:add(numbered(carom.newCircle(500, 500, 4)), "stack") end
  record(world:separate("stack"), world:getPositions("stack"))
end

return function(emit)
  random, count = newRandom(2718), 0
  record = function(...)
    for _, value in ipairs(flatten(...)) do emit(value) end
  end
  for _, part in ipairs { transforms, shapePairs, queries, swarm, movement } do part() end
end
