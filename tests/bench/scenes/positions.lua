-- Reading and setting the positions of a layer, in one call and shape by shape. With `churned`,
-- half of the shapes have left and come back, so that the layer no longer holds them in add order.
local common = require "bench.common"
local newCrowd = require "bench.crowd"
local newRandom = require "support.random"

local scene = {}

function scene.new(options)
  local crowd = newCrowd(options)
  crowd.churned = options.churned
  return crowd
end

-- Returns the world, its shapes in add order, and their positions as one list.
local function prepare(crowd)
  local world, random = require("carom").newWorld(), newRandom(3)
  local shapes = common.addCircles(world, crowd, "unit")
  for _ = 1, crowd.churned and crowd.count / 2 or 0 do
    local shape = random:pick(shapes)
    world:remove(shape)
    world:add(shape, "unit")
  end
  return world, world:getShapes("unit"), common.filled(2 * crowd.count, 0.5)
end

local function checksum(positions)
  local sum = 0
  for i, number in ipairs(positions) do sum = sum + number * (i % 7) end
  return #positions, sum
end

local function getter(frame, positions)
  return { frame = frame, result = function() return checksum(positions) end }
end

local function setter(frame, crowd, world, positions)
  return {
    prepare = function()
      for i = 1, crowd.count do positions[2 * i - 1], positions[2 * i] = crowd.x[i], crowd.y[i] end
    end,
    frame = frame,
    result = function() return checksum((world:getPositions("unit"))) end,
  }
end

function scene.getAll(crowd)
  local world, _, positions = prepare(crowd)
  return getter(function() world:getPositions("unit", positions) end, positions)
end

function scene.getEach(crowd)
  local _, shapes, positions = prepare(crowd)
  return getter(function()
    local list, out = shapes, positions
    for i = 1, #list do out[2 * i - 1], out[2 * i] = list[i]:getPosition() end
  end, positions)
end

function scene.setAll(crowd)
  local world, _, positions = prepare(crowd)
  return setter(function() world:setPositions("unit", positions) end, crowd, world, positions)
end

function scene.setEach(crowd)
  local world, shapes, positions = prepare(crowd)
  return setter(function()
    local list, given = shapes, positions
    for i = 1, #list do list[i]:setPosition(given[2 * i - 1], given[2 * i]) end
  end, crowd, world, positions)
end

return scene
