-- The promises about what a move reports.
local convex = require "support.walk.convex"
local verdict = require "support.walk.verdict"

local abs, ANGLE, breach, norm = math.abs, verdict.ANGLE, verdict.breach, verdict.norm

-- Whether the mover, where it is at the hit `now`, touches a part on the side that a hit's normal
-- names.
local function isAgainst(trial, hit, part, now)
  local x, y = now.touchX, now.touchY
  if trial:clearsAt(x, y, part, 2 * trial.rounding) then return false end
  local _, partHigh = convex.span(part, x, y, hit.nx, hit.ny)
  return abs(convex.span(trial.body, 0, 0, hit.nx, hit.ny) - partHigh) <= 1000 * trial.rounding
end

local function touchesAtHit(trial, hit)
  for i = 1, trial.nearCount do
    local part = trial.near[i]
    if part.shape == hit.other and part.column == hit.column and part.row == hit.row
      and isAgainst(trial, hit, part, hit) then
      return true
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

local function sameNormal(a, b) return norm(a.nx - b.nx, a.ny - b.ny) < 1e-10 end

-- A ledge counts if it has stopped the mover, which is still against it and clear of it.
local function holdsAt(trial, part, now)
  for i = 1, part.isOneWay and trial.count or 0 do
    local hit = trial.hits[i]
    -- A floor that runs on from a solid tile to a one-way tile is reported only for the first.
    local hasStopped = hit.t == now.t
      or hit.t < now.t and (trial:isOnLedge(hit) or sameNormal(hit, now))
    if hit.other == part.shape and hasStopped and isAgainst(trial, hit, part, now)
      and hit.nx * part.wayX + hit.ny * part.wayY > 0 then
      return trial:clearsAt(now.touchX, now.touchY, part, -2 * trial.rounding)
    end
  end
  return part.isSolid
end

-- After a short stride along a hit's surface: whether the mover is clear, and whether it is still
-- against something with that normal.
local function afterStride(trial, hit, stride)
  local x, y = hit.touchX - hit.ny * stride, hit.touchY + hit.nx * stride
  local bodyLow = convex.span(trial.body, 0, 0, hit.nx, hit.ny)
  local isClear, staysOn = true, false
  -- However short the stride, a thin mover keeps its gap.
  local reach = math.max(abs(stride) / 64, trial.body.isThin and trial.rounding / 2 or 0)
  for i = 1, trial.nearCount do
    local part = trial.near[i]
    if holdsAt(trial, part, hit) and not trial:clearsAt(x, y, part, reach) then
      local _, partHigh = convex.span(part, x, y, hit.nx, hit.ny)
      isClear = isClear and trial:clearsAt(x, y, part, -trial.rounding)
      staysOn = staysOn or abs(bodyLow - partHigh) <= 1000 * trial.rounding
    end
  end
  return isClear, staysOn
end

-- A surface is real if the mover can slide along it, is in the middle of it, or is on a corner that
-- sticks out. The side of a seam, or of a ramp's tip, is none of these.
local function isReal(trial, hit)
  for _, stride in ipairs { trial.stage.unit / 1000, 256 * trial.rounding, 32 * trial.rounding } do
    local clearAhead, againstAhead = afterStride(trial, hit, stride)
    if clearAhead and againstAhead then return true end
    local clearBehind, againstBehind = afterStride(trial, hit, -stride)
    if clearBehind and (againstBehind or clearAhead) or againstBehind and againstAhead then
      return true
    end
  end
  -- Any nearer than this to the end of a face, it is corner on corner.
  local least = 4 * trial.rounding
  return select(2, afterStride(trial, hit, least)) and select(2, afterStride(trial, hit, -least))
end

local function isInSolid(trial, x, y)
  for i = 1, trial.nearCount do
    local part = trial.near[i]
    if part.isSolid and not convex.clears(convex.POINT, x, y, 0, 0, part, 0) then return true end
  end
  return false
end

-- A mover that is wedged at the very end of a face cannot slide along it, but that face is real if
-- it lies open to the air.
local function isOpenFace(trial, hit)
  local stride, nx, ny = trial.stage.unit / 1000, hit.nx, hit.ny
  for side = -1, 1, 2 do
    local x, y = hit.x - ny * side * stride, hit.y + nx * side * stride
    for _, part in ipairs(trial.stage.partsOf[hit.other]) do
      if not convex.clears(convex.POINT, x, y, 0, 0, part, 4 * trial.rounding)
        and not isInSolid(trial, x + nx * stride / 1000, y + ny * stride / 1000) then
        return true
      end
    end
  end
  return false
