-- Aiming and seeing.
local kit = require "bench.entries"

local entriesOf, within, faster = kit.entriesOf, kit.within, kit.faster

return function(add)
  do
    local entry = entriesOf("aiming", { count = 2000, probes = 1000 }, 1000)
    local except = entry { label = "except", contestant = "except" }
    local where = entry { label = "where", contestant = "where" }
    local name = entry { label = "by name", contestant = "byName", baseline = true }
    local allowance =
      entry { label = "by name 3 times, and the call", contestant = "allowance", baseline = true }
    add("main", "nearest-fields", "nearest of one layer, among 2,000 nearer of another", "a query",
      { except, where, name, allowance }, {
        within("except, against by name", except, name, 3),
        within("where, against its allowance", where, allowance, 1),
      })
  end

  do
    local entry = entriesOf("aiming", { count = 5000 }, 5000)
    local nearest = entry { label = "queryNearest", contestant = "sevenNearest" }
    local circle = entry { label = "queryCircle", contestant = "sevenInCircle", baseline = true }
    add("main", "seven-nearest", "the 7 nearest to each of 5,000 circles", "a query",
      { nearest, circle }, { within("against a queryCircle of as many", nearest, circle, 3) })
  end

  do
    local options = { count = 10000, probes = 1000 }
    local swing = entriesOf("aiming", options, 1000) { label = "sweepAll", contestant = "swing" }
    local running = entriesOf("aiming", kit.merged(options, { speed = 3 }), 1000) {
      label = "sweepAll, on the run", contestant = "swing",
    }
    local circle = entriesOf("aiming", kit.merged(options), 1000) {
      label = "queryCircle", contestant = "reachOfSwing", baseline = true,
    }
    add("main", "swing", "a blade through a quarter turn, among 10,000 circles", "a query",
      { swing, running, circle }, {
        within("against a queryCircle of its reach", swing, circle, 4),
        within("on the run, against the same", running, circle),
      })
  end

  for _, walls in ipairs { "map", "rectangles" } do
    local entry = entriesOf("lights", { walls = walls, repeats = 1 }, 100)
    local carom = entry { label = "visibility", contestant = "carom" }
    local rays = entry { label = "rays at each corner", contestant = "rays", baseline = true }
    local large = entriesOf("lights", { walls = walls, repeats = 10 }, 100) {
      label = "in 100 times the level", contestant = "carom",
    }
    add("main", "lights-" .. walls, "a light of radius 300 with 100 edges in reach", "a light",
      { carom, large, rays },
      { faster(carom, rays, 4, 4), within("in 100 times the level", large, carom, 1.25) })
  end
end
