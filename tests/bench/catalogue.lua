-- Every scene of the benchmark: who plays in it, and the targets.
--
-- A scene has a name, a group, a line about it, the unit of its times, entries and targets.
-- An entry is one contestant of a module in scenes/. Those with one `options` table must agree.
--   peer       is not carom; it is measured with each of its `settings`, and the best one counts
--   host       runs in this program, and not on each runtime
--   untimed    only checks the results
--   baseline   is carom, but there only to be compared with
--   per        how many of the scene's units a frame holds
--   tolerance  how far its results may be from carom's, as a fraction
-- A target divides the time of one entry by that of another, which must come to atLeast or atMost:
-- a number, or one for each runtime that has a target.
local scenes = {}

local function merged(...)
  local result = {}
  for _, fields in ipairs { ... } do
    for key, value in pairs(fields) do result[key] = value end
  end
  return result
end

-- Returns a function that makes entries for a scene module and its options.
local function entriesOf(module, options, per)
  return function(...) return merged({ scene = module, options = options, per = per or 1 }, ...) end
end

local CAROM = { label = "carom", contestant = "carom" }
local PLAIN = { label = "plain Lua", contestant = "plain", peer = true }
local CHIPMUNK = { label = "Chipmunk", contestant = "chipmunk", peer = true, host = "lua5.4" }
local LOVE =
  { label = "love.physics", contestant = "love", peer = true, host = "love", tolerance = 0.01 }
local REFEREE =
  { label = "the referee", contestant = "referee", peer = true, host = "luajit", untimed = true }

local function tuned(...) return { settings = { ... } } end