end

-- So is a corner that stands out into the air, though something else keeps the mover from sliding.
local function isOpenCorner(trial, hit)
  local stride, lift = trial.stage.unit / 1000, 16 * trial.rounding
  local x, y = hit.x + hit.nx * lift + hit.ny * stride, hit.y + hit.ny * lift - hit.nx * stride
  return trial:passesNearParts(convex.POINT, x, y, -2 * hit.ny * stride, 2 * hit.nx * stride, 0)
end

local function isWayOfPush(trial, hit)
  local dx, dy = trial.fromX - trial.step.x, trial.fromY - trial.step.y
  return hit.inside and norm(hit.nx - dx / norm(dx, dy), hit.ny - dy / norm(dx, dy)) < ANGLE
end

-- Whether the hit's face runs on through the inside of another solid, which a seam's side does not.
local function isSunkFace(trial, hit)
  local stride = trial.stage.unit / 1000
  for side = -1, 1, 2 do
    local x, y = hit.x - hit.ny * side * stride, hit.y + hit.nx * side * stride
    local isOnFace, isSunk = false, false
    for i = 1, trial.nearCount do
      local part = trial.near[i]
      local isDeep = not convex.clears(convex.POINT, x, y, 0, 0, part, -16 * trial.rounding)
      isSunk = isSunk or isDeep and part.isSolid and part.shape ~= hit.other
      isOnFace = isOnFace or part.shape == hit.other and not isDeep
        and not convex.clears(convex.POINT, x, y, 0, 0, part, 4 * trial.rounding)
    end
    if isOnFace and isSunk then return true end
  end
  return false
end

-- Whether a thin mover is within rounding of a shape, yet farther off than the gap that it keeps.
local function isBeyondItsGap(trial, hit)
  for _, part in ipairs(trial.stage.partsOf[hit.other]) do
    if not trial:clearsAt(hit.touchX, hit.touchY, part, trial.rounding / 4) then return false end
  end
  return trial.body.isThin
end

local function normalsAreReal(trial)
  local tested = nil
  for i = 1, trial.hasPath and trial.count or 0 do
    local hit = trial.hits[i]
    if hit.response ~= "cross" then
      if not (isWayOfPush(trial, hit) or isReal(trial, hit) or isOpenFace(trial, hit)
        or isOpenCorner(trial, hit)) then
        if trial:isPinchedAt(hit.touchX, hit.touchY) then
          return trial:excuse(trial.body.isThin and "thin" or "pinch")
        end
        -- A face may be reported at its corner, although another solid covers the rest.
        if (trial:isOnLedge(hit) or isSunkFace(trial, hit)) and trial:meetsCornerToCorner()
          or trial:justMissesACorner(hit)
          or isBeyondItsGap(trial, hit) and trial:isCornerOnCorner(hit.touchX, hit.touchY, 0) then
          return trial:excuse "corner"
        end
        return breach("the normal of hit %d belongs to no surface there", i)
      end
      tested = true
    end
  end
  return tested
end

-- A surface is met anew only by a mover that comes at it from a distance, or has bounced since.
local function noneComesTwice(trial)
  local hits, dirX, dirY, bouncedAt = trial.hits, 0, 0, -1
  for i = 2, trial.count do
    local hit = hits[i]
    for k = 1, trial.count do
      if hits[k].response ~= "cross" and hits[k].t < hit.t then
        dirX, dirY = hits[k].dirX, hits[k].dirY
      end
      if hits[k].response == "bounce" and hits[k].t <= hit.t then bouncedAt = hits[k].t end
    end
    for k = 1, hit.response ~= "cross" and i - 1 or 0 do
      local earlier = hits[k]
      local isAnew = earlier.t < hit.t
        and (dirX * hit.nx + dirY * hit.ny < -1e-10 or bouncedAt >= earlier.t)
      if earlier.other == hit.other and (earlier.inside and hit.inside
        or sameNormal(earlier, hit) and not isAnew) then
        if trial.stopped and trial:isThinInPinch() then return trial:excuse "thin" end
        return breach("hits %d and %d are one contact", k, i)
      end
    end
  end
  return trial.count > 1 or nil
end

return {
  restsOnTheSurface = restsOnTheSurface, normalsAreReal = normalsAreReal,
  noneComesTwice = noneComesTwice,
}
