-- Thousands of shots against a horde of 24,000. The world is the only list of things in the game.
local carom = require "carom"

local WIDTH, HEIGHT = 1120, 700
local PLAYER_SPEED, HORDE, MOST_SPAWNS = 150, 24000, 72 -- Spawns are a frame.
local KILLS_A_PICKUP, RING_SHOTS = 3000, 340
local RING = { speed = 210, period = 0.12, damage = 1 }
local BOLT = { speed = 2400, period = 0.016, damage = 4 } -- Eleven enemies' widths in a frame.
local LIGHT = { radius = 1.75, weight = 1, speed = 16, health = 1, bite = 0.004 }
local HEAVY = { radius = 6, weight = 40, speed = 26, health = 40, bite = 0.1 }
local HEAVY_SHARE = 0.006

local world = carom.newWorld {
  enemy = { enemy = "yield", wall = "slide" },
  player = { wall = "slide" },
  shot = {},
  pickup = {},
}
local game = { world = world }

---Replaced by whoever wants to show or sound events: "kill", "hurt" and "pickup".
---@type fun(event: string, x: number, y: number)
game.onEvent = function() end

local random = math.random
local spareShots, enemies, found, moveHits = {}, {}, {}, {} -- Reused, to make little garbage.
local due -- How many rings and bolts are waiting to be made.

local function spawnEnemy(x, y)
  if (x - game.player.x) ^ 2 + (y - game.player.y) ^ 2 < 200 ^ 2 then return end
  local breed = random() < HEAVY_SHARE and HEAVY or LIGHT
  local enemy = carom.newCircle(x, y, breed.radius)
  if world:queryShape(enemy, "wall", found)[1] then return end
  enemy.weight = breed.weight -- The heavy ones plough through the rest.
  local health = breed.health * (1 + (game.time / 45) ^ 2) -- They win in the end.
  world:add(enemy, "enemy", { breed = breed, health = health, hitAt = -1 })
end

local function spawnAtEdge()
  local x, y, depth = random() * WIDTH, random() * HEIGHT, 2 + random() * 40
  if random() < 0.5 then
    spawnEnemy(x < WIDTH / 2 and depth or WIDTH - depth, y)
  else
    spawnEnemy(x, y < HEIGHT / 2 and depth or HEIGHT - depth)
  end
end

function game.start()
  world:clear()
  for side = 0, 1 do
    world:add(carom.newRectangle(-10, side * (HEIGHT + 10) - 10, WIDTH + 20, 10), "wall")
    world:add(carom.newRectangle(side * (WIDTH + 10) - 10, 0, 10, HEIGHT), "wall")
  end
  world:add(carom.newCircle(290, 210, 42), "wall")
  world:add(carom.newCircle(830, 490, 42), "wall")
  world:add(carom.newCapsule(760, 230, 850, 170, 18), "wall")
  world:add(carom.newCapsule(270, 530, 360, 470, 18), "wall")
  world:add(carom.newPolygon(560, 150, { 0, -44, 26, 0, 0, 30, -26, 0 }), "wall")
  world:add(carom.newPolygon(560, 550, { 0, 44, 26, 0, 0, -30, -26, 0 }), "wall")
  game.player = world:add(carom.newCircle(WIDTH / 2, HEIGHT / 2, 9), "player")
  game.health, game.kills, game.power, game.time = 1, 0, 1, 0
  due = { rings = 1, bolts = 0 }
  while world:count("enemy") < HORDE do spawnEnemy(random() * WIDTH, random() * HEIGHT) end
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
    local speed = enemy.data.breed.speed / math.max(1, math.sqrt(dx * dx + dy * dy))
    enemy:setVelocity(dx * speed, dy * speed)
  end
  world:advance(dt, "enemy")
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
  world:move(player, player.x + dx * step, player.y + dy * step, nil, moveHits)
  for _, pickup in world:collisions("player", "pickup") do
    world:remove(pickup)
    game.power, game.health = game.power + 1, math.min(1, game.health + 0.2)
    game.onEvent("pickup", pickup:getPosition())
  end
  for _, enemy in world:collisions("player", "enemy") do
    world:remove(enemy)
    game.health = math.max(0, game.health - enemy.data.breed.bite)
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
  for _ = 1, math.min(HORDE - world:count("enemy"), MOST_SPAWNS) do spawnAtEdge() end
  atRate("rings", dt / RING.period, fireRing)
  atRate("bolts", dt / BOLT.period, fireBolt)
  moveCrowd(dt)
  moveShots(dt)
end

return game