-- Chipmunk's tree, and its hash with each of the cell sizes that come close to the best.
local function indexes(cells, extra)
  local settings = { merged({ name = "tree" }, extra) }
  for _, cell in ipairs(cells) do
    local hash = { name = "hash of " .. cell, cell = cell, buckets = 4 }
    settings[#settings + 1] = merged(hash, extra)
  end
  return { settings = settings }
end

local function faster(entry, peer, luajit, lua54)
  return {
    label = entry.label .. ", times as fast as " .. peer.label,
    divide = peer, by = entry, atLeast = { luajit = luajit, ["lua5.4"] = lua54 },
  }
end

local function within(label, entry, other, limit)
  return { label = label, divide = entry, by = other, atMost = limit }
end

local function add(group, name, about, unit, entries, targets)
  local scene =
    { group = group, name = name, about = about, unit = unit, entries = entries, targets = targets }
  scenes[#scenes + 1] = scene
  return scene
end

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
  local few = entriesOf("bulk", { count = 10000 }, 10000)(CAROM,
    { label = "carom with 10,000", baseline = true })
  local check = entry(CHIPMUNK, { untimed = true }, tuned { cell = 24, buckets = 2 })
  add("main", "bulk-1m", "1,000,000 circles, advance and collisions", "a circle",
    { million, few, check }, { within("against a circle among 10,000", million, few, 3) })
end

do
  local entry = entriesOf("shots", { shots = 20000, enemies = 500, side = 2000 })
  local carom = entry(CAROM)
  local plain = entry(PLAIN, tuned({ name = "cells of 8", cell = 8.0 },
    { name = "cells of 16", cell = 16.0 }))
  add("main", "shots", "20,000 shots swept against 500 enemies", "a frame", { carom, plain },
    { faster(carom, plain, 4, 15) })
end

-- Chipmunk's queries are its index and its exact tests. With tests written by hand for circles
-- alone it is faster still, which is shown too.
local BY_HAND = { label = "Chipmunk's index only" }

do
  local entry = entriesOf("rays", { count = 10000, probes = 1000 }, 1000)
  local carom, physics = entry(CAROM), entry(LOVE, tuned { meter = 1 })
  local chipmunk = entry(CHIPMUNK, indexes({ 12, 16 }))
  local byHand = entry(CHIPMUNK, BY_HAND, indexes({ 16, 24 }, { byHand = true }))
  add("main", "rays", "the first hit of a ray among 10,000 circles", "a ray",
    { carom, chipmunk, byHand, physics },
    { faster(carom, chipmunk, 2, 2), faster(carom, byHand), faster(carom, physics, 12) })
end

do
  local entry = entriesOf("area", { count = 10000, probes = 1000 }, 1000)
  local carom, chipmunk = entry(CAROM), entry(CHIPMUNK, indexes { 32, 48 })
  local byHand = entry(CHIPMUNK, BY_HAND, indexes({ 48, 64 }, { byHand = true }))
  add("main", "area", "queryCircle that finds 16 of 10,000 circles", "a query",
    { carom, chipmunk, byHand }, { faster(carom, chipmunk, 3, 3), faster(carom, byHand) })
end

local function walkers(name, about, contestant)
  local entry = entriesOf("walkers", { count = 1000 }, 1000)
  local carom = entry(CAROM, { contestant = contestant })
  local physics = entry(LOVE, tuned { meter = 15, iterations = 1 })
  add("main", name, "1,000 boxes move " .. about, "a box", { carom, physics },
    { faster(carom, physics, 5, 2.5) })
end

walkers("walkers", "among rectangles", "carom")
walkers("walkers-map", "in a tile map", "caromMap")

local function cliff(name, about, module, options, limit)
  local small = entriesOf(module, merged(options, { count = 10000 }))
  local large = entriesOf(module, merged(options, { count = 100000 }))
  local few = small(CAROM, { label = "10,000 shapes" })
  local many = large(CAROM, { label = "100,000 shapes" })
  local swarm =
    entriesOf("swarm", { count = 10000 })(CAROM, { label = "the swarm", baseline = true })
  add("cliffs", name, about, "a frame", { few, many, swarm, small(REFEREE), large(REFEREE) }, {
    within("against the swarm", few, swarm, limit or 4),
    within("with 10 times the shapes", many, few, 20),
  })
end

cliff("mixed", "one radius of 1e6, a tenth up to 30 times larger", "swarm", { layout = "mixed" })
cliff("apart", "two swarms 1e9 apart", "swarm", { layout = "apart" })
cliff("stray", "one stray at 1e14", "swarm", { layout = "stray" })
cliff("row", "all in one row", "swarm", { layout = "row" })
cliff("column", "all in one column", "swarm", { layout = "column" })
cliff("diagonal", "all in one diagonal", "swarm", { layout = "diagonal" })
cliff("tiny", "the swarm scaled by 1e-4", "swarm", { layout = "tiny" })
cliff("huge", "the swarm scaled by 1e6", "swarm", { layout = "huge" })
cliff("churn", "a tenth replaced from a pool every frame", "churn", {})
cliff("teleport", "every shape teleported every frame", "swarm", { teleport = true })
cliff("stepwise", "setPosition then queryShape, shape by shape", "stepwise", {}, 10)

local function walls(name, about, contestant)
  local small = entriesOf("walls", { movers = 100, walls = 1000 })
  local large = entriesOf("walls", { movers = 100, walls = 100000 })
  local few = small { label = "1,000 walls", contestant = contestant }
  local many = large { label = "100,000 walls", contestant = contestant }
  local entries = { many, few }
  if contestant == "carom" then entries[3], entries[4] = small(REFEREE), large(REFEREE) end
  add("cliffs", name, "100 movers among still walls, " .. about, "a frame", entries,
    { within("with 100 times the walls", many, few, 1.5) })
end

walls("walls", "setPosition and collisions", "carom")
walls("walls-move", "move", "caromMove")

do
  local entry = entriesOf("swarm", { count = 20 })
  local carom = entry(CAROM)
  local loop = entry(PLAIN, { label = "a double loop", contestant = "doubleLoop" })
  add("cliffs", "few", "a world of 20 shapes", "a frame", { carom, loop },
    { faster(carom, loop, nil, 1) })
end

-- A query that scanned all the geometry would take 100 times as long, or more.
local function large(geometry, size, label, smallSize, smallLabel)
  local big = entriesOf("large", { geometry = geometry, size = size, probes = 200 }, 200)
  local small = entriesOf("large", { geometry = geometry, size = smallSize, probes = 200 }, 200)
  local many = big(CAROM, { label = label, showSetup = true })
  local few = small(CAROM, { label = smallLabel })
  add("cliffs", geometry, "queryCircle against " .. label, "a query",
    { many, few, big(REFEREE), small(REFEREE) },
    { within("against " .. smallLabel, many, few, 10) })
end

large("segments", 10000, "10,000 long diagonals", 100, "100 diagonals")
large("polygon", 10000, "10,000 vertices", 100, "100 vertices")
large("map", 4096, "4,096 x 4,096 tiles", 64, "64 x 64 tiles")

add("memory", "memory", "resident memory, Lua's heap included", "bytes", {}, {}).sizes = {
  { label = "a circle in a world of a million", thing = "circle", atMost = 320 },
  { label = "a tile in a map of 4,096 x 4,096", thing = "tile", atMost = 8 },
}

for _, scene in ipairs(scenes) do scenes[scene.name] = scene end
return scenes
