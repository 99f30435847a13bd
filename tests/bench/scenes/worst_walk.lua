-- Random play in caves (support/cave.lua). A frame plays every game from its start. Its results are
-- the work of the dearest call over that of the median one, and that median.
local cave = require "support.cave"
local frames = require "support.frames"
local newRandom = require "support.random"
local workOf = require("carom.core").movementWork

local SCALES = { 1.0, 1.0, 0.02 }

local scene = {}

function scene.new(options) return options end

function scene.carom(options)
  local works, out = {}, {}
  return {
    frame = function()
      local calls = 0
      for seed = 1, options.games do
        local random = newRandom(seed * seed * 7919 + seed)
        local game, ground = cave.new(random, frames.new { scale = random:pick(SCALES) }), nil
        for _ = 1, options.frames do
          local dt, before = cave.steer(random, game, ground), workOf(game.world)
          ground = game.world:walk(game.shape, dt, game.options, out)
          calls = calls + 1
          works[calls] = 1 + workOf(game.world) - before
        end
      end
    end,
    result = function()
      table.sort(works)
      local median = works[math.floor(#works / 2)]
      return works[#works] / median, median
    end,
  }
end

return scene
