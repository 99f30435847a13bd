-- Finding the pairs that overlap.
local kit = require "bench.entries"

local entriesOf, tuned = kit.entriesOf, kit.tuned
local indexes, faster, within = kit.indexes, kit.faster, kit.within
local CAROM, PLAIN, CHIPMUNK, LOVE = kit.CAROM, kit.PLAIN, kit.CHIPMUNK, kit.LOVE

return function(add)
  do
    local entry = entriesOf("pair", { count = 1000 }, 1000 * 1000)
    local method, plain = entry(CAROM), entry(PLAIN)
    local held = entry { label = "carom in a local", contestant = "caromLocal" }
    add("main", "pair", "a:overlaps(b), 1,000 x 1,000 circles", "a test", { method, held, plain },
      { faster(method, plain, 1, 1.25), faster(held, plain, 1, 2) })
  end

  do
    local entry = entriesOf("swarm", { count = 10000 })
    local carom, plain = entry(CAROM), entry(PLAIN, tuned { cell = 12.0 })
    local chipmunk = entry(CHIPMUNK, indexes { 16, 20, 24 })
    local physics = entry(LOVE, tuned { meter = 40 })
    add("main", "swarm", "10,000 circles, setPosition and collisions", "a frame",
      { carom, plain, chipmunk, physics },
      { faster(carom, plain, 3.5, 3), faster(carom, chipmunk, 3.5), faster(carom, physics, 40) })
  end

  local function bulk(name, about, count, luajit, lua54)
    local entry = entriesOf("bulk", { count = count })
    local carom, chipmunk = entry(CAROM), entry(CHIPMUNK, indexes { 20, 28 })
    add("main", name, about .. " circles, advance and collisions", "a frame", { carom, chipmunk },
      { faster(carom, chipmunk, luajit, lua54) })
  end

  bulk("bulk-10k", "10,000", 10000)
  bulk("bulk", "100,000", 100000, 5, 3.5)

  do
    local entry = entriesOf("bulk", { count = 1000000 }, 1000000)
    local million = entry(CAROM)
    local two = entry(CAROM, { label = "carom on two threads", threads = 2 })
    local few = entriesOf("bulk", { count = 10000 }, 10000)(CAROM,
      { label = "carom with 10,000", baseline = true })
    local check = entry(CHIPMUNK, { untimed = true }, tuned { cell = 24, buckets = 2 })
    add("main", "bulk-1m", "1,000,000 circles, advance and collisions", "a circle",
      { million, two, few, check },
      { within("against a circle among 10,000", million, few, 3), faster(two, million, 1.4, 1.4) })
  end

  do
    local entry = entriesOf("shots", { shots = 20000, enemies = 500, side = 2000 })
    local carom = entry(CAROM)
    local plain = entry(PLAIN, tuned({ name = "cells of 8", cell = 8.0 },
      { name = "cells of 16", cell = 16.0 }))
    add("main", "shots", "20,000 shots swept against 500 enemies", "a frame", { carom, plain },
      { faster(carom, plain, 1.5, 4) })
  end

  do
    local entries, targets = {}, {}
    for _, churned in ipairs { false, true } do
      for _, verb in ipairs { "get", "set" } do
        local entry = entriesOf("positions", { count = 10000, churned = churned }, 10000)
        local label = verb .. "Position%s" .. (churned and ", out of order" or "")
        local all = entry { label = label:format("s"), contestant = verb .. "All" }
        local each =
          entry { label = label:format(""), contestant = verb .. "Each", baseline = true }
        entries[#entries + 1], entries[#entries + 2] = all, each
        targets[#targets + 1] = faster(all, each, 1, 1)
      end
    end
    add("main", "positions", "10,000 positions in one call, and in a loop", "a shape", entries,
      targets)
  end
end
