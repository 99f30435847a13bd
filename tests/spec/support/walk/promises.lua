-- The promises of movement as checks on a trial. A check returns true if it held, nil if the
-- trial did not put it to the test, or false and what went wrong.
local convex = require "support.walk.convex"

local abs, sqrt = math.abs, math.sqrt

local MOST_BOUNCES = 64
-- Directions and dot products of unit vectors are compared this closely.
local ANGLE = 1e-5

local function norm(x, y) return sqrt(x * x + y * y) end

local function breach(message, ...) return false, message:format(...) end

local function neverTunnels(trial)
  if trial.stays or not (trial.wasClear or trial.wasInside) then return nil end
  if not trial:isClearAt(trial.x, trial.y) then return breach("it ends overlapping a solid") end
  for i = 1, trial.hasPath and trial.nearCount or 0 do
    local part = trial.near[i]
    local leg = part.isSolid and trial:legMeeting(part, -trial.rounding)
    if leg then return breach("leg %d passes through %s", leg, tostring(part.shape)) end
  end
  -- A point can cross a line with no depth at all; only the walls of its room show that.
  local roomLeft = trial.step.roomLeft
  local walked = trial.hasPath and not trial.wasInside
  if roomLeft and walked and roomLeft(trial.x, trial.y) < -4 * trial.rounding then
    return breach("it left a sealed room")
  end
  return true
end

local function bouncesRight(trial)
  local blocking, rattled, last = 0, false, trial.turns[trial.legs]
  local dirX, dirY = trial.dx / trial.length, trial.dy / trial.length
  local slack = ANGLE + 16 * trial.rounding / trial.length
  for i = 1, trial.count do
    local hit, before, after = trial.hits[i], trial.hits[i - 1], trial.hits[i + 1]
    if trial.blocks(hit) then
      blocking = blocking + 1
      local isAlone = not (before and before.t == hit.t or after and after.t == hit.t)
      -- Between two surfaces at once, it spends bounces that are not reported one by one.
      rattled = rattled or not isAlone
      local into = dirX * hit.nx + dirY * hit.ny
      local miss = norm(dirX - 2 * into * hit.nx - hit.dirX, dirY - 2 * into * hit.ny - hit.dirY)
      if isAlone and miss > slack and not (trial.stopped and hit == last) then
        return breach("hit %d does not reflect the direction", i)
      end
    end
    if hit.response ~= "cross" then dirX, dirY = hit.dirX, hit.dirY end
  end
  local remains = last and (1 - last.t) * trial.length > 4 * trial.rounding
  if trial.stopped and remains and blocking < MOST_BOUNCES and not rattled
    and not trial:isPinchedAt(trial.fromX, trial.fromY) then
    return breach("it stopped after %d bounces", blocking)
  end
  return true
end

local function keepsToTheRequest(trial)
  if not trial.hasPath then return nil end
  -- In a sharp wedge, a gap of rounding is a far longer way along it.
  local travelled, slack = 0, (trial.stopped and 16 or 4) * trial.rounding
  for leg = 1, trial.legs do
    local dx, dy = trial.pathX[leg + 1] - trial.pathX[leg], trial.pathY[leg + 1] - trial.pathY[leg]
    travelled = travelled + norm(dx, dy)
    if trial.pathT[leg + 1] < trial.pathT[leg] then return breach("t runs backwards") end
    if trial.step.mode ~= "mixed" then
      local x, y = trial:plannedLeg(leg)
      if norm(dx - x, dy - y) > slack then
        return breach("leg %d is %.17g, %.17g, not %.17g, %.17g", leg, dx, dy, x, y)
      end
    end
  end
  if travelled > trial.length + slack + trial.legs * trial.rounding then
    return breach("it travelled %.17g of %.17g", travelled, trial.length)
  end
  if trial.step.mode == "bounce" then return bouncesRight(trial) end
  return true
end

local function timesReported(trial, shape)
  local times = 0
  for i = 1, trial.count do
    if trial.hits[i].other == shape then times = times + 1 end
  end
  return times
end

local function pathMeets(trial, shape)
  local step, gap = trial.step, 2 * trial.rounding
  for _, part in ipairs(trial.stage.partsOf[shape]) do
    if trial:legMeeting(part, gap) or not trial:clearsAt(step.x, step.y, part, gap) then
      return true
    end
  end
  return false
end

