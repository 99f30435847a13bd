-- Checks distances and rays against love.physics (Box2D), which works in floats.
local carom = require "carom"
local newRandom = require "support.random"

local PAIRS, RAYS = 20000, 50000
local TOLERANCE = 1e-3

-- Box2D wraps polygons and edges in a skin, which counts in distances but not in rays.
local SKIN = 0.01

local random = newRandom(1)

local function convexOutline()
  local flat, count = {}, random:integer(3, 8)
  local width, height = random:between(1, 6), random:between(1, 6)
  for i = 1, count do
    local angle = (i + random:between(0, 0.6)) * 2 * math.pi / count
    flat[2 * i - 1], flat[2 * i] = width * math.cos(angle), height * math.sin(angle)
  end
  return flat
end

local function starOutline()
  local flat = convexOutline()
  for i = 1, #flat, 4 do flat[i], flat[i + 1] = flat[i] * 0.4, flat[i + 1] * 0.4 end
  return flat
end

local function edgesOf(flat)
  local edges = {}
  for i = 1, #flat - 2, 2 do
    edges[#edges + 1] = love.physics.newEdgeShape(flat[i], flat[i + 1], flat[i + 2], flat[i + 3])
  end
  return edges
end

-- Each gives a carom shape at 0, 0, and Box2D shapes that cover the same points.
local MAKERS = {
  function()
    local radius = random:between(0.5, 5)
    return carom.newCircle(0, 0, radius), { love.physics.newCircleShape(radius) }
  end,
  function()
    local w, h = random:between(0.5, 8), random:between(0.5, 8)
    return carom.newRectangle(0, 0, w, h, w / 2, h / 2), { love.physics.newRectangleShape(w, h) }
  end,
  function()
    local half = random:between(0.5, 5)
    return carom.newSegment(-half, 0, half, 0), edgesOf { -half, 0, half, 0 }
  end,
  function()
    local half, radius = random:between(0.5, 4), random:between(0.5, 2)
    return carom.newCapsule(-half, 0, half, 0, radius), {
      love.physics.newCircleShape(-half, 0, radius), love.physics.newCircleShape(half, 0, radius),
      love.physics.newRectangleShape(2 * half, 2 * radius),
    }
  end,
  function()
    local flat = convexOutline()
    return carom.newPolygon(0, 0, flat), { love.physics.newPolygonShape(flat) }
  end,
  function()
    local flat = starOutline()
    return carom.newChain(0, 0, flat), edgesOf(flat)
  end,
  function()
    local w, h, bar = random:between(3, 8), random:between(3, 8), random:between(0.5, 2)
    return carom.newPolygon(0, 0, { 0, 0, w, 0, w, bar, bar, bar, bar, h, 0, h }), {
      love.physics.newRectangleShape(w / 2, bar / 2, w, bar),
      love.physics.newRectangleShape(bar / 2, h / 2, bar, h),
    }
  end,
}

local function spot() return random:between(-12, 12), random:between(-12, 12) end

local function newTwins(physics)
  local shape, parts = random:pick(MAKERS)()
  shape:setPosition(spot())
  shape.angle = random:between(-4, 4)
  local body = love.physics.newBody(physics, shape.x, shape.y)
  body:setAngle(shape.angle)
  local fixtures = {}
  for i, part in ipairs(parts) do fixtures[i] = love.physics.newFixture(body, part) end
  return { shape = shape, fixtures = fixtures }
end

local function skinOf(fixture) return fixture:getShape():getType() == "circle" and 0 or SKIN end

-- Box2D gives 0 once the skins meet, so there it only bounds the distance.
local function distanceError(a, b)
  local low, high = math.huge, math.huge
  for _, first in ipairs(a.fixtures) do
    for _, second in ipairs(b.fixtures) do
      local gap, skins = love.physics.getDistance(first, second), skinOf(first) + skinOf(second)
      low, high = math.min(low, gap > 0 and gap + skins or 0), math.min(high, gap + skins)
    end
  end
  local gap = a.shape:distance(b.shape)
  return math.max(low - gap, gap - high, 0), gap > 0
end

local function physicsRay(twins, x1, y1, x2, y2)
  local t, nx, ny
  for _, fixture in ipairs(twins.fixtures) do
    if fixture:testPoint(x1, y1) then return "inside" end
    local partX, partY, partT = fixture:rayCast(x1, y1, x2, y2, 1)
    if partT and partT < (t or 2) then t, nx, ny = partT, partX, partY end
  end
  return t, nx, ny
end

-- Floats cannot settle a ray that ends on an outline or nearly grazes one, or a corner's normal.
-- Such a ray's answer changes when it is moved a little.
local function isDelicate(shape, x1, y1, x2, y2)
  local t, _, _, nx, ny = shape:raycast(x1, y1, x2, y2)
  for quarter = 1, 4 do
    local dx, dy = 1e-3 * math.cos(quarter * math.pi / 2), 1e-3 * math.sin(quarter * math.pi / 2)
    local movedT, _, _, movedX, movedY = shape:raycast(x1 + dx, y1 + dy, x2 + dx, y2 + dy)
    if (t == nil) ~= (movedT == nil) then return true end
    if t and math.abs(t - movedT) + math.abs(nx - movedX) + math.abs(ny - movedY) > 0.01 then
      return true
    end
  end
  return false
end

local function rayError(twins)
  local x1, y1 = spot()
  local dx, dy = spot()
  local x2, y2 = twins.shape.x + dx / 3, twins.shape.y + dy / 3
  local theirT, theirX, theirY = physicsRay(twins, x1, y1, x2, y2)
  if theirT == "inside" or isDelicate(twins.shape, x1, y1, x2, y2) then return nil end
  local t, _, _, nx, ny = twins.shape:raycast(x1, y1, x2, y2)
  if not (t and theirT) then return (t or theirT) and math.huge or 0, false end
  return math.max(math.abs(t - theirT), math.abs(nx - theirX), math.abs(ny - theirY)), true
end

-- measure() gives an error, or nil to skip, and whether the case had a number to compare.
local function compare(name, count, measure)
  local compared, withNumbers, worst = 0, 0, 0
  for case = 1, count do
    local difference, hasNumbers = measure()
    if difference then
      assert(difference <= TOLERANCE, ("%s: case %d is off by %g"):format(name, case, difference))
      compared, worst = compared + 1, math.max(worst, difference)
      withNumbers = withNumbers + (hasNumbers and 1 or 0)
    end
  end
  assert(withNumbers > count / 4, name .. ": too few cases were compared")
  print(("%s: %d of %d compared, %d with a gap or a hit, largest difference %.2g"):format(
    name, compared, count, withNumbers, worst))
end

function love.run()
  love.physics.setMeter(1)
  local physics, twins = love.physics.newWorld(), {}
  for i = 1, 500 do twins[i] = newTwins(physics) end
  compare("distances", PAIRS, function()
    return distanceError(random:pick(twins), random:pick(twins))
  end)
  compare("rays", RAYS, function() return rayError(random:pick(twins)) end)
  return function() return 0 end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message, 2), "\n")
  os.exit(1)
end
