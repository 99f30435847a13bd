-- Several copies run at once under TSan, each on every kernel.
require "carom"
local hash = dofile "tests/determinism/hash.lua"
local golden = io.lines("tests/determinism/golden.txt")()

for _, kernel in ipairs(require("carom.core").kernels) do
  assert(hash(kernel) == golden, "the hash differs on " .. kernel)
end
