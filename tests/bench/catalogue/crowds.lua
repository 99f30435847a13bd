-- Crowds that are kept apart, and whole layers that are moved by advance.
local kit = require "bench.entries"

local entriesOf, tuned, within = kit.entriesOf, kit.tuned, kit.within

local function depths(mean, deepest)
  return {
    figures = {
      { label = "mean overlap", atMost = mean },
      { label = "deepest overlap", atMost = deepest, greatest = true },
    },
  }
end

local WHOLE_CYCLE = { leastFrames = 9 } -- The seven rounds then cover the 60 frames.

-- Each solver ends elsewhere, so each of these has options of its own and agrees with no other.
local function horde(options, ...) return entriesOf("horde", options)(WHOLE_CYCLE, ...) end

local function addHorde(add, name, count, about, hasPeers)
  local entry = entriesOf("horde", { count = count })
  local separate = entry(WHOLE_CYCLE, { label = "separate", contestant = "caromSeparate" })
  local loop = entry(WHOLE_CYCLE,
    { label = "one collisions loop", contestant = "caromLoop", baseline = true })
  local entries = { horde({ count = count }, kit.CAROM, hasPeers and depths(0.3, 4) or depths()) }
  if hasPeers then
    entries[2] = horde({ count = count }, kit.LOVE, depths(), tuned { meter = 30 })
    -- Its two hashes order the contacts differently, so even they end elsewhere.
    entries[3] = horde({ count = count }, kit.CHIPMUNK, depths(), { tolerance = math.huge },
      tuned({ name = "hash of 12", cell = 12, iterations = 10 },
        { name = "hash of 24", cell = 24, iterations = 10 }))
  end
  entries[#entries + 1] = separate
  entries[#entries + 1] = loop
  add("main", name, about .. " circles press toward one point", "a frame", entries,
    { within("separate against the loop", separate, loop, 6) }).isSlow = count > 10000
end

local function addVariants(add, name, about, variants)
  local plain = horde({ count = 10000 }, kit.CAROM, { label = "the horde", baseline = true })
  local entries, targets = {}, {}
  for i, variant in ipairs(variants) do
    entries[i] = horde(kit.merged({ count = 10000 }, variant), kit.CAROM, depths(),
      { label = variant.label })
    targets[i] = within(variant.label .. " against the horde", entries[i], plain, 2)
  end
  entries[#entries + 1] = plain
  add("main", name, about, "a frame", entries, targets)
end

local function addTurned(add)
  local turned = horde({ count = 2000, figures = "turned" }, kit.CAROM, depths(),
    { label = "turned boxes" })
  local upright = horde({ count = 2000, figures = "boxes" }, kit.CAROM,
    { label = "upright boxes", baseline = true })
  add("cliffs", "horde-turned", "a horde of 2,000 boxes at all angles", "a frame",
    { turned, upright }, { within("against upright ones", turned, upright, 4) })
end

local function addWalkers(add)
  local entry = entriesOf("walkers", { count = 1000 }, 1000)
  local advance = entry { label = "advance", contestant = "caromAdvance" }
  local loop = entry { label = "a loop of move", contestant = "carom", baseline = true }
  add("main", "walkers-advance", "the walkers, moved by one advance", "a box", { advance, loop },
    { kit.faster(advance, loop, 1, 2) })
end

return function(add)
  addHorde(add, "horde", 10000, "10,000", true)
  addHorde(add, "horde-50k", 50000, "50,000")
  addHorde(add, "horde-100k", 100000, "100,000")
  addVariants(add, "horde-walls", "the horde among walls", {
    { label = "in a map", walls = "map" },
    { label = "among rectangles", walls = "rectangles" },
    { label = "along a fence", fence = true },
  })
  addVariants(add, "horde-mixed", "the horde in other shapes", {
    { label = "radii of 3 to 24", figures = "mixed" },
    { label = "boxes", figures = "boxes" },
    { label = "capsules", figures = "capsules" },
  })
  addTurned(add)
  addWalkers(add)
end
