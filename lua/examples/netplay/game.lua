-- The game. Two ships collect coins in an arena, and shoot away its walls and each other's score.
-- All that changes is in the world or in `state`, which holds only numbers.
local carom = require "carom"

local TILE, SIDE, COINS = 16, 20, 12
local TURN, SPEED, SHOT_SPEED, RELOAD = 0.3, 2.5, 6, 12
local EDGE, BRICK = 1, 2
local NOSE = 8

local RULES = {
  ship = { wall = "slide", ship = "slide" },
  shot = { wall = "touch", ship = "touch" },
  coin = {},
}
local STATE_KEYS = { 1, 2, "frame", "seed" }

---@class netplay.Game
---@field world carom.World
---@field ships carom.Shape[]
---@field pickups carom.Watcher
---@field state table<string|integer, number> the scores by player, the frame and the random seed
local Game = {}
Game.__index = Game

---math.random differs between Luas, and cannot be saved.
---@return number
function Game:randomPlace()
  self.state.seed = self.state.seed * 48271 % 2147483647
  return TILE * (1.5 + (SIDE - 3) * self.state.seed / 2147483647)
end

function Game:replaceCoins()
  for _ = self.world:count("coin") + 1, COINS do
    local x = self:randomPlace()
    self.world:add(carom.newCircle(x, self:randomPlace(), 4), "coin")
  end
end

---@param player integer
---@param input integer 0, 1 or 2 for left, straight on or right; 3 more to fire
function Game:steer(player, input)
  local world, ship = self.world, self.ships[player]
  ship.angle = ship.angle + TURN * (input % 3 - 1)
  local dx, dy = carom.cos(ship.angle), carom.sin(ship.angle)
  world:move(ship, ship.x + SPEED * dx, ship.y + SPEED * dy)
  if input >= 3 and self.state.frame % RELOAD == 0 then
    -- It starts clear of its own ship, and is the faster of the two.
    local shot = carom.newCircle(ship.x + (NOSE + 2) * dx, ship.y + (NOSE + 2) * dy, 1)
    world:add(shot, "shot"):setVelocity(SHOT_SPEED * dx, SHOT_SPEED * dy)
  end
end

---@param shot carom.Shape
function Game:fly(shot)
  local world = self.world
  local _, _, hits = world:move(shot, shot.x + shot.vx, shot.y + shot.vy)
  local hit = hits[1]
  if not hit then return end
  world:remove(shot)
  if hit.other.layer == "ship" then
    self.state[hit.other.data] = math.max(0, self.state[hit.other.data] - 1)
  elseif hit.other:getTile(hit.column, hit.row) == BRICK then
    hit.other:setTile(hit.column, hit.row, 0)
  end
end

---@param inputs integer[] by player
function Game:step(inputs)
  local world, state = self.world, self.state
  state.frame = state.frame + 1
  self:replaceCoins()
  for player, input in ipairs(inputs) do self:steer(player, input) end
  for _, shot in ipairs((world:getShapes("shot"))) do self:fly(shot) end
  -- Nothing is added or moved after this poll, so a newcomer's watcher can start from here.
  for event, ship, coin in self.pickups:poll() do
    if event == "enter" and world:remove(coin) then state[ship.data] = state[ship.data] + 1 end
  end
end

---@param save? table an earlier one, to be refilled
---@return table
function Game:save(save)
  save = save or { state = {} }
  save.snapshot = self.world:save(save.snapshot)
  for key, value in pairs(self.state) do save.state[key] = value end
  return save
end

---@param save table
function Game:restore(save)
  self.world:restore(save.snapshot)
  for key, value in pairs(save.state) do self.state[key] = value end
end

---@return string
function Game:summary()
  return ("hash %s, score %d to %d"):format(self.world:hash(), self.state[1], self.state[2])
end

---@return carom.Shape
local function newArena()
  local tiles = {}
  for row = 1, SIDE do
    for column = 1, SIDE do
      local isEdge = row == 1 or column == 1 or row == SIDE or column == SIDE
      tiles[#tiles + 1] = isEdge and EDGE or row % 4 == 1 and column % 3 == 1 and BRICK or 0
    end
  end
  return carom.newTileMap(0, 0, TILE, TILE, SIDE, tiles)
end

---@param world carom.World
---@param state table
---@return netplay.Game
local function gameOf(world, state)
  local pickups = world:newWatcher("ship", "coin")
  -- The first poll tells of what touches already, which is no news.
  for _ in pickups:poll() do end
  return setmetatable(
    { world = world, ships = world:getShapes("ship"), pickups = pickups, state = state }, Game)
end

---@return netplay.Game
function Game.new()
  local world = carom.newWorld(RULES)
  world:add(newArena(), "wall")
  for player = 1, 2 do
    world:add(carom.newPolygon(100 * player, 170, { NOSE, 0, -5, 5, -5, -5 }), "ship", player)
  end
  local game = gameOf(world, { 0, 0, frame = 0, seed = 20240 })
  game:replaceCoins()
  return game
end

---All of the game, for one who joins late: a line of numbers, and then the world with its rules.
---@return string
function Game:pack()
  local bytes, values = self.world:serialize()
  local numbers = {}
  for i, key in ipairs(STATE_KEYS) do numbers[i] = ("%d"):format(self.state[key]) end
  for i = 1, values.n do numbers[#numbers + 1] = values[i] or "none" end
  return table.concat(numbers, " ") .. "\n" .. bytes
end

---@param packed string
---@return netplay.Game
function Game.unpack(packed)
  local line, bytes = packed:match("(.-)\n(.*)")
  local nextWord, state, values = line:gmatch("%S+"), {}, { n = 0 }
  for _, key in ipairs(STATE_KEYS) do state[key] = tonumber(nextWord()) end
  for word in nextWord do
    values.n = values.n + 1
    values[values.n] = tonumber(word)
  end
  return gameOf(carom.deserialize(bytes, values), state)
end

return Game
