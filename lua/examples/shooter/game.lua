-- Thousands of shots against a chasing crowd. The world is the only list of things in the game.
local carom = require "carom"

local WIDTH, HEIGHT = 1120, 700
local PLAYER_SPEED, ENEMY_SPEED, ENEMIES_A_SECOND, MOST_ENEMIES = 230, 52, 75, 1500
local KILLS_A_PICKUP, RING_SHOTS = 150, 300
local RING = { speed = 210, period = 0.12, damage = 1 }
local BOLT = { speed = 2400, period = 0.016, damage = 4 } -- Three enemies' widths in a frame.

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
  local health = 20 + game.time ^ 2 / 15 -- They win in the end.
  world:add(carom.newCircle(x, y, 5 + 3 * random()), "enemy", { health = health })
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

local function fire(weapon, dirX, dirY)
  local shot = table.remove(spareShots) or carom.newCircle(0, 0, 2)
  shot:setPosition(game.player:getPosition())
  shot:setVelocity(dirX * weapon.speed, dirY * weapon.speed)
  world:add(shot, "shot", weapon)
end

local function spend(shot)
  if world:remove(shot) then spareShots[#spareShots + 1] = shot end
end

-- Calls `make` `count` times, carrying the fraction over to the next frame.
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
    fire(RING, math.cos(angle), math.sin(angle))
  end
end

local function fireBolt()
  local x, y = game.player:getPosition()
  local target = world:nearest(x, y, "enemy", 400)
  if not target then return end
  local dx, dy = target.x - x, target.y - y
  local length = math.sqrt(dx * dx + dy * dy)
  if length > 0 then fire(BOLT, dx / length, dy / length) end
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
  if game.kills % KILLS_A_PICKUP == 0 then
    local pickups, n = world:getShapes("pickup")
    if n == 3 then world:remove(pickups[1]) end -- The first in order is the oldest.
    world:add(carom.newCircle(enemy.x, enemy.y, 12), "pickup")
  end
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
      damage(enemy, shot.data.damage * (0.85 + 0.15 * game.power))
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
    atRate("enemies", dt * ENEMIES_A_SECOND, spawnEnemy)
  end
  atRate("rings", dt / RING.period, fireRing)
  atRate("bolts", dt / BOLT.period, fireBolt)
  moveCrowd(dt)
  moveShots(dt)
end

return game
