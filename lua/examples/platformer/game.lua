-- A character that walks through a level from Tiled, rides its machines, pushes crates and swings a
-- sword. The layers of level.tmx are named as the world's are.
local carom = require "carom"

local RUN, CRAWL, GRIP, GRAVITY, JUMP, FASTEST_FALL = 230, 90, 14, 1800, 660, 900
local STANDING, CROUCHING = 28, 16
local GRACE = 0.1 -- Seconds by which a jump may come too early, or too late after an edge.
local BOTTOM = 672

-- The sword's angle in each frame of a swing, and whether it cuts then.
local SWING = { { -1.5, false }, { -0.8, true }, { -0.1, true }, { 0.5, true }, { 0.6, false } }
local SWING_FRAMES_A_SECOND = 20

local world = carom.newWorld {
  player = {
    solid = "slide", fence = "slide", machine = "slide", bramble = "slide",
    crate = "push", coin = "cross", flag = "cross",
  },
  crate = { solid = "slide", fence = "slide", player = "slide", crate = "push" },
  sword = {},
}
local game = { world = world }

---Replaced by whoever wants to show or sound events: "jump", "coin", "cut", "fall", "crush" and
---"flag".
---@type fun(event: string)
game.onEvent = function() end

local gait, hits, crateHits, crushed = { step = 10, corner = 6 }, {}, {}, {}
local machines, jumpWanted, airTime, isPushing

-- Puts the player at the last start that it has passed.
local function respawn()
  local player = game.player
  local starts = world:getShapes("start")
  local last = starts[1]
  for _, start in ipairs(starts) do
    if start.x <= player.x and start.x > last.x then last = start end
  end
  player:setPosition(last.x, last.y)
  player:setVelocity(0, 0)
  game.ground, jumpWanted, airTime = nil, 0, 0
end

function game.start()
  world:clear()
  machines = {}
  for _, shape in ipairs((carom.loadTiled(world, "level.tmx"))) do
    local item = shape.data
    if shape.kind ~= "tilemap" and item.name ~= "" then game[item.name] = shape end
    if item.layer == "machine" then machines[#machines + 1], item.homeY = shape, shape.y end
  end
  game.crates, game.flag = world:getShapes("crate"), world:getShapes("flag")[1]
  -- The player's position is its feet, so it crouches toward them.
  game.player = world:add(carom.newRectangle(0, 0, 16, STANDING, 8, STANDING), "player")
  game.sword = world:add(carom.newRectangle(0, 0, 28, 4, 0, 2), "sword") -- x, y: its hilt
  game.sword.sensor, game.sword.enabled = true, false
  game.sword:attach(game.player, 6, -12)
  game.time, game.coins, game.allCoins, game.won = 0, 0, world:count("coin"), false
  game.swingStart = nil
  respawn()
end

function game.jump() jumpWanted = GRACE end

function game.swing() game.swingStart = game.swingStart or game.time end

-- It stands up only where it fits.
local function crouch(player, holdingDown)
  player.height = STANDING
  if holdingDown or not world:fits(player, player.x, player.y) then player.height = CROUCHING end
end

-- The whole of the player's movement.
local function movePlayer(dt, run, holdingJump, holdingDown)
  local player = game.player
  airTime = game.ground and 0 or airTime + dt
  if jumpWanted > 0 and airTime < GRACE then
    player.vy, jumpWanted, airTime = -JUMP, 0, GRACE
    game.onEvent("jump")
  end
  jumpWanted = jumpWanted - dt
  if holdingDown or player.height == CROUCHING then crouch(player, holdingDown) end
  if run ~= 0 then player.flipX = run < 0 end

  local gravity = player.vy < 0 and not holdingJump and 2.5 * GRAVITY or GRAVITY
  local speed = (isPushing or player.height == CROUCHING) and CRAWL or RUN
  player.vx = player.vx + (run * speed - player.vx) * math.min(1, GRIP * dt)
  player.vy = math.min(FASTEST_FALL, player.vy + gravity * dt)
  gait.drop = holdingDown
  local ground = world:walk(player, dt, gait, hits)
  game.ground, isPushing = ground and ground.other, false
  for _, hit in ipairs(hits) do isPushing = isPushing or hit.response == "push" and hit.nx ~= 0 end
end

local function moveCrate(crate, dt)
  crate.vy = math.min(FASTEST_FALL, crate.vy + GRAVITY * dt)
  world:walk(crate, dt, nil, crateHits)
end

-- The sword follows the player by itself, and turns round with it.
local function swingSword()
  local sword, time = game.sword, game.swingStart and game.time - game.swingStart
  local frame = time and SWING[math.floor(time * SWING_FRAMES_A_SECOND) + 1]
  sword.enabled = frame ~= nil and frame[2]
  if not frame then
    game.swingStart = nil
    return
  end
  sword:attach(game.player, 6, -12, frame[1])
  for _, bramble in world:collisions("sword", "bramble") do
    world:remove(bramble)
    game.onEvent("cut")
  end
end

-- In Tiled, a machine has a `spin`, or a `travel` down that it makes and undoes in each `period`.
local function moveMachine(machine)
  local plan, y = machine.data.properties, machine.data.homeY
  if plan.travel then
    y = y + plan.travel * (1 - math.cos(2 * math.pi * game.time / plan.period)) / 2
  end
  local angle = plan.spin and plan.spin * game.time
  if world:moveSolid(machine, machine.x, y, angle, nil, crushed)[1] == game.player then
    respawn()
    game.onEvent("crush")
  end
end

local function touch(shape)
  if shape.layer == "coin" then
    world:remove(shape)
    game.coins = game.coins + 1
    game.onEvent("coin")
  elseif shape.layer == "flag" then
    game.won = true
    game.onEvent("flag")
  end
end

---@param dt number
---@param run number from -1 to 1
---@param holdingJump boolean
---@param holdingDown boolean
function game.update(dt, run, holdingJump, holdingDown)
  if game.won then return end
  game.time = game.time + dt
  for _, machine in ipairs(machines) do moveMachine(machine) end
  movePlayer(dt, run, holdingJump, holdingDown)
  for _, crate in ipairs(game.crates) do moveCrate(crate, dt) end
  swingSword()
  for _, hit in ipairs(hits) do touch(hit.other) end
  if game.player.y > BOTTOM then
    respawn()
    game.onEvent("fall")
  end
end

return game
