-- Crowds that give way.
local kit = require "bench.entries"

local entriesOf, merged, tuned, within = kit.entriesOf, kit.merged, kit.tuned, kit.within

local RADIUS = 6
local WHOLE_CYCLE = { leastFrames = 9 } -- The seven rounds then cover the frames that are checked.

local function calm(longest, mean, deepest)
  return {
    figures = {
      { label = "longest jump", atMost = longest, greatest = true },
      { label = "mean jump", atMost = mean },
      { label = "deepest overlap", atMost = deepest, greatest = true },
    },
  }
end

-- Each solver ends elsewhere, so each of these has options of its own and agrees with no other.
local function throng(options, ...)
  return entriesOf("throng", merged({ count = 10000, speed = 2 }, options))(WHOLE_CYCLE, ...)
end

local function yielding(label, options)
  return throng(options, kit.CAROM, calm(2 * (options.speed or 2), 0.1, 2), { label = label })
end

local function baseline(label, options)
  return throng(options, kit.CAROM, { label = label, baseline = true })
end

local function separating(label, options)
  return throng(options, calm(RADIUS, nil, RADIUS), { label = label, contestant = "caromSeparate" })
end

local function theHorde()
  return entriesOf("horde", { count = 10000 })(WHOLE_CYCLE, kit.CAROM,
    { label = "the horde", baseline = true })
end

local function addThrong(add)
  local carom, horde = yielding("carom", {}), theHorde()
  add("main", "throng", "10,000 circles that yield press on one point", "a frame", {
    carom,
    separating("advance and separate", {}),
    throng({}, kit.LOVE, calm(), tuned { meter = 30 }),
    throng({}, kit.CHIPMUNK, calm(), tuned { name = "hash of 24", cell = 24, iterations = 10 }),
    horde,
  }, { within("against the horde", carom, horde, 0.75) })
end

local function addVariants(add, name, about, variants, other, limit)
  local entries, targets = {}, {}
  for i, variant in ipairs(variants) do
    entries[i] = yielding(variant.label, variant)
    targets[i] = within(variant.label .. " against " .. other.label, entries[i], other, limit)
  end
  entries[#entries + 1] = other
  return add("main", name, about, "a frame", entries, targets)
end

local function addLarge(add)
  local entry, few = entriesOf("throng", { count = 100000, speed = 2 }), baseline("the throng", {})
  local whole = entry(kit.CAROM, calm(4, 0.1, 2), { threads = 1 })
  local wholeOnTwo = entry(kit.CAROM, { label = "carom on two threads", threads = 2 })
  local call = entry { label = "advance alone", contestant = "caromAdvance", threads = 1 }
  local callOnTwo = merged(call, { label = "advance on two threads", threads = 2 })
  few.threads = 1
  add("main", "throng-100k", "100,000 circles that yield press on one point", "a frame",
    { whole, wholeOnTwo, call, callOnTwo, few }, {
      within("against the throng", whole, few, 12),
      kit.faster(wholeOnTwo, whole, 1.5, 1.5),
      kit.faster(callOnTwo, call, 1.5, 1.5),
    }).isSlow = true
end

local function addFlow(add, layout, about, least)
  local entry = entriesOf("flows", { layout = layout, frames = 600 }, 600)
  add("main", layout, about, "a frame",
    { entry(kit.CAROM, { figures = { { label = "through in 600 frames", atLeast = least } } }) },
    {})
    .isSlow = true
end

local function addSpawn(add)
  local packed = baseline("4,000 packed", { count = 4000 })
  local entries, targets = {}, {}
  for i, frame in ipairs { 1, 2, 4, 16, 64 } do
    local options = { layout = "spawn", skipped = frame - 1, frames = 1 }
    entries[i] = entriesOf("flows", options)(kit.CAROM, { label = "frame " .. frame })
    targets[i] = within(entries[i].label .. " against 4,000 packed", entries[i], packed, 4)
  end
  entries[#entries + 1] = packed
  add("cliffs", "spawn", "4,000 that yield fan out from one point", "a frame", entries, targets)
end

return function(add)
  addThrong(add)
  local paces = addVariants(add, "throng-paces", "the throng at other speeds, and at a wall", {
    { label = "at 1 a frame", speed = 1 },
    { label = "at 4 a frame", speed = 4 },
    { label = "3,000 at a wall", count = 3000, corridor = true },
  }, theHorde(), 0.75)
  table.insert(paces.entries, separating("separate at a wall", { count = 3000, corridor = true }))
  addVariants(add, "throng-mixed", "the throng among walls, and in other shapes", {
    { label = "among pillars", walls = "rectangles" },
    { label = "in a map", walls = "map" },
    { label = "radii of 3 to 24", figures = "mixed" },
    { label = "boxes", figures = "boxes" },
  }, baseline("the throng", {}), 2)
  addLarge(add)
  addFlow(add, "door", "1,000 that yield head through a gap of four abreast", 180)
  addFlow(add, "streams", "two streams of 400 that yield meet head on", 400)
  addSpawn(add)
end
