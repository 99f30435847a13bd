-- A trial is one move on a stage, with all that the promises need to know about it: the result,
-- the path put together from the hits, and the parts near that path.
local convex = require "support.walk.convex"

local abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt

local ROUNDING = 2 ^ -44

local function mode(wall, spring, glue)
  local solids = { wall = wall, spring = spring, glue = glue }
  return {
    responses = { wall = wall, spring = spring, glue = glue, coin = "cross" },
    withoutCross = solids,
    pushers = glue == "touch" and { "wall", "spring" } or { "wall", "spring", "glue" },
  }
end

local MODES = {
  slide = mode("slide", "slide", "slide"),
  bounce = mode("bounce", "bounce", "bounce"),
  mixed = mode("slide", "bounce", "touch"),
}

local Trial = {}
Trial.__index = Trial

-- Tables are reused from move to move, as a game would reuse its `out`.
local function newTrial(stage)
  return setmetatable({
    stage = stage, body = stage.body, hits = {}, otherHits = {}, found = {}, near = {},
    pathX = {}, pathY = {}, pathT = {},
  }, Trial)
end

function Trial:isClearAt(x, y)
  local mover = self.stage.mover
  mover:setPosition(x, y)
  return select(2, self.stage.solids:queryShape(mover, nil, self.found)) == 0
end

-- Another move on the same stage, which leaves this trial's hits alone.
function Trial:check(x, y, goalX, goalY, responses)
  self.stage.mover:setPosition(x, y)
  return self.stage.world:check(self.stage.mover, goalX, goalY, responses, self.otherHits)
end

function Trial:clearsAt(x, y, part, gap) return convex.clears(self.body, x, y, 0, 0, part, gap) end

-- The first leg of the path that comes within `gap` of a part, if any.
function Trial:legMeeting(part, gap)
  local xs, ys = self.pathX, self.pathY
  for i = 1, self.legs do
    local dx, dy = xs[i + 1] - xs[i], ys[i + 1] - ys[i]
    if not convex.clears(self.body, xs[i], ys[i], dx, dy, part, gap) then return i end
  end
  return nil
end

function Trial.blocks(hit) return hit.response ~= "cross" and not hit.inside end

-- Where the path starts: a mover inside a solid is pushed out first, unless it has to stay.
function Trial:findStart()
  local step, stage = self.step, self.stage
  self.fromX, self.fromY, self.wasInside, self.stays = step.x, step.y, false, false
  for i = 1, self.count do
    local hit = self.hits[i]
    if hit.inside and hit.response ~= "cross" then
      self.wasInside = true
      self.stays = self.stays or hit.response == "touch"
    end
  end
  if not self.wasInside or self.stays then return end
  stage.mover:setPosition(step.x, step.y)
  local x, y, free = stage.world:pushOut(stage.mover, self.mode.pushers)
  if free then self.fromX, self.fromY = x, y else self.stays = true end
  -- Where a push ends inside a "touch" shape, no promise says what follows.
  self.isUndecided = free and not self:isClearAt(x, y)
end

-- turns[i] is the last hit before leg i, and holds that leg's direction.
function Trial:tracePath()
  local xs, ys, ts, turns, legs = self.pathX, self.pathY, self.pathT, {}, 1
  xs[1], ys[1], ts[1] = self.fromX, self.fromY, 0
  for i = 1, self.count do
    local hit = self.hits[i]
    if self.blocks(hit) then
      if legs == 1 or hit.t ~= ts[legs] or hit.touchX ~= xs[legs] or hit.touchY ~= ys[legs] then
        legs = legs + 1
        xs[legs], ys[legs], ts[legs] = hit.touchX, hit.touchY, hit.t
      end
      turns[legs] = hit
    elseif hit.response ~= "cross" then
      turns[1] = hit
    end
  end
  xs[legs + 1], ys[legs + 1], ts[legs + 1] = self.x, self.y, 1
  self.legs, self.turns = legs, turns
  self.stopped = turns[legs] ~= nil and turns[legs].dirX == 0 and turns[legs].dirY == 0
end

function Trial:gatherNear()
  local left, top, right, bottom = self.step.x, self.step.y, self.step.x, self.step.y
  for i = 1, self.legs + 1 do
    local x, y = self.pathX[i], self.pathY[i]
    left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
  end
  local body, margin, parts, count = self.body, self.stage.unit / 16, self.stage.parts, 0
  left, top = left + body.left - margin, top + body.top - margin
  right, bottom = right + body.right + margin, bottom + body.bottom + margin
  for i = 1, #parts do
    local part = parts[i]
    if max(part.left - right, left - part.right, part.top - bottom, top - part.bottom) < 0 then
      count = count + 1
      self.near[count] = part
    end
  end
  self.nearCount = count
end

-- A step is { x = , y = , goalX = , goalY = , mode = }, and whatever its scene expects of it.
function Trial:run(step)
  local stage = self.stage
  self.step, self.mode, self.isUndecided = step, MODES[step.mode], false
  self.wasClear = self:isClearAt(step.x, step.y)
  local _
  self.x, self.y, _, self.count =
    stage.world:move(stage.mover, step.goalX, step.goalY, self.mode.responses, self.hits)
  self.rounding = ROUNDING * (2 * stage.unit
    + max(stage.reach, abs(step.x), abs(step.y), abs(step.goalX), abs(step.goalY)))
  self:findStart()
  self.dx, self.dy = step.goalX - self.fromX, step.goalY - self.fromY
  self.length = sqrt(self.dx * self.dx + self.dy * self.dy)
  self.hasPath = not self.stays and not self.isUndecided
  self:tracePath()
  self:gatherNear()
  return self
end

return newTrial
