-- play(random, layout, count, steps) makes a world of `count` shapes, then changes it at random and
-- checks it against brute force at each step.
local context = require "support.context"
local newScene = require "support.model.scene"

-- Each file of operations/ returns lists of function(scene), under any of these names:
--   changes   change one shape, and leave at least one in the world
--   bulk      change many
--   queries   check an answer; they also get an x and y, mostly near a shape
--   loops     check an answer about all pairs
--   others    change and check as they like, in a third of the steps; they get x and y too
local TOPICS = {
  "agreement",
  "art",
  "bulk",
  "bytes",
  "crowds",
  "loading",
  "membership",
  "movement",
  "pairs",
  "queries",
  "rollback",
  "rules",
  "shapes",
  "sight",
  "tilemaps",
}

local operations = { changes = {}, bulk = {}, queries = {}, loops = {}, others = {} }
for _, topic in ipairs(TOPICS) do
  for kind, list in pairs(require("support.model.operations." .. topic)) do
    for _, operation in ipairs(list) do table.insert(operations[kind], operation) end
  end
end

return function(random, layout, count, steps)
  local scene = newScene(random, layout, count)
  scene.operations = operations
  for step = 1, steps do
    context(function() return ("at step %d of a world of %d"):format(step, count) end, function()
      for _ = 1, random:pick { 0, 1, 1, 5, 30 } do random:pick(operations.changes)(scene) end
      if random:chance(0.15) then random:pick(operations.bulk)(scene) end
      if random:chance(0.33) then random:pick(operations.others)(scene, scene:spot()) end
      if random:chance(0.2) then
        random:pick(operations.loops)(scene)
      else
        random:pick(operations.queries)(scene, scene:spot())
      end
    end)
  end
  scene.model:checkCollisions()
end
