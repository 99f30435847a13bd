-- The circles that most scenes share, in flat arrays from which every contestant reads. They
-- bounce about in a box, and a layout says how large the box is and where it lies in the world.
local newRandom = require "support.random"

local SPACING = 16 -- a circle for each square of this side gives about 0.4 pairs a circle
local ROW_SPACING = 20 -- the same along a line
local SPEED = 2

local function squareFor(count)
  local side = SPACING * math.sqrt(count)
  return side, side
end

local function unchanged(u, v) return u, v end

local function line(dx, dy)
  return function(crowd)
    return ROW_SPACING * crowd.count, 0, function(u) return u * dx, u * dy end
  end
end

local function scaled(scale)
  return function(crowd)
    for i = 1, crowd.count do crowd.radius[i] = crowd.radius[i] * scale end
    local width, height = squareFor(crowd.count)
    return width, height, function(u, v) return u * scale, v * scale end
  end
end

-- Each returns the box's width and height, and a function from the place u, v of circle i in the
-- box to its position.
local layouts = {
  row = line(1, 0),
  column = line(0, 1),
  diagonal = line(math.sqrt(0.5), math.sqrt(0.5)),
  tiny = scaled(1e-4),
  huge = scaled(1e6),
}

function layouts.square(crowd)
  local width, height = squareFor(crowd.count)
  return width, height, unchanged
end

function layouts.apart(crowd)
  local width, height = squareFor(crowd.count / 2)
  return width, height, function(u, v, i) return u + i % 2 * 1e9, v end
end

function layouts.stray(crowd)
  local width, height = squareFor(crowd.count)
  return width, height, function(u, v, i)
    if i == 1 then return u + 1e14, v + 1e14 end
    return u, v
  end
end

function layouts.mixed(crowd, random)
  local radius, areaBefore, areaAfter = crowd.radius, 0, 0
  for i = 2, crowd.count do
    areaBefore = areaBefore + radius[i] ^ 2
    if i % 10 == 0 then radius[i] = radius[i] * random:between(1, 30) end
    areaAfter = areaAfter + radius[i] ^ 2
  end
  -- The giant lies off one corner, so that it meets few circles but its bounds hold them all.
  radius[1] = 1e6
  local giant = -radius[1] * math.sqrt(0.5)
  local width, height = squareFor(crowd.count * areaAfter / areaBefore)
  return width, height, function(u, v, i)
    if i == 1 then return giant, giant end
    return u, v
  end
end

local function bounce(places, velocities, count, limit)
  for i = 1, count do
    local place = places[i] + velocities[i]
    if place < 0 or place > limit then
      velocities[i] = -velocities[i]
    else
      places[i] = place
    end
  end
end

-- Returns count, width, height, the arrays x, y, vx, vy and radius, and the functions that move
-- the circles. `options` has count, and may have layout, or side for a box of another size.
return function(options)
  local count, random = options.count, newRandom(1)
  local u, v, x, y, vx, vy, radius = {}, {}, {}, {}, {}, {}, {}
  local crowd = { count = count, x = x, y = y, vx = vx, vy = vy, radius = radius }
  for i = 1, count do
    radius[i] = random:between(2, 6)
    vx[i], vy[i] = random:between(-SPEED, SPEED), random:between(-SPEED, SPEED)
  end
  local width, height, toWorld = layouts[options.layout or "square"](crowd, random)
  width, height = options.side or width, options.side or height
  crowd.width, crowd.height = width, height

  local function place()
    for i = 1, count do x[i], y[i] = toWorld(u[i], v[i], i) end
  end

  function crowd.scatter()
    for i = 1, count do u[i], v[i] = random:between(0, width), random:between(0, height) end
    place()
  end

  function crowd.step()
    bounce(u, vx, count, width)
    bounce(v, vy, count, height)
    place()
  end

  crowd.scatter()
  return crowd
end
