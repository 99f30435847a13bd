-- A crowd that has packed. Each frame its members get a velocity toward the centre, and are moved.
-- A frame's result is the longest and the mean way that a member went, and the deepest overlap.
--   speed           a frame
--   figures, walls  as in horde.lua
--   corridor        they press on the end wall of one, and not on a point
local carom = require "carom"
local horde = require "bench.scenes.horde"
local solvers = require "bench.peers.solvers"

local CORRIDOR_WIDTH, CORRIDOR_ROW, WALL = 600, 43, 20
-- Packing takes the outermost about this share of their way, and then they need a while to settle.
local PACKING_SHARE, SETTLING_FRAMES = 1 / 3, 60

local sqrt, max = math.sqrt, math.max
local scene = {}

local function lineUpInCorridor(throng)
  local half, length = CORRIDOR_WIDTH / 2, throng.count
  throng.world:add(carom.newRectangle(-WALL, -half, WALL, CORRIDOR_WIDTH), "wall")
  for _, y in ipairs { -half - WALL, half } do
    throng.world:add(carom.newRectangle(-WALL, y, length, WALL), "wall")
  end
  for i, member in ipairs(throng.members) do
    local column, row = math.floor((i - 1) / CORRIDOR_ROW), (i - 1) % CORRIDOR_ROW
    member:setPosition(8 + 14 * column + member.x % 1, 10 - half + 13.5 * row + member.y % 4)
  end
end

function scene.new(options)
  local throng = horde.new(options)
  throng.speed, throng.corridor = options.speed, options.corridor
  throng.world:setRule("enemy", { enemy = "yield", wall = "slide" })
  if options.corridor then lineUpInCorridor(throng) end
  return throng
end

local function aim(throng)
  local members, speed = throng.members, throng.speed
  if throng.corridor then
    for i = 1, throng.count do members[i]:setVelocity(-speed, 0) end
    return
  end
  for i = 1, throng.count do
    local member = members[i]
    local x, y = member:getPosition()
    local share = -speed / sqrt(x * x + y * y + 1)
    member:setVelocity(x * share, y * share)
  end
end

-- `sync` brings carom's shapes up to date with a peer's bodies. `before` is not timed.
local function packed(throng, frame, before, sync)
  local world, farthest, last = throng.world, 0, {}
  for _, member in ipairs(throng.members) do farthest = max(farthest, member.x) end
  for _ = 1, PACKING_SHARE * farthest / throng.speed + SETTLING_FRAMES do
    if before then before() end
    frame()
  end
  if sync then sync() end
  world:getPositions("enemy", last)
  local function result()
    if sync then sync() end
    local longest, sum = 0, 0
    for i, member in ipairs(throng.members) do
      local way = sqrt((member.x - last[2 * i - 1]) ^ 2 + (member.y - last[2 * i]) ^ 2)
      longest, sum = max(longest, way), sum + way
    end
    world:getPositions("enemy", last)
    return longest, sum / throng.count, (select(2, horde.depthsOf(throng)))
  end
  return { prepare = before, frame = frame, result = result }
end

function scene.carom(throng)
  return packed(throng, function()
    aim(throng)
    throng.world:advance(1, "enemy")
  end)
end

function scene.caromAdvance(throng)
  return packed(throng, function() throng.world:advance(1, "enemy") end, function() aim(throng) end)
end

function scene.caromSeparate(throng)
  return packed(throng, function()
    aim(throng)
    throng.world:advance(1, "enemy", "wall")
    throng.world:separate("enemy")
  end)
end

for name, start in pairs(solvers) do
  scene[name] = function(throng, setting)
    local frame, getPosition = start(throng, setting, throng.speed)
    return packed(throng, frame, nil, function()
      for i, member in ipairs(throng.members) do member:setPosition(getPosition(i)) end
    end)
  end
end

return scene
