-- A robot among rocks. Each has a square sprite, and a circle that is made from that square.
local carom = require "carom"

local WIDTH, HEIGHT, SPEED = 800, 600, 190
local ROCKS = { -- x, y and size of each sprite
  { 250, 250, 100 }, { 470, 110, 72 }, { 560, 340, 120 }, { 90, 90, 64 }, { 130, 440, 80 },
  { 380, 470, 56 }, { 680, 150, 48 }, { 300, 80, 44 },
}

local game = { x = 80, y = 276, size = 56, bumps = 0 }
game.world = carom.newWorld { robot = { rock = "slide" } }

for _, rock in ipairs(ROCKS) do
  game.world:add(carom.newSpriteCircle(rock[1], rock[2], rock[3], rock[3]), "rock")
end
game.robot = game.world:add(carom.newSpriteCircle(game.x, game.y, game.size, game.size), "robot")

---Steers the robot for one frame.
---@param dt number
---@param dx number from -1 to 1
---@param dy number
---@return boolean met whether it has just run into a rock
function game.update(dt, dx, dy)
  local world, robot, size = game.world, game.robot, game.size
  local step = SPEED * dt / math.max(1, math.sqrt(dx * dx + dy * dy))
  game.x = math.max(0, math.min(WIDTH - size, game.x + dx * step))
  game.y = math.max(0, math.min(HEIGHT - size, game.y + dy * step))
  robot:fitSprite(game.x, game.y, size, size)

  local wasAgainst = game.against
  game.against = world:queryShape(robot, "rock")[1]
  if not game.against then return false end

  world:pushOut(robot)
  game.x, game.y = robot:getBounds()
  if game.against == wasAgainst then return false end
  game.bumps = game.bumps + 1
  return true
end

---Whether a test of bounding boxes alone would say that the robot has hit the rock.
---@param rock carom.Shape
---@return boolean
function game.boxesOverlap(rock)
  return carom.newRectangle(game.robot:getBounds()):overlaps(carom.newRectangle(rock:getBounds()))
end

return game
