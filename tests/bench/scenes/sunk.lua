-- A circle whose centre is `options.depth` below the surface of a ground of tiles of 1 x 1. If
-- `options.isJagged`, each column ends up to 4 lower. A frame's result is the sum of the heights at
-- which it ends.
local carom = require "carom"
local common = require "bench.common"
local newRandom = require "support.random"

local SIDE, SURFACE = 512, 256

local scene = {}

function scene.new(options)
  local world, tiles = carom.newWorld(), common.filled(SIDE * SIDE, 1)
  for i = 1, SURFACE * SIDE do tiles[i] = 0 end
  local random = newRandom(1)
  for column = 1, options.isJagged and SIDE or 0 do
    for row = SURFACE, SURFACE + random:integer(0, 4) - 1 do tiles[row * SIDE + column] = 0 end
  end
  world:add(carom.newTileMap(0, 0, 1, 1, SIDE, tiles), "ground")
  local ball = world:add(carom.newCircle(0, 0, options.radius), "ball")
  return { world = world, ball = ball, count = options.probes, y = SURFACE + options.depth }
end

local function freeing(free)
  return function(level)
    local out = {}
    return {
      frame = function()
        local sum = 0
        for i = 1, level.count do
          level.ball:setPosition(200 + 1.37 * i, level.y)
          local _, y = free(level.world, level.ball, out)
          sum = sum + y
        end
        return sum
      end,
    }
  end
end

scene.pushOut = freeing(function(world, ball) return world:pushOut(ball, "ground") end)
scene.move = freeing(function(world, ball, out)
  return world:move(ball, ball.x + 1, ball.y + 1, "ground", out)
end)

return scene
