-- The promises about the path that a mover takes.
local verdict = require "support.walk.verdict"

local ANGLE, breach, norm = verdict.ANGLE, verdict.breach, verdict.norm

local function neverTunnels(trial)
  -- A point can cross a line with no depth at all; only the walls of its room show that.
  local roomLeft = trial.step.roomLeft
  if roomLeft and not trial.wasBuried and roomLeft(trial.x, trial.y) < -4 * trial.rounding then
    return breach("it left a sealed room")
  end
  if not trial.hasPath then return nil end
  if not trial:isClearAt(trial.x, trial.y) then
    if trial.body.isThin or not (trial:isPinchedAt(trial.x, trial.y) or trial:endsInVice()) then
      return breach("it ends overlapping a solid")
    end
    trial:excuse "pinch"
  end
  for i = 1, trial.nearCount do
    local part = trial.near[i]
    local leg = part.isSolid and trial:legMeeting(part, -trial.rounding)
    if leg then return breach("leg %d passes through %s", leg, tostring(part.shape)) end
  end
  return true
end

local function keepsToTheRequest(trial)
  if not trial.hasPath then return nil end
  local travelled = 0
  for leg = 1, trial.legs do
    local dx, dy = trial.pathX[leg + 1] - trial.pathX[leg], trial.pathY[leg + 1] - trial.pathY[leg]
    travelled = travelled + norm(dx, dy)
    if trial.pathT[leg + 1] < trial.pathT[leg] then return breach("t runs backwards") end
  end
  if travelled > trial.length + (4 + trial.legs) * trial.rounding then
    return breach("it travelled %.17g of %.17g", travelled, trial.length)
  end
  local leg = trial.course.wrongLeg
  if not leg then return true end
  if trial.body.isThin and trial:isPinchedAt(trial.pathX[leg], trial.pathY[leg]) then
    return trial:excuse "thin"
  end
  return breach("leg %d is not what the hits before it leave of the request", leg)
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

-- The direction in which the mover came to the nth hit.
local function wayTo(trial, hits, nth)
  for i = nth - 1, 1, -1 do
    if hits[i].t < hits[nth].t then return hits[i].dirX, hits[i].dirY end
  end
  return trial.dx / trial.length, trial.dy / trial.length
end

-- The sine of the angle at which it came to that hit's surface.
local function slopeTo(trial, hits, nth)
  local dirX, dirY = wayTo(trial, hits, nth)
  return -(dirX * hits[nth].nx + dirY * hits[nth].ny)
end

-- Whether each hit of one list has its like, at the same place, in the other.
local function hitsAreAmong(trial, hits, others, slack)
  for i, hit in ipairs(hits) do
    local dirX, dirY = wayTo(trial, hits, i)
    local speed = trial.step.mode == "slide" and trial.dx * dirX + trial.dy * dirY or trial.length
    local closing = speed * slopeTo(trial, hits, i)
    -- A request that runs along a surface to within rounding, or so ends on it, may not meet it.
    -- Each bounce turns the request.
    local into =
      math.abs(hit.response == "bounce" and closing or trial.dx * hit.nx + trial.dy * hit.ny)
    local endDepth = (1 - hit.t) * (closing > speed / 1000 and closing or speed)
    -- Each hit before this one may have shifted the path by rounding.
    local isThere = into <= trial.rounding or endDepth <= i * trial.rounding
    -- At a shallow angle, rounding across a surface is a longer way along it.
    local reach = math.max(slack, trial.rounding * trial.length / into)
    for _, other in ipairs(others) do
      isThere = isThere or norm(hit.nx - other.nx, hit.ny - other.ny) <= ANGLE
        and norm(hit.touchX - other.touchX, hit.touchY - other.touchY) <= reach
    end
    -- A surface that is slid along may be reported again for its next piece.
    for _, earlier in ipairs(hits) do
      if earlier == hit then break end
      isThere = isThere or norm(hit.nx - earlier.nx, hit.ny - earlier.ny) <= ANGLE
    end
    if not isThere then return false end
  end
  return true
end

local function isAlike(trial, slack, x, y, hits)
  return norm(x - trial.x, y - trial.y) <= slack and hitsAreAmong(trial, hits, trial.hits, slack)
    and hitsAreAmong(trial, trial.hits, hits, slack)
