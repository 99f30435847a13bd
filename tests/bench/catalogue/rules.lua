-- What rules and attached shapes cost.
local kit = require "bench.entries"

return function(add)
  local entry = kit.entriesOf("ruled", { count = 1000 }, 1000)
  local rule = entry { label = "by a rule", contestant = "byRule" }
  local attached = entry { label = "with two attached shapes", contestant = "attached" }
  local given = entry { label = "by a table", contestant = "byTable", baseline = true }
  add("main", "walkers-rules", "the walkers by a rule, and with shapes attached", "a box",
    { rule, attached, given }, {
      kit.within("a rule against a table", rule, given, 1),
      kit.within("attached shapes against none", attached, rule, 2),
    })
end
