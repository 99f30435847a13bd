-- rounds(count, body) calls body(random, round) for each round of a property test. Each round has
-- its own seed, which a failure names. CAROM_ROUNDS=100 runs a hundred times as many.
local context = require "support.context"
local newRandom = require "support.random"

local MULTIPLE = tonumber(os.getenv("CAROM_ROUNDS") or 1)

return function(count, body)
  for round = 1, math.ceil(count * MULTIPLE) do
    -- Seeds in even steps would give first numbers in even steps.
    local seed = round * round % 2147483647 * 7919 + round
    context(function() return ("in round %d (seed %.0f)"):format(round, seed) end,
      function() body(newRandom(seed), round) end)
  end
end
