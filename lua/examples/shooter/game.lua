-- Thousands of shots against a chasing crowd. The world is the only list of things in the game.
local carom = require "carom"

local WIDTH, HEIGHT = 1120, 700
local PLAYER_SPEED, ENEMY_SPEED, ENEMY_HEALTH, MOST_ENEMIES = 230, 52, 20, 2000
local RING_SHOTS, RING_SPEED, RING_PERIOD = 300, 210, 0.12
local BOLT_SPEED, BOLT_PERIOD = 2400, 0.016 -- A bolt jumps three enemies' widths in a frame.

local world = carom.newWorld()
local game = { world = world }

---Replaced by whoever wants to show or sound events: "kill", "hurt" and "pickup".
---@type fun(event: string, x: number, y: number)
game.onEvent = function() end

local random = math.random
local spareShots, enemies, moveHits = {}, {}, {} -- Reused, so that a frame makes little garbage.
local due -- How many rings, bolts and enemies are waiting to be made.

local function spawnEnemy()
  local x, y = 10 + random() * (WIDTH - 20), 10 + random() * (HEIGHT - 20)
  local depth = 10 + random() * 50
  if random() < 0.5 then
    x = x < WIDTH / 2 and depth or WIDTH - depth
  else
    y = y < HEIGHT / 2 and depth or HEIGHT - depth
  end
  if (x - game.player.x) ^ 2 + (y - game.player.y) ^ 2 < 160 ^ 2 then return end
  world:add(carom.newCircle(x, y, 5 + 3 * random()), "enemy", { health = ENEMY_HEALTH })
end

function game.start()
  world:clear()
  world:add(carom.newChain(0, 0, { 0, 0, WIDTH, 0, WIDTH, HEIGHT, 0, HEIGHT }, true), "wall")
  world:add(carom.newCircle(290, 210, 42), "wall")
  world:add(carom.newCircle(830, 490, 42), "wall")
  world:add(carom.newCapsule(760, 230, 850, 170, 18), "wall")
  world:add(carom.newCapsule(270, 530, 360, 470, 18), "wall")
  world:add(carom.newPolygon(560, 150, { 0, -44, 26, 0, 0, 30, -26, 0 }), "wall")
  world:add(carom.newPolygon(560, 550, { 0, 44, 26, 0, 0, -30, -26, 0 }), "wall")
  game.player = world:add(carom.newCircle(WIDTH / 2, HEIGHT / 2, 11), "player")
  game.health, game.kills, game.power, game.time = 1, 0, 1, 0
  due = { rings = 1, bolts = 0, enemies = 900 }
end

local function fire(dirX, dirY, speed, damage)
  local shot = table.remove(spareShots) or carom.newCircle(0, 0, 2)
  shot:setPosition(game.player:getPosition())
  shot:setVelocity(dirX * speed, dirY * speed)
  world:add(shot, "shot", damage)
end

local function spend(shot)
  if world:remove(shot) then spareShots[#spareShots + 1] = shot end
end

-- Calls `make` as often as the rate asks, carrying the fraction over to the next frame.
local function atRate(name, count, make)
  due[name] = due[name] + count
  while due[name] >= 1 do
    due[name] = due[name] - 1
    make()
  end
end

local function fireRing()
  local turn = random()
  for i = 1, RING_SHOTS do
    local angle = (i + turn) / RING_SHOTS * 2 * math.pi
    fire(math.cos(angle), math.sin(angle), RING_SPEED, 1)
  end
end

local function fireBolt()
  local x, y = game.player:getPosition()
  game.target = world:nearest(x, y, "enemy", 400)
  if not game.target then return end
  local dx, dy = game.target.x - x, game.target.y - y
  local length = math.sqrt(dx * dx + dy * dy)
  if length > 0 then fire(dx / length, dy / length, BOLT_SPEED, 3 + game.power) end
end

local function moveCrowd(dt)
  local playerX, playerY = game.player:getPosition()
  for _, enemy in ipairs(world:getShapes("enemy", enemies)) do
    local x, y = enemy:getPosition()
    local dx, dy = playerX - x, playerY - y
    local step = ENEMY_SPEED * dt / math.max(1, math.sqrt(dx * dx + dy * dy))
    world:move(enemy, x + dx * step, y + dy * step, "wall", moveHits)
  end
  world:separate("enemy", "wall")
end

local function damage(enemy, amount)
  enemy.data.health, enemy.data.hitAt = enemy.data.health - amount, game.time
  if enemy.data.health > 0 then return end
  world:remove(enemy) -- The loop skips its other pairs, so those shots fly on.
  game.kills = game.kills + 1
  game.onEvent("kill", enemy:getPosition())
  if game.kills % 120 == 0 then world:add(carom.newCircle(enemy.x, enemy.y, 12), "pickup") end
end

local function moveShots(dt)
  -- Walls first, so that no shot hits an enemy behind the wall that stops it in the same frame.
  local wallAt, stopped = {}, {}
  for shot, _, t in world:sweptCollisions(dt, "shot", "wall") do
    if not wallAt[shot] then wallAt[shot], stopped[#stopped + 1] = t, shot end
  end
  for shot, enemy, t in world:sweptCollisions(dt, "shot", "enemy") do
    if t <= (wallAt[shot] or 1) then
      spend(shot)
      damage(enemy, shot.data)
    end
  end
  for _, shot in ipairs(stopped) do spend(shot) end
  world:advance(dt, "shot")
end

local function movePlayer(dt, dx, dy)
  local player = game.player
  local step = PLAYER_SPEED * dt / math.max(1, math.sqrt(dx * dx + dy * dy))
  world:move(player, player.x + dx * step, player.y + dy * step, "wall", moveHits)
  for _, pickup in world:collisions("player", "pickup") do
    world:remove(pickup)
    game.power, game.health = game.power + 1, math.min(1, game.health + 0.2)
    game.onEvent("pickup", pickup:getPosition())
  end
  for _, enemy in world:collisions("player", "enemy") do
    world:remove(enemy)
    game.health = math.max(0, game.health - 0.04)
    game.onEvent("hurt", enemy:getPosition())
  end
end

---@param dt number
---@param dx number where the player steers, from -1 to 1
---@param dy number
function game.update(dt, dx, dy)
  if game.health == 0 then return end
  game.time = game.time + dt
  movePlayer(dt, dx, dy)
  if world:count("enemy") < MOST_ENEMIES then
    atRate("enemies", dt * (70 + 2 * game.time), spawnEnemy)
  end
  atRate("rings", dt / RING_PERIOD, fireRing)
  atRate("bolts", dt / BOLT_PERIOD, fireBolt)
  moveCrowd(dt)
  moveShots(dt)
end

return game
