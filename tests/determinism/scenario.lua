-- Uses every feature and passes every result to `emit`, in order, as numbers, strings and booleans.
-- Inputs come from + - * / alone, which give the same bits everywhere.
local newStage = dofile "tests/determinism/stage.lua"

-- They draw on one stream of random numbers, so a new one goes last.
local TOPICS = {
  "transforms",
  "geometry",
  "queries",
  "swarm",
  "movement",
  "art",
  "crowds",
  "rollback",
  "loading",
  "layers",
  "characters",
  "rules",
  "bodies",
  "sight",
  "bytes",
}

return function(emit)
  local stage = newStage(emit)
  for _, topic in ipairs(TOPICS) do
    dofile("tests/determinism/topics/" .. topic .. ".lua")(stage)
  end
end
