-- Returns a function that runs the scenario on one kernel and gives its hash.
local core = require "carom.core"
local newDigest = dofile "tests/determinism/digest.lua"
local scenario = dofile "tests/determinism/scenario.lua"

return function(kernel)
  local digest = newDigest()
  core.useKernel(kernel)
  scenario(function(value) digest:add(value) end)
  core.useKernel(core.kernels[1])
  return digest:hex()
end
