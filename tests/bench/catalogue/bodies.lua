-- Crates that are pushed and carried.
local kit = require "bench.entries"

local YARDS = 50

return function(add)
  local entry = kit.entriesOf("crates", { yards = YARDS }, 10 * YARDS)
  local rows = entry { label = "a pushed row", contestant = "rows" }
  local stacks = entry { label = "a stack on a lift", contestant = "stacks" }
  local walks = entry { label = "a walk each", contestant = "walks", baseline = true }
  add("main", "crates", "rows of 10 crates that are pushed, and stacks of 10 on lifts", "a crate",
    { rows, stacks, walks }, {
      kit.within("a row against walks", rows, walks, 3),
      kit.within("a stack against walks", stacks, walks, 3),
    })
end
