local carom = require "carom"
local art, game, kit = require "art", require "game", require "kit"

local graphics, world = love.graphics, game.world
local sounds = {
  ball = kit.tone(2300, 1700, 0.03), cushion = kit.tone(190, 120, 0.08),
  pocket = kit.tone(260, 70, 0.3),
}
function game.onEvent(event, speed) sounds[event](math.min(1, 0.15 + speed / 900)) end
game.start()

local tableImage = art.newTable(world)
local pointerX, pointerY, aim, charge = 710, 311, 0, nil

local function shoot(power)
  if not game.rolling then game.shoot(math.cos(aim), math.sin(aim), power) end
  charge = nil
end

function love.mousemoved(x, y) pointerX, pointerY = x, y end

function love.mousepressed() charge = not game.rolling and 0.2 or nil end

function love.mousereleased()
  if charge then shoot(charge ^ 2) end -- Squared, for finer control of soft shots.
end

function love.keypressed(key)
  if key == "space" then shoot(1) end
  if key == "r" then game.start() end
  if key == "escape" then love.event.quit() end
end

function love.update(dt)
  charge = charge and math.min(1, charge + 0.6 * dt)
  game.update(math.min(dt, 1 / 20))
  aim = math.atan2(pointerY - game.cue.y, pointerX - game.cue.x)
end

-- One sweep says where the cue ball will first hit, and its normal where that ball will go.
local function drawAim(cue)
  local dx, dy = 1000 * math.cos(aim), 1000 * math.sin(aim)
  local other, t, _, _, nx, ny = world:sweep(cue, dx, dy)
  if other then
    kit.colour(0xffffff, 0.55)
    graphics.line(cue.x, cue.y, cue.x + dx * t, cue.y + dy * t)
    graphics.circle("line", cue.x + dx * t, cue.y + dy * t, cue.radius)
    if other.layer == "ball" then
      graphics.line(other.x, other.y, other.x - 70 * nx, other.y - 70 * ny)
    end
  end
  art.drawCue(cue, aim, 70 * (charge or 0))
end

function love.draw()
  if love.keyboard.isDown("tab") then
    carom.draw(world)
  else
    kit.colour(0xffffff)
    graphics.draw(tableImage)
    for _, ball in ipairs(world:getShapes("ball")) do art.drawBall(ball.data, ball.x, ball.y) end
    for place, number in ipairs(game.potted) do art.drawBall(number, 30 + 30 * place, 596) end
    if not game.rolling then drawAim(game.cue) end
  end
  kit.bar(0, "Mouse: aim, hold, let go     Space: full power     Tab: shapes     R: rack",
    ("Shot %d     %d impacts"):format(game.shots, game.impacts))
  if #game.potted == 15 then
    kit.banner("Table cleared", ("In %d shots. R to rack again"):format(game.shots))
  end
end