local function crossesChangeNothing(trial)
  local tested = nil
  for i = 1, trial.nearCount do
    local part = trial.near[i]
    if part.layer == "coin" and trial.hasPath then
      tested = true
      if timesReported(trial, part.shape) == 0 and trial:legMeeting(part, -2 * trial.rounding) then
        return breach("it crossed %s unreported", tostring(part.shape))
      end
    end
  end
  for i = 1, trial.count do
    local hit = trial.hits[i]
    if hit.response == "cross" then
      if timesReported(trial, hit.other) > 1 then return breach("hit %d comes twice", i) end
      if trial.hasPath and not pathMeets(trial, hit.other) then
        return breach("hit %d is off the path", i)
      end
    end
  end
  if not tested then return nil end
  local step = trial.step
  local x, y = trial:check(step.x, step.y, step.goalX, step.goalY, trial.mode.withoutCross)
  if x ~= trial.x or y ~= trial.y then return breach("with no crossing: %.17g, %.17g", x, y) end
  return true
end

local function seamsAreSmooth(trial)
  local smooth = trial.step.smooth
  if not smooth then return nil end
  -- A piece of floor is as short as an eighth of a tile, which magnifies an error in its slope.
  local tilt = trial.rounding / trial.stage.unit * 8
  if norm(trial.x - smooth.x, trial.y - smooth.y) > 4 * trial.rounding + tilt * trial.length then
    return breach("on one flat floor it would end at %.17g, %.17g", smooth.x, smooth.y)
  end
  -- A request of little more than rounding has no direction to speak of.
  for i = 1, trial.length > 1000 * trial.rounding and trial.count or 0 do
    local hit = trial.hits[i]
    if norm(hit.nx - smooth.nx, hit.ny - smooth.ny) > tilt then
      return breach("hit %d lacks the floor's normal %.17g, %.17g", i, smooth.nx, smooth.ny)
    end
  end
  return true
end

-- Whether the mover touches a part of the shape that it hit, on the side that the normal names.
local function touchesAtHit(trial, hit)
  local x, y = hit.touchX, hit.touchY
  local bodyLow = convex.span(trial.body, 0, 0, hit.nx, hit.ny)
  for i = 1, trial.nearCount do
    local part = trial.near[i]
    if part.shape == hit.other and part.column == hit.column and part.row == hit.row
      and not trial:clearsAt(x, y, part, 2 * trial.rounding) then
      local _, partHigh = convex.span(part, x, y, hit.nx, hit.ny)
      if abs(bodyLow - partHigh) <= 1000 * trial.rounding then return true end
    end
  end
  return false
end

local function restsOnTheSurface(trial)
  local exact = trial.step.exact
  if exact and (trial.x ~= exact.x or trial.y ~= exact.y) then
    return breach("it should end exactly at %.17g, %.17g", exact.x, exact.y)
  end
  if not trial.hasPath or trial.legs == 1 then return nil end
  for i = 1, trial.count do
    local hit = trial.hits[i]
    local isUnit = abs(norm(hit.nx, hit.ny) - 1) < 1e-14
    if not isUnit then
      return breach("the normal of hit %d is not of length 1", i)
    elseif trial.blocks(hit) and not touchesAtHit(trial, hit) then
      return breach("at hit %d it does not touch a surface with that normal", i)
    end
  end
  return true
end

-- Whether a slide came to a halt with a real part of the request unspent.
local function isHalted(trial)
  return trial.hasPath and trial.stopped and trial.step.mode == "slide"
    and (1 - trial.pathT[trial.legs]) * trial.length > trial.stage.unit / 100
end

local function staysStopped(trial)
  if not isHalted(trial) then return nil end
  local responses = trial.mode.responses
  local x, y = trial:check(trial.x, trial.y, trial.x + trial.dx, trial.y + trial.dy, responses)
  -- Square on to one slanted surface, the rounding of the goal is a request to move along it.
  local last, isWedged = trial.turns[trial.legs], false
  for i = 1, trial.count do
    local hit = trial.hits[i]
    isWedged = isWedged or hit.t == last.t and trial.blocks(hit)
      and abs(hit.nx * trial.dy - hit.ny * trial.dx) > ANGLE * trial.length
  end
  -- A mover with no thickness keeps a gap of rounding, which varies with where a move starts.
  local slack = trial.body.isThin and 32 or isWedged and 0 or 4
  if norm(x - trial.x, y - trial.y) > slack * trial.rounding then
    if trial:endsAtPinch() then return nil end
    return breach("the same move again takes it to %.17g, %.17g", x, y)
  end
  return true
