-- Moves that go far, or start deep in a solid.
local kit = require "bench.entries"

local entriesOf, within = kit.entriesOf, kit.within

return function(add)
  for _, response in ipairs { "touch", "bounce" } do
    local entry = entriesOf("flight", { response = response, probes = 100 }, 100)
    local move = entry { label = "check", contestant = "check" }
    local sweeps = entry { label = "a sweep for each leg", contestant = "sweeps", baseline = true }
    add("cliffs", "long-" .. response, "a move 10,000 long among 62,500 walls", "a move",
      { move, sweeps }, { within("against the sweeps", move, sweeps, 10) })
  end

  for _, call in ipairs { "pushOut", "move" } do
    local entries, targets = {}, {}
    for _, radius in ipairs { 32, 64 } do
      local function sunk(label, depth, extra, isJagged)
        local entry = entriesOf("sunk",
          { radius = radius, depth = depth, probes = 20, isJagged = isJagged }, 20)
        entries[#entries + 1] =
          entry({ label = ("radius %d, %s"):format(radius, label), contestant = call }, extra)
        return entries[#entries]
      end
      local deep, resting = sunk("deep", 10), sunk("resting", -radius, { baseline = true })
      targets[#targets + 1] = within(deep.label .. " against resting", deep, resting, 50)
      local jagged = sunk("jagged", 10, nil, true)
      targets[#targets + 1] = within(jagged.label .. " against flat", jagged, deep, 4)
    end
    add("cliffs", "sunk-" .. call, "a circle with its centre 10 deep in tiles of 1 x 1", "a call",
      entries, targets)
  end
end
