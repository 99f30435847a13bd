-- Walks a mover through a random level and hands each move to a judge. The specs and the soak
-- both run on this.
local newStage = require "support.walk.stage"
local newTrial = require "support.walk.trial"

local walk = {
  promises = require "support.walk.promises",
  repro = require "support.walk.repro",
  MOVER_KINDS = require("support.walk.pieces").MOVER_KINDS,
}

local SCENES = {
  room = require "support.walk.room",
  floor = require "support.walk.floor",
  shaft = require "support.walk.shaft",
}

-- Where a level lies: on the origin, across it, off the binary grid, and far away.
local SHIFTS = { 0, 0, -5, 100.1, 2 ^ 20 }

-- options: scene ("room", "floor" or "shaft"), tileSize, kind (of mover) and moves.
-- judge(trial) returns false to end the walk, as a breach spoils the moves after it.
function walk.run(random, options, judge)
  local scene, size = SCENES[options.scene], options.tileSize + 0.0
  local stage = newStage(scene.level(random, size, random:pick(SHIFTS) * size, options.kind))
  local nextStep, trial, last = scene.walker(random, stage), newTrial(stage), nil
  for _ = 1, options.moves do
    last = trial:run(nextStep(last))
    if judge(trial) == false then return end
  end
end

return walk
