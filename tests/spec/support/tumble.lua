-- Moves shapes that are not convex about a room, which is a hole in a polygon and has compounds in
-- it. Raises an error at the first move that breaks a rule. The specs and the soak run on this.
local carom = require "carom"
local context = require "support.context"
local near = require "support.near"

local SIDE, TOLERANCE = 200, 1e-6
local GAP = SIDE * 2 ^ -44

local function starAt(random, x, y, size)
  local outline, count = {}, random:integer(4, 9)
  for i = 1, count do
    local angle, reach = 2 * math.pi * i / count, size * random:between(0.3, 1)
    outline[2 * i - 1], outline[2 * i] = reach * math.cos(angle), reach * math.sin(angle)
  end
  return carom.newPolygon(x, y, outline)
end

local function partAt(random, x, y, size)
  local kind = random:integer(1, 4)
  if kind == 1 then return starAt(random, x, y, size) end
  if kind == 2 then return carom.newCircle(x, y, size * random:between(0.2, 1)) end
  if kind == 3 then return carom.newCapsule(x, y, x + size, y + size * random:unit(), size / 4) end
  return carom.newRectangle(x, y, size * random:between(0.2, 2), size * random:between(0.2, 2))
end

local function compoundAt(random, x, y, size)
  local parts = {}
  for i = 1, random:integer(2, 4) do
    parts[i] = partAt(random, random:between(-size, size), random:between(-size, size), size)
  end
  return carom.newCompound(x, y, parts)
end

local MOVERS = {
  function(random) return starAt(random, 0, 0, 12) end,
  function(random) return compoundAt(random, 0, 0, 6) end,
  function() return carom.newChain(0, 0, { -8, 0, 0, 7, 8, 0, 9, -9 }) end,
  function()
    return carom.newPolygon(0, 0, { -9, -9, 9, -9, 9, 9, -9, 9 }, { { -5, -5, 5, -5, 0, 5 } })
  end,
  -- This one has a twin with no seam.
  function()
    local halves = { carom.newRectangle(0, 0, 5, 8), carom.newRectangle(5, 0, 9, 8) }
    return carom.newCompound(0, 0, halves), carom.newRectangle(0, 0, 14, 8)
  end,
}

local function newRoom(random)
  local world, far = carom.newWorld(), SIDE + 1
  world:add(carom.newPolygon(0, 0, { -1, -1, far, -1, far, far, -1, far },
    { { 0, 0, SIDE, 0, SIDE, SIDE, 0, SIDE } }))
  for _ = 1, 8 do
    local make = random:pick { partAt, compoundAt }
    local shape = world:add(make(random, random:between(0, SIDE), random:between(70, SIDE), 12))
    shape.angle = random:chance(0.5) and random:between(0, 6) or 0
  end
  return world
end

local function checkMove(world, mover, twin, dx, dy)
  local fromX, fromY = mover:getPosition()
  local goalX, goalY = fromX + dx, fromY + dy
  local t, slope = 1, 1
  for _, other in ipairs((world:getShapes())) do
    local when, _, _, nx, ny = mover:sweep(other, dx, dy)
    if when and when < t then
      t, slope = when, math.abs(dx * nx + dy * ny) / math.sqrt(dx * dx + dy * dy)
    end
  end
  if t > 0 then
    local x, y = world:check(mover, goalX, goalY, { default = "touch" })
    -- At a shallow angle, the gap that the mover keeps is a longer way along its path.
    local slack = math.max(TOLERANCE, GAP / slope)
    near({ fromX + t * dx, fromY + t * dy }, { x, y }, slack, "a touch against the sweep")
  end
  local x, y, hits = world:move(mover, goalX, goalY)
  -- Only the tip of a wedge, where it has stopped between two sides, may overlap it by rounding.
  for _, other in ipairs((world:queryShape(mover))) do
    local a, b = hits[#hits - 1], hits[#hits]
    local isWedged = a and a.nx * b.nx + a.ny * b.ny < -0.99
    assert(isWedged and (select(3, mover:contact(other)) or 0) <= GAP, "it ends in a solid")
  end
  local left, top = mover:getBounds()
  assert(math.min(left, top) > -TOLERANCE and math.max(left, top) < SIDE, "it has left the room")
  if not twin then return end
  twin:setPosition(fromX, fromY)
  local twinX, twinY = world:move(twin, goalX, goalY)
  near({ twinX, twinY }, { x, y }, TOLERANCE, "a slide against that of one box")
end

-- Makes so many moves, and returns that number.
return function(random, count)
  local world = newRoom(random)
  local mover, twin = random:pick(MOVERS)(random)
  local angle = random:chance(0.5) and random:between(0, 6) or 0
  for _, shape in ipairs { mover, twin } do
    shape.x, shape.y, shape.angle, shape.flipX = 100, 25, angle, angle > 3
  end
  assert(select(3, world:pushOut(mover)), "it was not freed")
  for move = 1, count do
    local reach = random:pick { 2, 30, 300 }
    local dx, dy = random:between(-reach, reach), random:between(-reach, reach)
    local name = tostring(mover)
    context(function() return ("in move %d of %s by %.17g, %.17g"):format(move, name, dx, dy) end,
      function() checkMove(world, mover, twin, dx, dy) end)
  end
  return count
end
