-- Moving shapes against others. The promises of a move have a judge of their own; here the world
-- must know where each call left its shapes.
local flatten = require "support.safety.flatten"
local same = require "support.safety.same"

local function anyMover(s)
  local shape = s:anyShape()
  return shape.kind ~= "tilemap" and shape or nil
end

local function checkArrival(s, shape, x, y)
  same({ x, y }, { shape:getPosition() }, "the place of a shape that was moved")
  s.model:checkCircle(x, y, s:size())
end

local function move(s)
  local world, shape, layer = s.model.world, anyMover(s), s:layer()
  if not shape then return end
  local dx, dy = s:step(30)
  if layer and s.random:chance(0.3) then layer = { [layer] = "push" } end
  local foretold = flatten(world:check(shape, shape.x + dx, shape.y + dy, layer))
  local x, y, hits, n = world:move(shape, shape.x + dx, shape.y + dy, layer)
  same(foretold, flatten(x, y, hits, n), "check against move")
  for _, hit in ipairs(hits) do s.model:checkShape(hit.other) end
  checkArrival(s, shape, x, y)
end

local function walk(s)
  local shape = anyMover(s)
  if not shape then return end
  shape:setVelocity(s:step(30))
  s.model.world:walk(shape, 1, { responses = s:layer(), step = s:size(), corner = s:size() })
  s.model:checkShape(shape)
end

local function feel(s)
  local world, shape, layer = s.model.world, anyMover(s), s:layer()
  if not shape or shape.parent then return end
  local dx, dy = s:step(30)
  local _, _, hits = world:check(shape, shape.x + dx, shape.y + dy, layer)
  local other, isListed, isInside = world:touching(shape, dx, dy, layer), false, false
  for _, hit in ipairs(hits) do
    isListed = isListed or hit.other == other
    isInside = isInside or hit.inside and hit.response ~= "cross"
  end
  assert(isListed or not other, "touching names a shape that check does not")
  assert(not (isInside and world:fits(shape, shape.x, shape.y, layer)), "it fits inside a solid")
end

local function moveSolid(s)
  local world, shape, rider = s.model.world, anyMover(s), s:anyShape()
  if not shape or not world:has(shape) then return end
  local dx, dy = s:step(30)
  local x, y = shape.x + dx, shape.y + dy
  local force = s.random:chance(0.5)
  local _, crushed = world:moveSolid(shape, x, y, shape.angle + 0.1,
    { movers = rider.layer, solids = s:layer() or false, force = force })
  if force or crushed == 0 then checkArrival(s, shape, x, y) end
  s.model:checkShape(shape)
  s.model:checkShape(rider)
end

local function pushOut(s)
  local shape = anyMover(s)
  if shape then checkArrival(s, shape, s.model.world:pushOut(shape, s:filter())) end
end

local function separate(s)
  local crowd = {}
  for i = 1, 6 do
    crowd[i] = anyMover(s)
    if not crowd[i] then break end
  end
  for _, shape in ipairs(crowd) do shape.layer = "crowd" end
  s.model.world:separate("crowd", "c", 2)
  for _, shape in ipairs(crowd) do
    s.model:checkShape(shape)
    shape.layer = s:anyLayer()
  end
end

local function setOneWay(s)
  if s.random:chance(0.5) then s:anyShape():setOneWay(0, -1) else s:anyShape():setOneWay() end
end

return { changes = { setOneWay }, others = { move, walk, feel, moveSolid, pushOut, separate } }
