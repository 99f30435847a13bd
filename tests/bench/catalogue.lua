-- Every scene of the benchmark, in order and by name, from the topics in catalogue/. entries.lua
-- says what a scene holds.
local TOPICS = {
  "pairs",
  "queries",
  "sight",
  "movement",
  "bodies",
  "characters",
  "rules",
  "filters",
  "crowds",
  "throngs",
  "rollback",
  "bytes",
  "loading",
  "cliffs",
  "twins",
  "reaches",
  "art",
  "large",
  "memory",
}

local scenes = {}

local function add(group, name, about, unit, entries, targets)
  local scene =
    { group = group, name = name, about = about, unit = unit, entries = entries, targets = targets }
  scenes[#scenes + 1], scenes[name] = scene, scene
  return scene
end

for _, topic in ipairs(TOPICS) do require("bench.catalogue." .. topic)(add) end
return scenes
