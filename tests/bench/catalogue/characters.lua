-- The worst calls that a character makes.
local kit = require "bench.entries"

return function(add)
  local worst = kit.entriesOf("worst_walk", { games = 200, frames = 250 }, 200 * 250)(kit.CAROM, {
    isRare = true, mostRounds = 1,
    figures = {
      { label = "work of the dearest call over the median", greatest = true, atMost = 200 },
      { label = "work of the median call" },
    },
  })
  add("cliffs", "worst-walk", "random play by every kind of character, in maps and among outlines",
    "a call", { worst }, {}).isSlow = true

  local entry = kit.entriesOf("flip", {})
  local flipped = entry { label = "a flip into the wall", contestant = "flipped" }
  local beside = entry { label = "a walk beside it", contestant = "beside", baseline = true }
  add("cliffs", "flip", "a traced sprite of 300 vertices at a traced wall", "a call",
    { flipped, beside }, { kit.within("against the walk", flipped, beside, 20) }).isSlow = true
end
