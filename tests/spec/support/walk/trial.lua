-- A trial is one move on a stage, with all that the promises need to know about it: the result,
-- the path put together from the hits, and the parts near that path.
local convex = require "support.walk.convex"
local followCourse = require "support.walk.course"

local abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt

local ROUNDING = 2 ^ -44
local SOLID_LAYERS = { "wall", "spring", "glue" }

local function mode(wall, spring, glue)
  return {
    responses = { wall = wall, spring = spring, glue = glue, coin = "cross" },
    withoutCross = { wall = wall, spring = spring, glue = glue },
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
    stage = stage, hits = {}, otherHits = {}, found = {}, near = {},
    pathX = {}, pathY = {}, pathT = {}, excused = {},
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

-- Whether a figure that goes by dx, dy stays more than `gap` from all near solids and ledges.
function Trial:passesNearParts(figure, x, y, dx, dy, gap)
  for i = 1, self.nearCount do
    local part = self.near[i]
    if (part.isSolid or part.isOneWay) and not convex.clears(figure, x, y, dx, dy, part, gap) then
      return false
    end
  end
  return true
end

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

function Trial:isOnLedge(hit)
  for _, part in ipairs(self.stage.partsOf[hit.other]) do
    if part.isOneWay and part.column == hit.column and part.row == hit.row then return true end
  end
  return false
end

-- Counts an exception of limits.lua, and gives the verdict of a check that it has spared.
function Trial:excuse(limit)
  self.excused[limit] = true
  return nil
end

function Trial:holdsCentre(part, gap)
  return part.isSolid
    and not convex.clears(self.stage.centre, self.step.x, self.step.y, 0, 0, part, gap)
end

-- Where the path starts: a mover inside a solid is pushed out first, unless it has to stay.
function Trial:findStart()
  local step, stage = self.step, self.stage
  self.fromX, self.fromY = step.x, step.y
  self.wasInside, self.wasBuried, self.isGlued = false, false, false
  for i = 1, self.count do
    local hit = self.hits[i]
    if hit.inside and hit.response ~= "cross" then
      self.wasInside, self.fromX, self.fromY = true, hit.touchX, hit.touchY
      self.isGlued = self.isGlued or hit.response == "touch"
    end
  end
  self.stays = self.wasInside and self.fromX == step.x and self.fromY == step.y
  if not self.wasInside then return end
  for _, part in ipairs(stage.parts) do
    self.wasBuried = self.wasBuried or self:holdsCentre(part, self.rounding / 2)
  end
  stage.mover:setPosition(step.x, step.y)
  local x, y = stage.world:pushOut(stage.mover, SOLID_LAYERS)
  self.pushOutX, self.pushOutY = x - step.x, y - step.y
  self.pushOutDistance = sqrt((x - step.x) ^ 2 + (y - step.y) ^ 2)
end

-- Whether the way to the goal leads a pushed mover straight into something that it bounces off.
function Trial:keepsItsMotion()
  if not self.wasInside or self.stays or self.step.mode == "slide" then return false end
  local goalX, goalY, responses = self.step.goalX, self.step.goalY, self.mode.responses
  for _, hit in ipairs((select(3, self:check(self.fromX, self.fromY, goalX, goalY, responses)))) do
    if hit.t == 0 and hit.response == "bounce" then return true end
  end
  return false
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

-- A one-way part counts unless the mover would be well inside it.
function Trial:hasRoomAt(x, y, gap)
  for _, part in ipairs(self.stage.parts) do
    if (part.isSolid or part.isOneWay) and not self:clearsAt(x, y, part, gap)
      and (part.isSolid or gap > 0 and self:clearsAt(x, y, part, -64 * self.rounding)) then
      return false
    end
  end
  return true
end

-- Whether a mover with no thickness would step to the far side of a solid that has none either.
function Trial:crossesLine(x, y, dx, dy)
  for _, part in ipairs(self.body.isThin and self.stage.parts or {}) do
    if part.isSolid and part.isThin and self:clearsAt(x, y, part, 0)
      and not convex.clears(self.body, x, y, dx, dy, part, 0) then
      return true
    end
  end
  return false
end

-- A pinch fits the mover only to within rounding, like a turned slot of its own width. It may hold
-- no spot that is clear as `overlaps` judges it.
-- A thin mover needs more room than others, for its gap.
function Trial:isPinchedAt(x, y)
  if not self:hasRoomAt(x, y, -2 * self.rounding) then return false end
  local gap = self.rounding / (self.body.isThin and 1 or 32)
  local stride = 32 * gap
  for way = 0, 31 do
    local dx, dy = stride * math.cos(way * math.pi / 16), stride * math.sin(way * math.pi / 16)
    if self:hasRoomAt(x + dx, y + dy, gap) and not self:crossesLine(x, y, dx, dy) then
      return false
    end
  end
  return true
end

-- Whether it ends touching solids on two opposite sides, if only with their corners.
function Trial:endsInVice()
  local touched = {}
  for _, part in ipairs(self.stage.parts) do
    if part.isSolid and not self:clearsAt(self.x, self.y, part, self.rounding) then
      touched[#touched + 1] = part
    end
  end
  local function isHeldFrom(nx, ny)
    for _, part in ipairs(touched) do
      local _, high = convex.span(part, self.x, self.y, nx, ny)
      if abs(convex.span(self.body, 0, 0, nx, ny) - high) <= self.rounding then return true end
    end
    return false
  end
  for _, part in ipairs(touched) do
    for i = 1, #part.axes, 2 do
      local nx, ny = part.axes[i], part.axes[i + 1]
      if isHeldFrom(nx, ny) and isHeldFrom(-nx, -ny) then return true end
    end
  end
  return false
end

-- Whether a point or a segment has stopped where it has no room for its gap, as in a sharp wedge.
function Trial:isThinInPinch() return self.body.isThin and self:isPinchedAt(self.x, self.y) end

-- Whether a corner of the mover is within rounding of one of the level, and at least `off` from it.
-- A path that comes in at a shallow `slope` passes that near to it from farther away.
function Trial:isCornerOnCorner(x, y, off, slope)
  local body, reach = self.body, self.rounding * max(4, 1 / (slope or 1))
  for _, part in ipairs(self.stage.parts) do
    for k = 0, #part.xs * #body.xs - 1 do
      local own, other = k % #body.xs + 1, math.floor(k / #body.xs) + 1
      local apart =
        max(abs(x + body.xs[own] - part.xs[other]), abs(y + body.ys[own] - part.ys[other]))
      if apart >= off and apart <= reach then return true end
    end
  end
  return false
end

local function hasCornerAt(figure, x, y, reach)
  for i = 1, figure.radius == 0 and #figure.xs or 0 do
    if max(abs(figure.xs[i] - x), abs(figure.ys[i] - y)) <= reach then return true end
  end
  return false
end

-- Whether the point of a hit is a sharp corner of both shapes.
function Trial:isHitOfTwoCorners(hit)
  if not hasCornerAt(self.body, hit.x - hit.touchX, hit.y - hit.touchY, self.rounding) then
    return false
  end
  for _, part in ipairs(self.stage.partsOf[hit.other]) do
    if hasCornerAt(part, hit.x, hit.y, self.rounding) then return true end
  end
  return false
end

-- Whether a mover that keeps no gap misses corner on corner by about as much as counts as flush.
function Trial:justMissesACorner(hit)
  return not self.body.isThin and self:isCornerOnCorner(hit.touchX, hit.touchY, self.rounding / 32)
end

-- Whether a solid is within rounding of a mover that keeps no gap, and yet well off it.
function Trial:allButTouches(x, y)
  for _, part in ipairs(self.body.isThin and {} or self.stage.parts) do
    if part.isSolid and self:clearsAt(x, y, part, self.rounding / 32)
      and not self:clearsAt(x, y, part, self.rounding / 2) then
      return true
    end
  end
  return false
end

-- Whether the mover has met a corner with a corner of its own.
function Trial:meetsCornerToCorner()
  for leg = 1, self.legs + 1 do
    if self:isCornerOnCorner(self.pathX[leg], self.pathY[leg], 0) then return true end
  end
  return false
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
  self.step, self.mode, self.body = step, MODES[step.mode], stage.body
  for limit in pairs(self.excused) do self.excused[limit] = false end
  self.wasClear = self:isClearAt(step.x, step.y)
  local _
  self.x, self.y, _, self.count =
    stage.world:move(stage.mover, step.goalX, step.goalY, self.mode.responses, self.hits)
  self.rounding = ROUNDING * (2 * stage.unit
    + max(stage.reach, abs(step.x), abs(step.y), abs(step.goalX), abs(step.goalY)))
  self:findStart()
  self.dx, self.dy = step.goalX - self.fromX, step.goalY - self.fromY
  if self:keepsItsMotion() then self.dx, self.dy = step.goalX - step.x, step.goalY - step.y end
  self.goalX, self.goalY = self.fromX + self.dx, self.fromY + self.dy
  if not self.wasInside then self.goalX, self.goalY = step.goalX, step.goalY end
  self.length = sqrt(self.dx * self.dx + self.dy * self.dy)
  self:tracePath()
  self.hasPath = not self.stays
  self.course = self.hasPath and followCourse(self) or nil
  self:gatherNear()
  return self
end

return newTrial
