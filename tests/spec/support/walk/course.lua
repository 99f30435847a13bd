-- Works out, from the hits alone, what each leg of a trial should be, under any mix of responses.
--
-- A mover has a wish and a velocity. A slide projects the wish, a bounce reflects the velocity and
-- makes that the wish, and a touch ends the move. Where several surfaces are met at one stop, the
-- hits do not tell in which order, so every order is tried.
local verdict = require "support.walk.verdict"

local norm = verdict.norm

local MOST_BOUNCES, MOST_STATES, MOST_KEPT = 64, 2000, 16
-- A velocity that leans into a surface by between these slopes may or may not meet it.
local SURELY_PASSES, SURELY_MEETS = 1e-13, 1e-3

local function state(wishX, wishY, x, y, bounces, isWedged)
  return { wishX = wishX, wishY = wishY, x = x, y = y, bounces = bounces, isWedged = isWedged }
end

local function slopeInto(x, y, hit) return -(x * hit.nx + y * hit.ny) / norm(x, y) end

local function slidesFreely(x, y, surfaces, slope)
  for _, hit in ipairs(surfaces) do
    if hit.response == "slide" and not hit.mayBePassed and slopeInto(x, y, hit) > slope then
      return false
    end
  end
  return true
end

-- Adds the states that a slide can lead to. Whether it may be wedged is for stops.lua to judge.
local function addSlides(from, surfaces, queue, ends)
  local wishX, wishY = from.wishX, from.wishY
  local function add(x, y)
    if norm(x - from.x, y - from.y) > 0 and slidesFreely(x, y, surfaces, SURELY_MEETS) then
      queue[#queue + 1] = state(wishX, wishY, x, y, from.bounces)
      queue[#queue].hasSlid = true
    end
  end
  -- Round a corner, the wish may be free again, whichever side of that is reported.
  ends[#ends + 1] = state(wishX, wishY, wishX, wishY, from.bounces)
  add(wishX, wishY)
  for _, hit in ipairs(surfaces) do
    local along = wishY * hit.nx - wishX * hit.ny
    if hit.response == "slide" and along ~= 0 then add(-hit.ny * along, hit.nx * along) end
  end
  ends[#ends + 1] = state(wishX, wishY, 0, 0, from.bounces, true)
  -- Where a slide is halted, the whole wish meets a "bounce" shape that it has slid onto.
  for _, hit in ipairs(surfaces) do
    if hit.response == "bounce" and slopeInto(wishX, wishY, hit) > 0 then
      queue[#queue + 1] = state(wishX, wishY, wishX, wishY, from.bounces)
      queue[#queue].hasSlid = true
      break
    end
  end
end

-- The states in which a mover can leave a stop.
local function leave(states, surfaces)
  local queue, ends, seen = {}, {}, {}
  for i, start in ipairs(states) do
    queue[i] = state(start.wishX, start.wishY, start.x, start.y, start.bounces)
  end
  for i = 1, MOST_STATES do
    local now = queue[i]
    if not now then break end
    local key = i > 8 and ("%.12g %.12g %.12g %g"):format(now.x, now.y, now.wishX, now.bounces) or i
    local mayLeave, maySlide, mayStop = not seen[key], false, false
    for _, hit in ipairs(seen[key] and {} or surfaces) do
      local slope = slopeInto(now.x, now.y, hit)
      mayLeave = mayLeave and (slope <= SURELY_MEETS or hit.mayBePassed == true)
      if hit.response == "bounce" and slope > 0 then
        local push = 2 * slope * norm(now.x, now.y)
        local x, y = now.x + push * hit.nx, now.y + push * hit.ny
        mayStop = mayStop or now.bounces >= MOST_BOUNCES
        if now.bounces <= 2 * MOST_BOUNCES then
          queue[#queue + 1] = state(x, y, x, y, now.bounces + 1)
        end
      end
      mayStop = mayStop or hit.response == "touch" and slope > -SURELY_PASSES
      maySlide = maySlide or hit.response == "slide" and slope > -SURELY_PASSES and not now.hasSlid
    end
    seen[key] = true
    if mayLeave then ends[#ends + 1] = now end
    if mayStop then ends[#ends + 1] = state(now.wishX, now.wishY, 0, 0, now.bounces) end
    if maySlide then addSlides(now, surfaces, queue, ends) end
  end
  -- It rattles between so many surfaces that it may have used up its bounces.
  if queue[MOST_STATES + 1] then ends[#ends + 1] = state(0, 0, 0, 0, MOST_BOUNCES) end
  return ends
end

-- The hits at the start of a leg, and the surfaces that it has slid along to get there, which are
-- not reported again. Only a face that is met there is sure to bar the way on.
local function surfacesAt(trial, leg)
  local surfaces, t, before = {}, trial.pathT[leg], trial.turns[leg - 1]
  for i = 1, trial.count do
    local hit = trial.hits[i]
    if hit.response ~= "cross" and hit.t == t then
      surfaces[#surfaces + 1] = (hit.inside or trial:isHitOfTwoCorners(hit))
        and { nx = hit.nx, ny = hit.ny, response = hit.response, mayBePassed = true } or hit
    elseif hit.response == "slide" and hit.t < t and before
      and math.abs(before.dirX * hit.nx + before.dirY * hit.ny) < verdict.ANGLE then
      surfaces[#surfaces + 1] = { nx = hit.nx, ny = hit.ny, response = "slide", mayBePassed = true }
    end
  end
  return surfaces
end

local function thoseThatFit(trial, leg, states)
  local dx, dy = trial.pathX[leg + 1] - trial.pathX[leg], trial.pathY[leg + 1] - trial.pathY[leg]
  local share, turn, kept = trial.pathT[leg + 1] - trial.pathT[leg], trial.turns[leg], {}
  local slack = 4 * trial.rounding
  for _, now in ipairs(states) do
    local speed = norm(now.x, now.y)
    -- A leg of no time may end at the same stop, whose hits all name the last direction.
    local headsRight = not turn or share == 0
      or norm(now.x - turn.dirX * speed, now.y - turn.dirY * speed) <= slack + verdict.ANGLE * speed
    if headsRight and norm(dx - now.x * share, dy - now.y * share) <= slack
      and (#kept < MOST_KEPT or leg == trial.legs) then
      kept[#kept + 1] = now
    end
  end
  return kept
end

-- Returns the last `wishX, wishY`, the `wishes` of each leg, whether it `isWedged` at the end if it
-- has stopped, and the first `wrongLeg` if there is one.
return function(trial)
  local states = { state(trial.dx, trial.dy, trial.dx, trial.dy, 0) }
  local course = { wishes = {}, wishX = trial.dx, wishY = trial.dy }
  for leg = 1, trial.legs do
    if trial.turns[leg] and trial.length > 0 then
      local left = leave(states, surfacesAt(trial, leg))
      -- The hits of a stop at the very start come after a first leg of no length.
      states = leg == 1 and trial.legs > 1 and trial.pathT[2] == 0 and states or left
    end
    states = thoseThatFit(trial, leg, states)
    if not states[1] then
      course.wrongLeg = leg
      return course
    end
    course.wishes[leg] = states[1]
  end
  -- A shape that has pushed it out need not have bounced it, but any other "bounce" hit has.
  local last, more = states[1], -1
  for i = 1, trial.count do
    if trial.hits[i].response == "bounce" and not trial.hits[i].inside then more = 1 end
  end
  for _, now in ipairs(states) do
    if last.isWedged and (not now.isWedged or (now.bounces - last.bounces) * more > 0) then
      last = now
    end
  end
  course.wishX, course.wishY, course.isWedged = last.wishX, last.wishY, last.isWedged
  return course
end
