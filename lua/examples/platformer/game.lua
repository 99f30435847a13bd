-- Running and jumping over a tile map, with slopes, one-way ledges, a moving platform and coins.
local carom = require "carom"
local level = require "level"

local TILE, COLUMNS = level.TILE, #level[1]
local WIDTH, HEIGHT = COLUMNS * TILE, #level * TILE
local RUN, GRIP, GRAVITY, JUMP, FASTEST_FALL = 230, 14, 1800, 660, 900
local GRACE = 0.1 -- Seconds by which a jump may come too early, or too late after an edge.
local PLATFORM_TRAVEL = 8 * TILE

local SLIDE = { ground = "slide", ledge = "slide", coin = "cross", flag = "cross" }
local LAND = { ground = "touch", ledge = "touch", coin = "cross", flag = "cross" }
local DROP = { ground = "touch" }

local world = carom.newWorld()
local game = { world = world, width = WIDTH }

---Replaced by whoever wants to show or sound events: "jump", "coin", "fall" and "flag".
---@type fun(event: string)
game.onEvent = function() end

local hits = {}
local platformHome, safeX, safeY, jumpWanted, airTime

function game.start()
  world:clear()
  -- Ledges have a map of their own, so that a move can leave them out by layer.
  local ground, ledges = {}, {}
  level.each(function(symbol, x, y)
    ground[#ground + 1] = level.OUTLINES[symbol] and symbol or 0
    ledges[#ledges + 1] = symbol == "=" and symbol or 0
    if symbol == "o" then
      world:add(carom.newCircle(x + TILE / 2, y + TILE / 2, 9), "coin")
    elseif symbol == "F" then
      game.flag = world:add(carom.newSegment(x, y - 2 * TILE, x, y + TILE), "flag")
    elseif symbol == "M" then
      game.platform, platformHome = world:add(carom.newRectangle(x, y, 3 * TILE, 12), "ledge"), x
      game.platform:setOneWay(0, -1)
    elseif symbol == "P" then -- The origin is between the feet.
      game.player = world:add(carom.newRectangle(x, y + TILE, 16, 28, 8, 28), "player")
    end
  end)
  world:add(carom.newTileMap(0, 0, TILE, TILE, COLUMNS, ground, level.OUTLINES), "ground")
  world:add(carom.newTileMap(0, 0, TILE, TILE, COLUMNS, ledges, { ["="] = "oneway" }), "ledge")
  for x = 0, WIDTH, WIDTH do world:add(carom.newSegment(x, -HEIGHT, x, HEIGHT), "ground") end

  game.time, game.coins, game.allCoins, game.won, game.floor = 0, 0, world:count("coin"), false, nil
  safeX, safeY = game.player:getPosition()
  jumpWanted, airTime = 0, 0
end

function game.jump() jumpWanted = GRACE end

-- Moves the player, takes what it crosses, and notes the floor that it meets.
local function move(dx, dy, responses)
  local player = game.player
  world:move(player, player.x + dx, player.y + dy, responses, hits)
  for _, hit in ipairs(hits) do
    if hit.other.layer == "coin" then
      world:remove(hit.other)
      game.coins = game.coins + 1
      game.onEvent("coin")
    elseif hit.other.layer == "flag" then
      if not game.won then game.onEvent("flag") end
      game.won = true
    elseif hit.ny < -0.5 then
      if player.vy >= 0 then game.floor, player.vy = hit.other, 0 end
    elseif hit.ny > 0.5 then
      player.vy = math.max(0, player.vy)
    else
      player.vx = 0
    end
  end
end

local function movePlatform()
  local platform = game.platform
  local dx = platformHome + PLATFORM_TRAVEL * (1 - math.cos(game.time)) / 2 - platform.x
  platform:translate(dx, 0)
  if game.floor == platform then move(dx, 0, SLIDE) end
end

local function fall(dt, dx, wasOnFloor)
  local player = game.player
  local dy = player.vy * dt
  if wasOnFloor then -- Reach down for the floor, so as to run down a slope and not skip off it.
    local reach = math.abs(dx) + 1
    if world:sweep(player, 0, reach, "ground") then dy = math.max(dy, reach) end
  end
  game.floor = nil
  move(0, dy, LAND) -- A slide would carry a player who stands still down the slope.
end

---@param dt number
---@param run number from -1 to 1
---@param holdingJump boolean
---@param holdingDown boolean
function game.update(dt, run, holdingJump, holdingDown)
  if game.won then return end
  local player = game.player
  game.time = game.time + dt
  movePlatform()

  airTime = game.floor and 0 or airTime + dt
  if jumpWanted > 0 and airTime < GRACE then
    player.vy, game.floor, jumpWanted, airTime = -JUMP, nil, 0, GRACE
    game.onEvent("jump")
  elseif holdingDown and game.floor and game.floor.layer == "ledge" then
    move(0, 1, DROP) -- A one-way shape does not stop a mover that is already in it.
  end
  jumpWanted = jumpWanted - dt

  local gravity = player.vy < 0 and not holdingJump and 2.5 * GRAVITY or GRAVITY
  player.vx = player.vx + (run * RUN - player.vx) * math.min(1, GRIP * dt)
  player.vy = math.min(FASTEST_FALL, player.vy + gravity * dt)
  local dx, wasOnFloor = player.vx * dt, game.floor ~= nil
  move(dx, 0, SLIDE)
  fall(dt, dx, wasOnFloor)

  if game.floor and game.floor.layer == "ground" then safeX, safeY = player:getPosition() end
  if player.y > HEIGHT + 4 * TILE then
    player:setPosition(safeX + (player.x > safeX and -TILE or TILE), safeY)
    player:setVelocity(0, 0)
    game.onEvent("fall")
  end
end

return game
