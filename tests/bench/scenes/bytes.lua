-- Storing the swarm or a large map as bytes, and making it again.
local common = require "bench.common"
local newCrowd = require "bench.crowd"
local newRandom = require "support.random"

local KINDS = { [2] = "oneway", [300] = { 0, 16, 16, 0, 16, 16 }, water = false }
local DIFFERENT_ROWS = 61

local scene = {}

-- Tiles are drawn at random, which is the worst for their size.
function scene.new(options)
  if not options.side then return newCrowd(options) end
  local random, rows = newRandom(1), {}
  for i = 1, options.side do
    rows[i] = rows[i - DIFFERENT_ROWS] or {}
    for column = #rows[i] + 1, options.side do
      rows[i][column] = random:pick { 0, 1, 2, 300, 300 + 0x80000000, "water" }
    end
  end
  return { rows = rows, count = options.side * options.side, step = function() end }
end

local function build(source)
  local carom = require "carom"
  if source.rows then
    local world = carom.newWorld()
    world:add(carom.newTileMap(0, 0, 16, 16, #source.rows, source.rows, KINDS))
    return world
  end
  local world, shapes = common.worldOf(source)
  for i = 1, source.count do shapes[i]:setVelocity(1, i % 3) end
  return world
end

-- All must come to the same bytes. Each frame starts with no garbage.
local function contestant(source, frame)
  return {
    prepare = function() collectgarbage() end,
    frame = frame,
    result = function(made)
      return #(type(made) == "string" and made or made:serialize()) / source.count
    end,
  }
end

function scene.serialize(source)
  local world = build(source)
  return contestant(source, function() return (world:serialize()) end)
end

function scene.deserialize(source)
  local bytes, values = build(source):serialize()
  return contestant(source, function() return (require("carom").deserialize(bytes, values)) end)
end

function scene.constructors(source)
  return contestant(source, function() return build(source) end)
end

return scene
