-- Every function, method and writable field, from the topics in calls/. A test checks that none is
-- missing.
local TOPICS = {
  "art",
  "bytes",
  "crowds",
  "geometry",
  "loading",
  "movement",
  "pairs",
  "queries",
  "rollback",
  "rules",
  "shapes",
  "sight",
  "tilemaps",
  "world",
}

local calls = {}
for _, topic in ipairs(TOPICS) do
  for _, call in ipairs(require("support.safety.calls." .. topic)) do calls[#calls + 1] = call end
end
return calls
