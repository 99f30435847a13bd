-- The promise about one-way shapes. Each part is a ledge of its own.
local convex = require "support.walk.convex"
local verdict = require "support.walk.verdict"

local breach, norm = verdict.breach, verdict.norm

local END_SLOPE = math.sqrt(0.5)

local function isAxisOf(part, nx, ny)
  for i = 1, #part.axes, 2 do
    if math.abs(part.axes[i] * ny - part.axes[i + 1] * nx) < 1e-3 then return true end
  end
  return false
end

-- Whether a round mover meets a corner of the part, and no face.
local function isRoundOnCorner(trial, part, nx, ny)
  return trial.body.radius > 0 and #part.xs > 1
    and not (isAxisOf(part, nx, ny) or isAxisOf(trial.body, nx, ny))
end

local function mayStop(trial, hit, part)
  local facing = hit.nx * part.wayX + hit.ny * part.wayY
  if part.isInert or facing <= 0 or trial:clearsAt(hit.touchX, hit.touchY, part, 2 * trial.rounding)
    or not trial:clearsAt(trial.fromX, trial.fromY, part, -2 * trial.rounding) then
    return false
  end
  return not (trial.stage.level.endsAreLevel and isRoundOnCorner(trial, part, hit.nx, hit.ny))
    or facing >= END_SLOPE - verdict.ANGLE
end

local function isStoppedRightly(trial, hit)
  local isOneWay = false
  for _, part in ipairs(trial.stage.partsOf[hit.other]) do
    if part.isOneWay and part.column == hit.column and part.row == hit.row then
      if not hit.inside and mayStop(trial, hit, part) then return true, true end
      isOneWay = true
    end
  end
  return not isOneWay, isOneWay
end

-- Whether the mover, at x, y, is going through another ledge that holds the point.
local function isAtSeam(trial, part, x, y, pointX, pointY, gap)
  for i = 1, trial.nearCount do
    local other = trial.near[i]
    if other ~= part and other.isOneWay and not trial:clearsAt(x, y, other, gap)
      and not convex.clears(convex.POINT, pointX, pointY, 0, 0, other, 16 * trial.rounding) then
      return true
    end
  end
  return false
end

-- A path just on a corner could take either face, so one a hair to each side must stop too.
local function mustStop(trial, leg, part, gap)
  local mover, x, y = trial.stage.mover, trial.pathX[leg], trial.pathY[leg]
  local dx, dy = trial.pathX[leg + 1] - x, trial.pathY[leg + 1] - y
  local hair = 4 * trial.rounding / norm(dx, dy)
  for side = -1, 1 do
    mover:setPosition(x + side * hair * dy, y - side * hair * dx)
    local t, pointX, pointY, nx, ny = mover:sweep(part.alone, dx, dy)
    -- Within rounding of a side, a round mover's normal leans by the square root of that.
    local facing = t and nx * part.wayX + ny * part.wayY or 0
    if facing <= 0.01 then return false end
    local isFace = #part.xs == 1 or math.abs(nx * part.axes[2] - ny * part.axes[1]) < 1e-9
    if not isFace and isAtSeam(trial, part, x + t * dx, y + t * dy, pointX, pointY, gap) then
      return false
    end
    -- A slide leaves the request as it was, and a bounce turns it.
    local wish = trial.course.wishes[leg]
    local heading =
      math.max(dx * part.wayX + dy * part.wayY, wish.wishX * part.wayX + wish.wishY * part.wayY)
    if trial.body.radius > 0 and not isFace
      and (facing < END_SLOPE + verdict.ANGLE or heading >= -4 * trial.rounding) then
      return false
    end
  end
  return true
end

return function(trial)
  if not trial.hasPath or trial.course.wrongLeg then return nil end
  local tested = nil
  for i = 1, trial.count do
    local hit = trial.hits[i]
    if hit.response ~= "cross" then
      local isRight, isOneWay = isStoppedRightly(trial, hit)
      if not isRight then return breach("hit %d is on a ledge that should let it pass", i) end
      tested = tested or isOneWay or nil
    end
  end
  -- A mover with no thickness that is flush with a part can be on either side of its outline.
  local gap = trial.body.isThin and trial.rounding / 16 or -trial.rounding / 16
  for i = 1, trial.nearCount do
    local part = trial.near[i]
    local leg = part.isOneWay and not part.isInert and trial:legMeeting(part, -2 * trial.rounding)
    if leg and trial:clearsAt(trial.fromX, trial.fromY, part, gap)
      and trial:clearsAt(trial.pathX[leg], trial.pathY[leg], part, gap) then
      if mustStop(trial, leg, part, gap) then
        return breach("it fell through %s", tostring(part.alone))
      end
      tested = true
    end
  end
  return tested
end
