-- Returns the function that takes one input as a world's own bytes, and seals it so that it gets
-- past the checksum. It must be called invalid, or give a sound world that can be stored again.
local carom = require "carom"
local brute = require "support.safety.brute"
local stored = require "support.stored"
local twinOf = require "support.twin"

-- The validator and the checks take far longer than the reader.
local CHECKED_ONE_IN = 8

return function(input)
  local bytes = stored.seal(input)
  local ok, result = pcall(carom.deserialize, bytes)
  if not ok then return assert(result:find("they are invalid: ", 1, true), result) end
  assert(carom.deserialize(result:serialize()):hash() == result:hash(), "it hashes otherwise")
  if bytes:byte(-1) % CHECKED_ONE_IN == 0 then brute.checkSound((twinOf(result))) end
end
