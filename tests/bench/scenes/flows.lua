-- Crowds on their way, of circles of radius 6 that yield. What is timed is `frames` of them, over
-- and over, and its result is how many have arrived.
--   layout  "door": 1,000 head through a gap of 48, and arrive beyond the wall
--           "streams": two of 400 meet head on, and arrive 200 past the middle
--           "spawn": 4,000 stand on one point
--   skipped how many frames are played first
local carom = require "carom"
local newRandom = require "support.random"

local RADIUS, SPEED = 6, 2

local scene = {}

-- Each has a count, its walls, a member's start, its heading, and whether it has arrived.
local LAYOUTS = {
  door = {
    count = 1000,
    walls = { { 0, -1024, 16, 1000 }, { 0, 24, 16, 1000 } },
    start = function(i, random)
      return -20 - math.floor(i / 40) * 14 + random:between(0, 1),
        -273 + i % 40 * 14 + random:between(0, 1)
    end,
    heading = function(_, x, y)
      if x > 0 then return 1, 0 end
      return 8 - x, -y
    end,
    hasArrived = function(_, x) return x > 16 end,
  },
  streams = {
    count = 800,
    start = function(i)
      return (i < 400 and -1 or 1) * (30 + math.floor(i % 400 / 20) * 18), i % 20 * 18 - 171
    end,
    heading = function(i) return i < 400 and 1 or -1, 0 end,
    hasArrived = function(i, x) return (i < 400 and x or -x) > 200 end,
  },
  spawn = {
    count = 4000,
    start = function() return 0, 0 end,
    heading = function(_, x, y) return x, y end,
    hasArrived = function(_, x, y) return x * x + y * y > 100 ^ 2 end,
  },
}

function scene.new(options)
  local layout, random, members = LAYOUTS[options.layout], newRandom(1), {}
  local world = carom.newWorld { member = { member = "yield", wall = "slide" } }
  for _, box in ipairs(layout.walls or {}) do
    world:add(carom.newRectangle(box[1], box[2], box[3], box[4]), "wall")
  end
  for i = 1, layout.count do
    local x, y = layout.start(i - 1, random)
    members[i] = world:add(carom.newCircle(x, y, RADIUS), "member")
  end
  return { world = world, members = members, layout = layout, options = options }
end

function scene.carom(flow)
  local world, members, layout = flow.world, flow.members, flow.layout
  local function aim()
    for i = 1, layout.count do
      local dx, dy = layout.heading(i - 1, members[i]:getPosition())
      local share = SPEED / math.max(1, math.sqrt(dx * dx + dy * dy))
      members[i]:setVelocity(dx * share, dy * share)
    end
  end
  local function play(frames)
    for _ = 1, frames do
      aim()
      world:advance(1, "member")
    end
  end
  play(flow.options.skipped or 0)
  local start = world:getPositions("member")
  return {
    prepare = function() world:setPositions("member", start) end,
    frame = function() play(flow.options.frames) end,
    result = function()
      local arrived = 0
      for i, member in ipairs(members) do
        if layout.hasArrived(i - 1, member:getPosition()) then arrived = arrived + 1 end
      end
      return arrived
    end,
  }
end

return scene
