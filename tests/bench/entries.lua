-- What the topics in catalogue/ build their scenes from.
--
-- A scene has a name, a group, a line about it, the unit of its times, entries and targets. One
-- that `isSlow` spends its time in C, and is not played again with LuaJIT's compiler off.
-- An entry is one contestant of a module in scenes/. Those with one `options` table must agree.
--   peer       is not carom; it is measured with each of its `settings`, and the best one counts
--   host       runs in this program, and not on each runtime
--   untimed    only checks the results
--   baseline   is carom, but there only to be compared with
--   threads    how many carom may use, in place of 1; such an entry is timed by the wall clock
--   per        how many of the scene's units a frame holds
--   leastFrames  in a round, where the frames differ and all must have their turn
--   mostRounds   for one that takes seconds; the entries that it is compared with need the same
--   isRare     is no work of a game's frame, so its garbage and aborted traces do not count
--   figures    what its results mean, if they are worth showing: a label for each, whether to
--              show the `greatest` of the frames rather than the mean, and perhaps atMost
--   tolerance  how far its results may be from carom's, as a fraction
-- A target divides the time of one entry by that of another, which must come to atLeast or atMost:
-- a number, or one for each runtime that has a target.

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

return {
  merged = merged, entriesOf = entriesOf, tuned = tuned, indexes = indexes,
  faster = faster, within = within,
  CAROM = CAROM, PLAIN = PLAIN, CHIPMUNK = CHIPMUNK, LOVE = LOVE, REFEREE = REFEREE,
}
