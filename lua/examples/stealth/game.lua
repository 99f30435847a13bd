-- A thief steals a gem from a vault. Guards see in cones, and a swinging lamp throws shadows.
local carom = require "carom"

local LEVEL = {
  "#########################",
  "#.....#...........#.....#",
  "#.....#...........#..*..#",
  "#.....#..#.....#..#.....#",
  "#.................#.....#",
  "#.................###..##",
  "#.....#....#.#..........#",
  "###..##.................#",
  "#.......#.......#.......#",
  "#.......................#",
  "#..##......#.#......##..#",
  "#..##...............##..#",
  "#........#.....#........#",
  "#.......................#",
  "######..#########..######",
  "#...........#...........#",
  "#.@.....................#",
  "#########################",
}
local PATROLS = { -- the tiles that each guard walks between
  { { 4, 5.5 }, { 16, 5.5 } },
  { { 22.5, 13.5 }, { 2.5, 13.5 } },
  { { 23, 7.5 }, { 18, 7.5 }, { 18, 9.5 }, { 23, 9.5 } },
}
local TILE, TOP = 32, 24
local THIEF_SPEED, GUARD_SPEED, GUARD_TURN = 150, 55, 3
local SIGHT, HALF_CONE, LAMP_REACH = 190, 0.5, 290
local SECONDS_TO_NOTICE = 0.6 -- in the dark; in the lamp's light a guard needs a quarter of that
local SWING, SWING_SECONDS = 2.6, 0.12

local game = { TILE = TILE, SIGHT = SIGHT, LAMP_REACH = LAMP_REACH }

local function place(column, row) return column * TILE, TOP + row * TILE end

local function addLevel(world)
  local tiles = {}
  for row, line in ipairs(LEVEL) do
    for column, mark in line:gmatch("()(.)") do
      local x, y = place(column - 0.5, row - 0.5)
      tiles[#tiles + 1] = mark == "#"
      if mark == "@" then game.thief = world:add(carom.newCircle(x, y, 10), "thief") end
      if mark == "*" then game.gem = world:add(carom.newCircle(x, y, 9), "gem") end
    end
  end
  game.map = world:add(carom.newTileMap(0, TOP, TILE, TILE, #LEVEL[1], tiles), "wall")
end

function game.start()
  local world = carom.newWorld {
    thief = { wall = "slide", guard = "slide", gem = "cross" },
    guard = { wall = "slide", thief = "slide" },
    blade = {},
  }
  game.world, game.state, game.time, game.alarm, game.swingLeft = world, "playing", 0, 0, 0
  addLevel(world)

  -- It turns about the thief's centre, and is in play only during a swing.
  game.blade = world:add(carom.newRectangle(0, 0, 34, 4, -10, 2), "blade")
  game.blade:attach(game.thief, 0, 0)
  game.blade.sensor, game.blade.enabled = true, false

  game.guards, game.lamp = {}, { light = {} }
  for i, patrol in ipairs(PATROLS) do
    local x, y = place(patrol[1][1], patrol[1][2])
    game.guards[i] =
      world:add(carom.newCircle(x, y, 11), "guard", { patrol = patrol, stop = 2, cone = {} })
    game.guards[i].angle = math.atan2(patrol[2][2] - patrol[1][2], patrol[2][1] - patrol[1][1])
  end
  game.update(0, 0, 0)
end

-- From -pi to pi.
local function turnToward(shape, x, y)
  return (math.atan2(y - shape.y, x - shape.x) - shape.angle + math.pi) % (2 * math.pi) - math.pi
end

local function reachesThief(x, y, reach)
  local thief = game.thief
  return (thief.x - x) ^ 2 + (thief.y - y) ^ 2 < reach ^ 2
    and not game.world:raycast(x, y, thief.x, thief.y, "wall")
end

local function patrol(guard, dt)
  local data = guard.data
  local x, y = place(data.patrol[data.stop][1], data.patrol[data.stop][2])
  if math.abs(x - guard.x) + math.abs(y - guard.y) < 4 then
    data.stop = data.stop % #data.patrol + 1
  end
  local turn = turnToward(guard, x, y)
  guard.angle = guard.angle + math.max(-GUARD_TURN * dt, math.min(GUARD_TURN * dt, turn))
  local step = math.abs(turn) < 0.2 and GUARD_SPEED * dt or 0
  game.world:move(guard, guard.x + step * math.cos(guard.angle),
    guard.y + step * math.sin(guard.angle))
end

local function watch(guard)
  local thief, data = game.thief, guard.data
  game.world:visibility(guard.x, guard.y, SIGHT, "wall",
    guard.angle - HALF_CONE, guard.angle + HALF_CONE, data.cone)
  data.seesThief = math.abs(turnToward(guard, thief.x, thief.y)) < HALF_CONE
    and reachesThief(guard.x, guard.y, SIGHT)
  return data.seesThief
end

local hits = {}

local function sneak(dt, dx, dy)
  local thief, step = game.thief, THIEF_SPEED * dt / math.max(1, math.sqrt(dx * dx + dy * dy))
  if (dx ~= 0 or dy ~= 0) and game.swingLeft == 0 then thief.angle = math.atan2(dy, dx) end
  game.world:move(thief, thief.x + dx * step, thief.y + dy * step, nil, hits)
  for _, hit in ipairs(hits) do
    if hit.other == game.gem then game.state = "won" end
  end
end

-- The blade turns by 20 degrees a frame, and sweepAll finds all that it passes on the way.
local function swingBlade(dt)
  local world, blade, thief = game.world, game.blade, game.thief
  local turn, felled = math.min(game.swingLeft, SWING * dt / SWING_SECONDS), false
  for _, hit in ipairs((world:sweepAll(blade, 0, 0, turn, "guard", hits))) do
    if not world:raycast(thief.x, thief.y, hit.x, hit.y, "wall") then
      hit.other.enabled, felled = false, true
    end
  end
  blade.angle, game.swingLeft = blade.angle + turn, game.swingLeft - turn
  blade.enabled = game.swingLeft > 0
  return felled
end

---@return boolean began
function game.swing()
  if game.swingLeft > 0 or game.state ~= "playing" then return false end
  game.swingLeft, game.blade.enabled, game.blade.angle = SWING, true, game.thief.angle - SWING / 2
  return true
end

---Plays one frame.
---@param dt number
---@param dx number from -1 to 1
---@param dy number
---@return boolean felled whether the blade has just met a guard
function game.update(dt, dx, dy)
  if game.state ~= "playing" then return false end
  game.time = game.time + dt
  sneak(dt, dx, dy)
  local felled = game.swingLeft > 0 and swingBlade(dt)

  local lamp = game.lamp
  lamp.x, lamp.y = place(12.5 + 1.6 * math.sin(game.time * 1.1), 8.5)
  game.world:visibility(lamp.x, lamp.y, LAMP_REACH, "wall", nil, nil, lamp.light)
  game.isLit = reachesThief(lamp.x, lamp.y, LAMP_REACH)

  local rate = -0.5
  for _, guard in ipairs(game.guards) do
    if guard.enabled then
      patrol(guard, dt)
      if watch(guard) then rate = game.isLit and 4 or 1 end
    end
  end
  game.alarm = math.max(0, math.min(1, game.alarm + rate * dt / SECONDS_TO_NOTICE))
  if game.alarm == 1 then game.state = "caught" end
  return felled
end

game.start()
return game
