-- A crowd that presses toward the centre: each frame every member steps 1, and then all are pushed
-- apart. Frames 31 to 90 are played, over and over. A frame's result is the mean and the greatest
-- depth of the overlaps that it leaves.
--   figures  "circles" of radius 6 (the default), "mixed" circles with weights to match, "boxes",
--            upright "capsules", or "turned" boxes
--   walls    pillars on a ninth of the ground, as a "map" or as "rectangles"; none by default
--   fence    a slanted wall runs through the crowd
local carom = require "carom"
local common = require "bench.common"
local newRandom = require "support.random"
local solvers = require "bench.peers.solvers"

local RADIUS, LEAST_RADIUS, GREATEST_RADIUS = 6, 3, 24
local COVERED = 0.64 -- of the open ground at the start: a disc of radius 7.5 * sqrt(count)
local PILLAR, PILLAR_EVERY = 32, 3
local SKIPPED_FRAMES, COUNTED_FRAMES = 30, 60

local sqrt, max = math.sqrt, math.max
local scene = {}

local function addPillars(world, kind, reach)
  local columns = 2 * PILLAR_EVERY * math.ceil(reach / (PILLAR * PILLAR_EVERY))
  local corner, tiles = -columns / 2 * PILLAR, common.filled(columns * columns, 0)
  for row = 1, columns - 1, PILLAR_EVERY do
    for column = 1, columns - 1, PILLAR_EVERY do
      tiles[row * columns + column + 1] = 1
      if kind == "rectangles" then
        local x, y = corner + column * PILLAR, corner + row * PILLAR
        world:add(carom.newRectangle(x, y, PILLAR, PILLAR), "wall")
      end
    end
  end
  if kind == "map" then
    world:add(carom.newTileMap(corner, corner, PILLAR, PILLAR, columns, tiles), "wall")
  end
end

-- Each has the area of a circle of its radius.
local function newMember(figures, random)
  if figures == "boxes" or figures == "turned" then
    local side = RADIUS * sqrt(math.pi)
    local box = carom.newRectangle(0, 0, side, side, side / 2, side / 2)
    if figures == "turned" then box.angle = random:between(0, 7) end
    return box, RADIUS
  end
  if figures == "capsules" then
    local radius = RADIUS * sqrt(math.pi / (math.pi + 2))
    return carom.newCapsule(0, -radius / 2, 0, radius / 2, radius), RADIUS
  end
  local radius = figures == "mixed" and random:between(LEAST_RADIUS, GREATEST_RADIUS) or RADIUS
  local circle = carom.newCircle(0, 0, radius)
  circle.weight = radius * radius
  return circle, radius
end

function scene.new(options)
  local world, random, members, squares = carom.newWorld(), newRandom(1), {}, 0
  for i = 1, options.count do
    local member, radius = newMember(options.figures, random)
    members[i], squares = member, squares + radius * radius
  end
  local open = options.walls and 1 - PILLAR_EVERY ^ -2 or 1
  local reach, walls = sqrt(squares / COVERED / open), {}
  if options.walls then addPillars(world, options.walls, reach) end
  if options.fence then world:add(carom.newSegment(-reach, -reach, reach, reach), "wall") end
  for _, member in ipairs(members) do
    repeat
      local x, y = random:between(-reach, reach), random:between(-reach, reach)
      member:setPosition(x, y)
    until x * x + y * y < reach * reach and not world:queryShape(member, "wall", walls)[1]
    world:add(member, "enemy")
  end
  return { world = world, members = members, count = options.count, hasWalls = options.walls }
end

-- The mean and the greatest.
function scene.depthsOf(horde)
  local sum, deepest, count = 0, 0, 0
  for a, b in horde.world:collisions("enemy") do
    local _, _, depth = a:contact(b)
    sum, deepest, count = sum + depth, max(deepest, depth), count + 1
  end
  return sum / max(count, 1), deepest
end

-- Plays the frames that do not count. Returns the function to call before each one that does.
local function windUp(count, playFrame, getPosition, setPosition)
  for _ = 1, SKIPPED_FRAMES do playFrame() end
  local x, y, played = {}, {}, 0
  for i = 1, count do x[i], y[i] = getPosition(i) end
  return function()
    if played == COUNTED_FRAMES then
      for i = 1, count do setPosition(i, x[i], y[i]) end
    end
    played = played % COUNTED_FRAMES + 1
  end
end

local function stepMembers(horde)
  local members = horde.members
  for i = 1, horde.count do
    local x, y = members[i]:getPosition()
    local kept = 1 - 1 / max(1, sqrt(x * x + y * y))
    members[i]:setPosition(x * kept, y * kept)
  end
end

local function advanceMembers(horde)
  local members = horde.members
  for i = 1, horde.count do
    local x, y = members[i]:getPosition()
    local speed = -1 / max(1, sqrt(x * x + y * y))
    members[i]:setVelocity(x * speed, y * speed)
  end
  horde.world:advance(1, "enemy", "wall")
end

-- The whole frame.
function scene.carom(horde)
  local members, step = horde.members, horde.hasWalls and advanceMembers or stepMembers
  local function frame()
    step(horde)
    horde.world:separate("enemy", "wall")
  end
  local prepare = windUp(horde.count, frame, function(i) return members[i]:getPosition() end,
    function(i, x, y) members[i]:setPosition(x, y) end)
  local function result() return scene.depthsOf(horde) end
  return { prepare = prepare, frame = frame, result = result }
end

function scene.caromSeparate(horde)
  local whole = scene.carom(horde)
  return {
    prepare = function()
      whole.prepare()
      stepMembers(horde)
    end,
    frame = function() return horde.world:separate("enemy", "wall") end,
  }
end

-- One loop over the crowd that a frame leaves, as if all had just been moved there.
function scene.caromLoop(horde)
  local whole, positions = scene.carom(horde), {}
  local collect = common.collector(horde.world, 4 * horde.count, "enemy")
  return {
    prepare = function()
      whole.prepare()
      whole.frame()
      horde.world:setPositions("enemy", (horde.world:getPositions("enemy", positions)))
    end,
    frame = collect,
  }
end

-- carom measures the depths of a peer too.
local function peer(horde, frame, getPosition, setPosition)
  return {
    prepare = windUp(horde.count, frame, getPosition, setPosition),
    frame = frame,
    result = function()
      for i, member in ipairs(horde.members) do member:setPosition(getPosition(i)) end
      return scene.depthsOf(horde)
    end,
  }
end

for name, start in pairs(solvers) do
  scene[name] = function(horde, setting) return peer(horde, start(horde, setting, 1)) end
end

return scene
