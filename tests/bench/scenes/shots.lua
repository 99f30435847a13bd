-- Fast shots among enemies that stand still: sweptCollisions, then advance. A shot that leaves
-- the field comes back in at the other side, between frames.
local common = require "bench.common"
local newCrowd = require "bench.crowd"
local newRandom = require "support.random"

local SHOT_RADIUS, ENEMY_RADIUS, SPEED = 2.0, 12.0, 30.0

local scene = {}

local function newShots(options)
  local shots, random = newCrowd { count = options.shots, side = options.side }, newRandom(2)
  for i = 1, shots.count do
    local angle = random:between(0, 2 * math.pi)
    shots.vx[i], shots.vy[i] = SPEED * math.cos(angle), SPEED * math.sin(angle)
  end
  shots.radius = common.filled(shots.count, SHOT_RADIUS)
  return shots
end

-- After a step, shots.x and y are where the frame starts, and `wrapped` lists those that jumped.
function scene.new(options)
  local side, shots, wrapped = options.side, newShots(options), common.filled(options.shots, 0)
  local enemies = newCrowd { count = options.enemies, side = side }
  enemies.radius = common.filled(enemies.count, ENEMY_RADIUS)
  local range = {
    side = side, shots = shots, enemies = enemies, wrapped = wrapped,
    speed = SPEED, reach = SHOT_RADIUS + ENEMY_RADIUS,
  }
  local xs, ys, vxs, vys, dt = shots.x, shots.y, shots.vx, shots.vy, 0
  function range.step()
    local n = 0
    for i = 1, shots.count do
      local x, y = xs[i] + vxs[i] * dt, ys[i] + vys[i] * dt
      xs[i], ys[i] = x % side, y % side
      if xs[i] ~= x or ys[i] ~= y then
        n = n + 1
        wrapped[n] = i
      end
    end
    range.wrappedCount, dt = n, 1
  end
  return range
end

local function eachWrapped(range, place)
  for k = 1, range.wrappedCount do
    local i = range.wrapped[k]
    place(i, range.shots.x[i], range.shots.y[i])
  end
end

function scene.carom(range)
  local world = require("carom").newWorld()
  common.addCircles(world, range.enemies, "enemy")
  local shots = common.addCircles(world, range.shots, "shot")
  for i, shot in ipairs(shots) do shot:setVelocity(range.shots.vx[i], range.shots.vy[i]) end
  local function place(i, x, y) shots[i]:setPosition(x, y) end
  return {
    prepare = function() eachWrapped(range, place) end,
    frame = function()
      local hits, times = 0, 0
      for _, _, t in world:sweptCollisions(1, "shot", "enemy") do
        hits, times = hits + 1, times + t
      end
      world:advance(1, "shot")
      return hits, times
    end,
  }
end

function scene.plain(range, setting)
  local given = range.shots
  local shots = { count = given.count, x = {}, y = {}, vx = given.vx, vy = given.vy }
  local function place(i, x, y) shots.x[i], shots.y[i] = x, y end
  for i = 1, shots.count do place(i, given.x[i], given.y[i]) end
  return {
    prepare = function() eachWrapped(range, place) end,
    frame = require("bench.peers.plain").shots(range, shots, setting.cell),
  }
end

return scene