end

local function startsInside(trial, shape, gap)
  for i = 1, trial.nearCount do
    local part = trial.near[i]
    if part.shape == shape and not trial:clearsAt(trial.step.x, trial.step.y, part, gap) then
      return true
    end
  end
  return false
end

local function isReportedInside(trial, shape)
  for i = 1, trial.count do
    if trial.hits[i].other == shape and trial.hits[i].inside then return true end
  end
  return false
end

local function isPushedOutFirst(trial)
  local step, nearOneWay = trial.step, false
  if trial.wasClear then
    if not trial.wasInside then return nil end
    -- A mover with no thickness that lies in a seam is inside the two sides together.
    if not (trial.body.isThin and trial:isPinchedAt(step.x, step.y)) then
      return breach("it started clear, but is reported inside")
    end
  end
  for i = 1, trial.nearCount do
    local part = trial.near[i]
    nearOneWay = nearOneWay or part.isOneWay
    if part.isSolid and not trial:clearsAt(step.x, step.y, part, -2 * trial.rounding)
      and not isReportedInside(trial, part.shape) then
      return breach("it started inside %s unreported", tostring(part.shape))
    end
  end
  for i = 1, trial.count do
    local hit = trial.hits[i]
    if hit.inside and hit.response ~= "cross"
      and (hit.t ~= 0 or not startsInside(trial, hit.other, trial.rounding)) then
      return breach("hit %d is wrongly inside", i)
    end
  end
  if trial.stays and (trial.x ~= step.x or trial.y ~= step.y) then
    return breach("it should have stayed where it was")
  end
  if not trial.hasPath or not trial.wasInside then return true end
  -- Two places can tie. Between curves, rounding moves the nearest by its square root.
  local pushed = norm(trial.fromX - step.x, trial.fromY - step.y)
  if abs(pushed - trial.pushOutDistance) > sqrt(trial.rounding * trial.stage.unit) then
    return breach("it was pushed %.17g, where pushOut goes %.17g", pushed, trial.pushOutDistance)
  end
  -- The push can change which one-way shapes the mover is clear of.
  if nearOneWay then return true end
  local x, y = trial:check(trial.fromX, trial.fromY, step.goalX, step.goalY, trial.mode.responses)
  if norm(x - trial.x, y - trial.y) > 4 * trial.rounding and not trial:endsAtPinch() then
    return breach("a move from where it was pushed ends at %.17g, %.17g", x, y)
  end
  return true
end

local function stoppedFromTheWrongSide(trial, hit)
  for _, part in ipairs(trial.stage.partsOf[hit.other]) do
    if part.isOneWay and part.column == hit.column and part.row == hit.row then
      if hit.inside or hit.nx * part.wayX + hit.ny * part.wayY <= 0 then return true end
      local isClear = trial:clearsAt(trial.fromX, trial.fromY, part, -2 * trial.rounding)
      if not isClear and not trial.wasInside then return true end
    end
  end
  return false
end

-- When a leg enters a one-way part, and how far the normal there faces its way. A path just on a
-- corner could take either face, so the least of two paths a hair to each side counts.
local function entry(trial, leg, other, part)
  local mover, x, y = trial.stage.mover, trial.pathX[leg], trial.pathY[leg]
  local dx, dy = trial.pathX[leg + 1] - x, trial.pathY[leg + 1] - y
  local hair, time, facing = 4 * trial.rounding / norm(dx, dy), 1, 1
  for side = -1, 1, 2 do
    mover:setPosition(x + side * hair * dy, y - side * hair * dx)
    local t, _, _, nx, ny = mover:sweep(other, dx, dy)
    time = math.min(time, t or 0)
    facing = math.min(facing, t and nx * part.wayX + ny * part.wayY or 0)
  end
  return time, facing
end