end

-- Whether bounces magnify a change of rounding in the goal beyond the slack, in this one build.
local function isChaotic(trial, slack)
  local step, aside = trial.step, trial.rounding / trial.length
  return step.mode ~= "slide" and trial.legs > 8 and not isAlike(trial, slack, trial:check(step.x,
    step.y, step.goalX - trial.dy * aside, step.goalY + trial.dx * aside, trial.mode.responses))
end

-- Whether a round mover has met a curve that its path would have entered by less than rounding.
local function grazesACurve(trial, hits)
  for i = 1, trial.body.radius > 0 and #hits or 0 do
    local slope = slopeTo(trial, hits, i)
    local depth = trial.body.radius * slope ^ 2 / 2
    if slope * trial.length > trial.rounding and depth <= trial.rounding then return true end
  end
  return false
end

-- Whether a round mover has met a corner so near to the end of a face that it is within rounding of
-- that face too, although the two normals differ by more than rounding.
local function meetsEndOfFace(trial, hits)
  local radius = trial.body.radius
  for _, hit in ipairs(radius > 0 and hits or {}) do
    for _, part in ipairs(trial.stage.parts) do
      local isTouched = not trial:clearsAt(hit.touchX, hit.touchY, part, trial.rounding)
      for i = 1, isTouched and #part.axes or 0, 2 do
        local tilt = math.abs(hit.nx * part.axes[i + 1] - hit.ny * part.axes[i])
        local drop = radius * tilt ^ 2 / 2
        if drop > trial.rounding / 64 and drop <= trial.rounding then return true end
      end
    end
  end
  return false
end

-- Whether a hit is corner on corner, or within rounding of a second surface. A thin mover is never
-- any nearer than that, and keeps another gap in each build.
local function hitsACorner(trial, hits)
  for i, hit in ipairs(hits) do
    local x, y, after = hit.touchX, hit.touchY, trial.body.isThin and hits[i + 1]
    local slope = hit.response == "bounce" and slopeTo(trial, hits, i) or 0
    if trial:isCornerOnCorner(x, y, 0, slope > 0 and slope or nil) or trial:allButTouches(x, y)
      or after and after.t == hit.t and norm(hit.nx - after.nx, hit.ny - after.ny) > ANGLE then
      return true
    end
  end
  return false
end

local function justMissesACorner(trial, hits)
  for _, hit in ipairs(hits) do
    if trial:justMissesACorner(hit) then return true end
  end
  return false
end

local function buildsAgree(trial)
  local step, twins = trial.step, trial.stage.twins
  if not twins or trial.wasInside or trial.length < 1000 * trial.rounding then return nil end
  -- On a curve, rounding turns a normal by its square root.
  local slack = math.sqrt(trial.rounding / trial.stage.unit) * trial.length + 4 * trial.rounding
  for name, world in pairs(twins) do
    trial.stage.mover:setPosition(step.x, step.y)
    local x, y, hits =
      world:check(trial.stage.mover, step.goalX, step.goalY, trial.mode.responses, trial.otherHits)
    if not isAlike(trial, slack, x, y, hits) then
      local mayDiffer =
        norm(x - trial.x, y - trial.y) <= slack or trial.body.isThin or step.mode ~= "slide"
      if mayDiffer and (trial:meetsCornerToCorner() or hitsACorner(trial, trial.hits)
        or hitsACorner(trial, hits))
        or justMissesACorner(trial, trial.hits) or justMissesACorner(trial, hits) then
        return trial:excuse "corner"
      end
      if grazesACurve(trial, trial.hits) or grazesACurve(trial, hits)
        or meetsEndOfFace(trial, trial.hits) or meetsEndOfFace(trial, hits)
        or isChaotic(trial, slack) then
        return trial:excuse "curves"
      end
      if trial:isThinInPinch() then return trial:excuse "thin" end
      return breach("built as %s it ends at %.17g, %.17g", name, x, y)
    end
  end
  return true
end

return {
  neverTunnels = neverTunnels, keepsToTheRequest = keepsToTheRequest, buildsAgree = buildsAgree,
  crossesChangeNothing = crossesChangeNothing, seamsAreSmooth = seamsAreSmooth,
}
