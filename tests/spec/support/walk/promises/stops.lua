-- The promises about where a mover stops.
local verdict = require "support.walk.verdict"

local abs, ANGLE, breach, norm = math.abs, verdict.ANGLE, verdict.breach, verdict.norm

-- Whether a slide came to a halt with a real part of the request unspent.
local function isHalted(trial)
  return trial.hasPath and trial.stopped and trial.step.mode == "slide"
    and (1 - trial.pathT[trial.legs]) * trial.length > trial.stage.unit / 100
end

-- Whether a thin mover has only just got clear of the corner of a ledge that it began in.
local function endsOnCornerOfLedge(trial)
  for _, part in ipairs(trial.body.isThin and trial.stage.parts or {}) do
    if part.isOneWay and not trial:clearsAt(trial.fromX, trial.fromY, part, 0)
      and trial:clearsAt(trial.x, trial.y, part, 0)
      and not trial:clearsAt(trial.x, trial.y, part, trial.rounding) then
      return trial:isCornerOnCorner(trial.x, trial.y, 0)
    end
  end
  return false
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
  local slack = isWedged and 0 or 4
  local shift = norm(x - trial.x, y - trial.y)
  if shift > slack * trial.rounding then
    if shift <= trial.rounding and endsOnCornerOfLedge(trial) then return trial:excuse "corner" end
    if trial:endsAtPinch() then return trial:excuse "pinch" end
    return breach("the same move again takes it to %.17g, %.17g", x, y)
  end
  return true
end

local function isWayFree(trial, dirX, dirY)
  if dirX * trial.dx + dirY * trial.dy < 0.05 * trial.length then return false end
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
      return trial:excuse "pinch"
    end
    return breach("nothing stopped it, yet it is not at its goal")
  end
  if not isHalted(trial) then return nil end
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
        if trial:endsAtPinch() then return trial:excuse "pinch" end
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
