-- The promises about where a mover stops.
local verdict = require "support.walk.verdict"

local abs, ANGLE, breach, norm = math.abs, verdict.ANGLE, verdict.breach, verdict.norm

-- Whether a slide came to a halt with a real part of its wish unspent.
local function isHalted(trial)
  local course = trial.course
  return course and trial.stopped and course.isWedged
    and (1 - trial.pathT[trial.legs]) * norm(course.wishX, course.wishY) > trial.stage.unit / 100
end

local function staysStopped(trial)
  if not isHalted(trial) then return nil end
  local dx, dy = trial.course.wishX, trial.course.wishY
  local x, y = trial:check(trial.x, trial.y, trial.x + dx, trial.y + dy, trial.mode.withoutCross)
  -- Square on to one slanted surface, the rounding of the goal is a request to move along it.
  local last, isWedged = trial.turns[trial.legs], false
  for i = 1, trial.count do
    local hit = trial.hits[i]
    isWedged = isWedged or hit.t == last.t and trial.blocks(hit)
      and abs(hit.nx * dy - hit.ny * dx) > ANGLE * norm(dx, dy)
  end
  local slack = isWedged and 0 or 4
  local shift = norm(x - trial.x, y - trial.y)
  if shift > slack * trial.rounding then
    local nextX, nextY = trial:check(x, y, x + dx, y + dy, trial.mode.withoutCross)
    if shift <= trial.rounding and nextX == x and nextY == y then return trial:excuse "rest" end
    if trial:isThinInPinch() then return trial:excuse "thin" end
    return breach("the same move again takes it to %.17g, %.17g", x, y)
  end
  return true
end

local function isWayFree(trial, dirX, dirY)
  local dx, dy = trial.course.wishX, trial.course.wishY
  if dirX * dx + dirY * dy < 0.05 * norm(dx, dy) then return false end
  local stride = trial.stage.unit / 100
  -- A mover with no thickness can cross a line at no depth, so it has to keep a real gap.
  local gap = trial.rounding * (trial.body.isThin and 1 or -1) / 64
  return trial:passesNearParts(trial.body, trial.x, trial.y, dirX * stride, dirY * stride, gap)
end

local function goesOnWhereFree(trial)
  if trial.hasPath and not trial.turns[trial.legs] then
    local miss = norm(trial.x - trial.goalX, trial.y - trial.goalY)
    if miss <= trial.rounding then return true end
    -- In the tip of a wedge, the nearest place with a gap is a few roundings away.
    if miss <= 4 * trial.rounding and trial.body.isThin
      and not trial:hasRoomAt(trial.goalX, trial.goalY, trial.rounding / 8) then
      return trial:excuse "thin"
    end
    return breach("nothing stopped it, yet it is not at its goal")
  end
  if not isHalted(trial) then return nil end
  local dx, dy = trial.course.wishX, trial.course.wishY
  local ways = { dx / norm(dx, dy), dy / norm(dx, dy), 1, 0, 0, 1 }
  for i = 1, trial.count do
    local hit = trial.hits[i]
    ways[#ways + 1] = hit.ny
    ways[#ways + 1] = -hit.nx
  end
  for i = 1, #ways, 2 do
    for sign = -1, 1, 2 do
      local dirX, dirY = sign * ways[i], sign * ways[i + 1]
      if isWayFree(trial, dirX, dirY) then
        if trial:isThinInPinch() then return trial:excuse "thin" end
        local last = trial.turns[trial.legs]
        if trial.body.isThin and trial:meetsCornerToCorner() or trial:justMissesACorner(last)
          or trial:isOnLedge(last) and trial:isCornerOnCorner(trial.x, trial.y, 0) then
          return trial:excuse "corner"
        end
        return breach("it is stuck, though the way %.17g, %.17g is free", dirX, dirY)
      end
    end
  end
  return true
end

return { staysStopped = staysStopped, goesOnWhereFree = goesOnWhereFree }
