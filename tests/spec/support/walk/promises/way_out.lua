-- The promise to a mover that starts in a solid.
local convex = require "support.walk.convex"
local verdict = require "support.walk.verdict"

local breach, norm = verdict.breach, verdict.norm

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

local function insideIsReported(trial)
  local step = trial.step
  for i = 1, trial.nearCount do
    local part = trial.near[i]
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
  return true
end

-- The first solid part that the centre comes within `gap` of as it goes by dx, dy. `isOwn` names
-- the parts that do not count.
local function partInTheWay(trial, dx, dy, gap, isOwn)
  for _, part in ipairs(trial.stage.parts) do
    if part.isSolid and not convex.clears(trial.stage.centre, trial.step.x, trial.step.y, dx, dy,
      part, gap) and not (isOwn and isOwn(part)) then
      return part
    end
  end
  return nil
end

-- A place that a thin mover fits with no gap at all is not free to it.
local function keepsItsGap(trial, x, y)
  for _, part in ipairs(trial.body.isThin and trial.stage.parts or {}) do
    if part.isSolid and not trial:clearsAt(x, y, part, trial.rounding / 64) then return false end
  end
  return true
end

-- Whether a push would take the mover into a ledge that it is on the stopping side of.
local function meetsLedge(trial, dx, dy)
  local step, mover = trial.step, trial.stage.mover
  for _, part in ipairs(trial.stage.parts) do
    if part.isOneWay and not part.isInert
      and trial:clearsAt(step.x, step.y, part, -2 * trial.rounding)
      and not convex.clears(trial.body, step.x, step.y, dx, dy, part, trial.rounding) then
      mover:setPosition(step.x, step.y)
      local gap, x, y, ledgeX, ledgeY = mover:distance(part.alone)
      if gap <= trial.rounding or (x - ledgeX) * part.wayX + (y - ledgeY) * part.wayY > 0 then
        return true
      end
    end
  end
  return false
end

local function isWayOut(trial, dx, dy, isOwn)
  local x, y = trial.step.x + dx, trial.step.y + dy
  return trial:isClearAt(x, y) and not partInTheWay(trial, dx, dy, trial.rounding, isOwn)
    and not trial:isPinchedAt(x, y) and keepsItsGap(trial, x, y) and not meetsLedge(trial, dx, dy)
end

-- Tries so many directions, in even steps up to `reach`.
local function findWayOut(trial, directions, steps, reach, isOwn)
  for way = 1, directions do
    local angle = 2 * math.pi * way / directions
    for step = 1, steps do
      local dx, dy = math.cos(angle) * reach * step / steps, math.sin(angle) * reach * step / steps
      if isWayOut(trial, dx, dy, isOwn) then return dx, dy end
    end
  end
  return nil
end

local function leavesInTheOpen(trial, pushX, pushY)
  local body, pushed = trial.body, norm(pushX, pushY)
  local size = math.max(body.right - body.left, body.bottom - body.top)
  -- Two places can tie. Between curves, rounding moves the nearest by its square root.
  local slack = 4 * math.sqrt(trial.rounding * trial.stage.unit)
  local crossed = partInTheWay(trial, pushX, pushY, -trial.rounding)
  if crossed then return breach("its centre went through %s", tostring(crossed.shape)) end
  if pushed > size + slack then return breach("it was pushed %.17g, past its size", pushed) end
  if not trial.stays and pushed <= trial.pushOutDistance + slack then return true end
  local dx, dy = findWayOut(trial, 4, 6, (trial.stays and size or pushed) - slack)
  if not dx and trial.pushOutDistance < size
    and isWayOut(trial, trial.pushOutX, trial.pushOutY) then
    dx, dy = trial.pushOutX, trial.pushOutY
  end
  if dx then return breach("it was pushed %.17g, but %.17g, %.17g is free", pushed, dx, dy) end
  return true
end

local function leavesWhenBuried(trial, pushX, pushY)
  if trial.stays then return breach("its centre is buried, yet it stays") end
  local buriedIn = {}
  local function holdsCentre(part) return trial:holdsCentre(part, 0) end
  for _, part in ipairs(trial.stage.parts) do
    if trial:holdsCentre(part, trial.rounding) then buriedIn[part.shape] = true end
  end
  local function isOwn(part) return buriedIn[part.shape] end
  local crossed = partInTheWay(trial, pushX, pushY, -trial.rounding, isOwn)
  if not crossed then return true end
  local dx, dy = findWayOut(trial, 4, 24, 6 * trial.stage.unit, holdsCentre)
  if dx then
    return breach("it crossed %s, but %.17g, %.17g is free", tostring(crossed.shape), dx, dy)
  end
  if math.abs(norm(pushX, pushY) - trial.pushOutDistance) > 4 * trial.rounding then
    return breach("it was pushed otherwise than by pushOut")
  end
  return true
end

-- What follows a push is the move that would start at the free place.
local function goesOnAfterPush(trial)
  local x, y = trial:check(trial.fromX, trial.fromY, trial.goalX, trial.goalY, trial.mode.responses)
  if norm(x - trial.x, y - trial.y) > 4 * trial.rounding then
    if trial:isThinInPinch() then return trial:excuse "thin" end
    return breach("a move from where it was pushed ends at %.17g, %.17g", x, y)
  end
  return true
end

return function(trial)
  local step = trial.step
  if trial.wasClear then
    if not trial.wasInside then return nil end
    local pushed = norm(trial.fromX - step.x, trial.fromY - step.y) / trial.rounding
    local isInSharpWedge = pushed > 2 and pushed < 32
    if not (trial.body.isThin and (isInSharpWedge or trial:isPinchedAt(step.x, step.y))) then
      return breach("it started clear, but is reported inside")
    end
    -- A mover with no thickness that lies in a seam is inside the two sides together.
    trial:excuse "thin"
  end
  local held, message = insideIsReported(trial)
  if not held or not trial.wasInside then return held, message end
  if trial.stays and (trial.x ~= step.x or trial.y ~= step.y) then
    return breach("it should have stayed where it was")
  end
  if trial.isGlued then return trial.stays or breach("it left a shape that it should stick in") end
  local pushX, pushY = trial.fromX - step.x, trial.fromY - step.y
  held, message = (trial.wasBuried and leavesWhenBuried or leavesInTheOpen)(trial, pushX, pushY)
  -- A centre within rounding of a surface may count as being on either side of it.
  if not held and trial.wasBuried and not partInTheWay(trial, 0, 0, -trial.rounding / 2) then
    held = leavesInTheOpen(trial, pushX, pushY)
  end
  if not held or trial.stays then return held, message end
  return goesOnAfterPush(trial)
end
