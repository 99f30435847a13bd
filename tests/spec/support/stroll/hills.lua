-- Connected ground of floors, slopes and steps, between two walls.
local heroes = require "support.hero"
local moves = require "support.moves"
local near = require "support.near"

-- No jump lands just at the end of a frame, where rounding would decide which frame that is.
local STEP, JUMP, GRAVITY, DEPTH, HALF_WIDTH = 4, 310, 900, 900, 6

local hills = {}

function hills.plan(random)
  local line, x, y = { -30, 0, 0, 0 }, 0, 0
  local function lineTo(dx, dy)
    x, y = x + dx, y + dy
    line[#line + 1], line[#line + 2] = x, y
  end
  local hasSteps = random:chance(0.5)
  for _ = 1, 12 do
    -- On a shorter tread, a round foot would meet the riser from the slope below.
    local run = random:between(3, random:pick { 8, 40 })
    if hasSteps and random:chance(0.4) then
      lineTo(run, 0)
      lineTo(0, random:pick { -1, 1 } * random:pick { STEP, random:between(0.1, STEP) })
      lineTo(random:between(3, 15), 0)
    else
      lineTo(run, run * random:pick { 0, 1, -1, random:between(-1.15, 1.15) })
    end
  end
  lineTo(30, 0)
  local build = random:pick { "polygon", "chain", "columns", "compound" }
  return {
    line = line, right = x, build = build, step = hasSteps and STEP or 0,
    name = ("the %s %s"):format(build, table.concat(line, " ")),
  }
end

function hills.choose() end

local function groundOf(plan, f)
  local line, columns = plan.line, {}
  if plan.build == "chain" then return { f:chain(0, 0, line) } end
  if plan.build == "polygon" then
    local outline = { plan.right, DEPTH, line[1], DEPTH }
    for i, number in ipairs(line) do outline[4 + i] = number end
    return { f:polygon(0, 0, outline) }
  end
  for i = 1, #line - 3, 2 do
    local x1, y1, x2, y2 = line[i], line[i + 1], line[i + 2], line[i + 3]
    columns[#columns + 1] = x2 > x1 and { x1, y1, x2, y2, x2, DEPTH, x1, DEPTH } or nil
  end
  if plan.build == "compound" then return { f:compound(0, 0, columns) } end
  for i, outline in ipairs(columns) do columns[i] = f:polygon(0, 0, outline) end
  return columns
end

local function heightAt(line, x)
  for i = 1, #line - 3, 2 do
    local x1, y1, x2, y2 = line[i], line[i + 1], line[i + 2], line[i + 3]
    if x <= x2 and x2 > x1 then return y1 + (y2 - y1) * (x - x1) / (x2 - x1) end
  end
end

local Play = {}
Play.__index = Play

function hills.begin(plan, f, kind)
  local shapes = groundOf(plan, f)
  for _, x in ipairs { -40, plan.right - 5 } do shapes[#shapes + 1] = f:box(x, -DEPTH, 15, 1800) end
  local hero = heroes.new(f, moves.worldOf(shapes, "solid"), kind, -15, -1, { step = plan.step })
  hero:land()
  return setmetatable({ hero = hero, plan = plan, found = {} }, Play)
end

function Play:update(input)
  local hero, vx, dt = self.hero, input.vx, input.dt
  local shape, tolerance, stood = hero.shape, hero:tolerance(), hero.ground ~= nil
  local placeX, placeY = shape:getPosition()
  local fromX, fromY = hero:at()
  -- On a slope that rises faster than its jump, it has ground and yet still rises.
  local jumps, rose = stood and input.jumps, select(2, hero:velocity()) < -tolerance
  hero:walk(vx, jumps and -JUMP or select(2, hero:velocity()) + GRAVITY * dt, dt)
  local x, y = hero:at()
  local left, right = -25 + HALF_WIDTH, self.plan.right - 5 - HALF_WIDTH

  assert(select(2, hero.world:queryShape(shape, "solid", self.found)) == 0, "it is in a solid")
  assert(x > left - tolerance and x < right + tolerance, "it is beyond a wall")
  assert(y - 12 < heightAt(self.plan.line, x), "it is under the ground")
  if jumps then
    assert(y <= fromY - JUMP * dt + tolerance, "the jump was swallowed")
  elseif stood and not rose then
    assert(hero.ground, "the ground flickered")
    near(math.max(left, math.min(fromX + vx * dt, right)), x, tolerance, "x at full speed")
    assert(vx ~= 0 or shape.x == placeX and shape.y == placeY, "it crept")
  end
end

return hills
