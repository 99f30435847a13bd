-- A world as bytes.
local kit = require "bench.entries"

local entriesOf, within, CAROM = kit.entriesOf, kit.within, kit.CAROM

local function entriesFor(options, unit, mostBytes)
  local entry = entriesOf("bytes", options)
  return entry {
    label = "serialize", contestant = "serialize", isRare = true,
    figures = { { label = "bytes a " .. unit, atMost = mostBytes } },
  }, entry { label = "deserialize", contestant = "deserialize", isRare = true },
    entry { label = "the constructors", contestant = "constructors", baseline = true }
end

return function(add)
  do
    local stored, loaded, built = entriesFor({ count = 10000 }, "circle", 80)
    local swarm =
      entriesOf("swarm", { count = 10000 })(CAROM, { label = "the swarm", baseline = true })
    add("main", "bytes", "the swarm as bytes, with velocities and data", "a call",
      { stored, loaded, built, swarm }, {
        within("serialize against a frame of the swarm", stored, swarm, 2),
        within("deserialize against the constructors", loaded, built, 1),
      })
  end

  local stored, loaded, built = entriesFor({ side = 4096 }, "tile", 1)
  add("main", "bytes-map", "a map of 4,096 x 4,096 as bytes, with six values at random", "a call",
    { stored, loaded, built }, {
      within("serialize against the constructors", stored, built, 1),
      within("deserialize against the constructors", loaded, built, 1),
    }).isSlow = true
end
