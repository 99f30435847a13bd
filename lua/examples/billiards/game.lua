-- Balls go from one impact to the next, so none passes through or sinks into another at any speed.
local carom = require "carom"

local LEFT, TOP, RIGHT, BOTTOM, RADIUS = 80, 100, 920, 520, 12
local CUE_X, CUE_Y, FASTEST = 290, 310, 3800
local BALL_BOUNCE, CUSHION_BOUNCE, DRAG, ROLLING_FRICTION = 0.97, 0.8, 0.42, 14
local MOST_IMPACTS = 500 -- In one frame. A squeezed ball could otherwise rattle without end.

-- Balls meet nothing as they advance, since the game resolves each impact itself.
local world = carom.newWorld { ball = {}, cushion = {}, pocket = {} }
local game = { world = world }

---Replaced by whoever wants to show or sound events: "ball", "cushion" and "pocket".
---@type fun(event: string, speed: number)
game.onEvent = function() end

-- The nose runs `length` from `x, y`, and the jaws at its ends open by the given amounts.
local function addCushion(x, y, angle, length, firstJaw, lastJaw)
  local outline = { 0, 0, length, 0, length + lastJaw, -20, -firstJaw, -20 }
  world:add(carom.newPolygon(x, y, outline), "cushion").angle = angle
end

local function addTable()
  local middle, corner, side = (LEFT + RIGHT) / 2, 32, 26
  local long, short = middle - LEFT - corner - side, BOTTOM - TOP - 2 * corner
  addCushion(LEFT + corner, TOP, 0, long, 20, 6)
  addCushion(middle + side, TOP, 0, long, 6, 20)
  addCushion(RIGHT, TOP + corner, math.pi / 2, short, 20, 20)
  addCushion(RIGHT - corner, BOTTOM, math.pi, long, 20, 6)
  addCushion(middle - side, BOTTOM, math.pi, long, 6, 20)
  addCushion(LEFT, BOTTOM - corner, -math.pi / 2, short, 20, 20)
  -- A ball touches a pocket's circle when its centre is over the hole, which is RADIUS wider.
  for outward = -1, 1, 2 do
    local y = outward < 0 and TOP or BOTTOM
    world:add(carom.newCircle(LEFT - 3, y + 3 * outward, 13), "pocket")
    world:add(carom.newCircle(middle, y + 18 * outward, 10), "pocket")
    world:add(carom.newCircle(RIGHT + 3, y + 3 * outward, 13), "pocket")
  end
end

function game.start()
  world:clear()
  game.cue = world:add(carom.newCircle(CUE_X, CUE_Y, RADIUS), "ball", 0)
  local rack, spacing = { 1, 9, 2, 10, 8, 3, 11, 7, 14, 4, 5, 13, 15, 6, 12 }, 2 * RADIUS + 0.1
  for row = 0, 4 do
    for place = 0, row do
      local x, y = 710 + row * spacing * math.sqrt(0.75), CUE_Y + (place - row / 2) * spacing
      y = y + 0.08 * math.random() -- No real rack is perfect, and no two breaks are alike.
      world:add(carom.newCircle(x, y, RADIUS), "ball", table.remove(rack, 1))
    end
  end
  addTable()
  game.potted, game.shots, game.impacts, game.rolling = {}, 0, 0, false
end

---@param dirX number a unit vector
---@param dirY number
---@param power number from 0 to 1
function game.shoot(dirX, dirY, power)
  game.cue:setVelocity(dirX * power * FASTEST, dirY * power * FASTEST)
  game.shots, game.impacts, game.rolling = game.shots + 1, 0, true
end

-- The earliest impact within `dt`. Only balls move, but either of a pair may be the ball.
local function nextImpact(dt)
  for a, b, t, _, _, nx, ny in world:sweptCollisions(dt) do
    if a.layer ~= "ball" then a, b, nx, ny = b, a, -nx, -ny end
    local speed = (b.vx - a.vx) * nx + (b.vy - a.vy) * ny
    if speed > 0 then return a, b, t, nx, ny, speed end
  end
end

local function resolve(ball, other, nx, ny, speed)
  if other.layer == "ball" then -- Equal masses trade their speed along the normal.
    local kick = speed * (1 + BALL_BOUNCE) / 2
    ball:setVelocity(ball.vx + kick * nx, ball.vy + kick * ny)
    other:setVelocity(other.vx - kick * nx, other.vy - kick * ny)
  elseif other.layer == "cushion" then
    ball:setVelocity(carom.reflect(ball.vx, ball.vy, nx, ny, CUSHION_BOUNCE))
  else
    world:remove(ball)
    if ball ~= game.cue then table.insert(game.potted, ball.data) end
  end
  game.impacts = game.impacts + 1
  game.onEvent(other.layer, speed)
end

local function roll(dt)
  for _ = 1, MOST_IMPACTS do
    local ball, other, t, nx, ny, speed = nextImpact(dt)
    world:advance(dt * (t or 1), "ball")
    if not ball then return end
    resolve(ball, other, nx, ny, speed)
    dt = dt * (1 - t)
  end
end

local function slowDown(dt)
  game.rolling = false
  for _, ball in ipairs(world:getShapes("ball")) do
    local speed = math.sqrt(ball.vx ^ 2 + ball.vy ^ 2)
    local kept = math.max(0, speed - (DRAG * speed + ROLLING_FRICTION) * dt)
    local share = kept > 0 and kept / speed or 0
    ball:setVelocity(ball.vx * share, ball.vy * share)
    game.rolling = game.rolling or kept > 0
  end
end

---@param dt number
function game.update(dt)
  if not game.rolling then return end
  roll(dt)
  slowDown(dt)
  if not game.rolling and not game.cue.world then
    game.cue:setPosition(CUE_X, CUE_Y)
    game.cue:setVelocity(0, 0)
    world:pushOut(world:add(game.cue), "ball")
  end
end

return game