-- Of the one-way parts that the path enters, the first, and how far that face looks its way.
local function firstOneWayEntered(trial)
  local first, firstTime, firstFacing = nil, math.huge, 0
  local mover, xs, ys = trial.stage.mover, trial.pathX, trial.pathY
  -- A mover with no thickness that is flush with a part can be on either side of its outline.
  local gap = trial.body.isThin and trial.rounding / 16 or -trial.rounding / 16
  for i = 1, trial.nearCount do
    local part = trial.near[i]
    local leg = part.isOneWay and trial:legMeeting(part, -2 * trial.rounding)
    if leg then
      mover:setPosition(xs[leg], ys[leg])
      local other = part.tile or part.shape
      local wasClear = trial:clearsAt(xs[leg], ys[leg], part, gap)
      for _, piece in ipairs(part.ledge or { part }) do
        wasClear = wasClear and trial:clearsAt(trial.fromX, trial.fromY, piece, gap)
      end
      -- A chain that has stopped the mover may next be met from both sides at once.
      local wasMet = not part.tile and #trial.stage.partsOf[other] > 1
        and timesReported(trial, other) > 0
      if mover:overlaps(other) or not wasClear or wasMet then return nil end
      local t, facing = entry(trial, leg, other, part)
      -- A hair to the side, the path may first meet another link, which it only grazed.
      if part.link then
        facing = math.min(facing, (select(2, entry(trial, leg, part.link, part))))
      end
      if leg + t < firstTime then first, firstTime, firstFacing = part, leg + t, facing end
    end
  end
  return first, firstFacing
end

local function oneWayStopsOneWay(trial)
  if not trial.hasPath then return nil end
  local tested = nil
  for i = 1, trial.count do
    local hit = trial.hits[i]
    if hit.response ~= "cross" and stoppedFromTheWrongSide(trial, hit) then
      return breach("hit %d is on a one-way shape that should let it pass", i)
    end
    tested = tested or hit.other.data.oneWay and true
  end
  local part, facing = firstOneWayEntered(trial)
  -- Within rounding of a side, a round mover's normal leans by the square root of that.
  if part and not trial.wasInside and facing > 0.01 then
    return breach("it fell through %s", tostring(part.shape))
  end
  return tested or part and true
end

local function isWayFree(trial, dirX, dirY)
  if dirX * trial.dx + dirY * trial.dy < 0.05 * trial.length then return false end
  local stride = trial.stage.unit / 100
  -- A mover with no thickness can cross a line at no depth, so it has to keep a real gap.
  local gap = trial.rounding * (trial.body.isThin and 1 or -1) / 64
  for i = 1, trial.nearCount do
    local part = trial.near[i]
    if (part.isSolid or part.isOneWay)
      and not convex.clears(trial.body, trial.x, trial.y, dirX * stride, dirY * stride, part, gap)
    then
      return false
    end
  end
  return not trial:endsAtPinch()
end

local function goesOnWhereFree(trial)
  if trial.hasPath and not trial.turns[trial.legs] then
    local miss = norm(trial.x - trial.step.goalX, trial.y - trial.step.goalY)
    if miss <= trial.rounding then return true end
    return breach("nothing stopped it, yet it is not at its goal")
  end
  if not isHalted(trial) then return nil end
  -- A point aimed just at a corner balances on it, as a circle does.
  local last = trial.turns[trial.legs]
  if trial.body.isThin and abs(last.nx * trial.dy - last.ny * trial.dx) < ANGLE * trial.length then
    return nil
  end
  local ways = { trial.dx / trial.length, trial.dy / trial.length, 1, 0, 0, 1 }
  for i = 1, trial.count do
    local hit = trial.hits[i]
    ways[#ways + 1] = hit.ny
    ways[#ways + 1] = -hit.nx
  end
  for i = 1, #ways, 2 do
    for sign = -1, 1, 2 do
      local dirX, dirY = sign * ways[i], sign * ways[i + 1]
      if isWayFree(trial, dirX, dirY) then
        return breach("it is stuck, though the way %.17g, %.17g is free", dirX, dirY)
      end
    end
  end
  return true
end

return {
  { name = "1: never tunnels", check = neverTunnels },
  { name = "2: keeps to the request", check = keepsToTheRequest },
  { name = "3: crosses without effect", check = crossesChangeNothing },
  { name = "4: glides over seams", check = seamsAreSmooth },
  { name = "5: rests on the surface", check = restsOnTheSurface },
  { name = "6: stays stopped", check = staysStopped },
  { name = "7: is pushed out first", check = isPushedOutFirst },
  { name = "8: obeys one-way shapes", check = oneWayStopsOneWay },
  { name = "goes on where a way is free", check = goesOnWhereFree },
}
