require "carom"
local core = require "carom.core"
local hash = dofile "tests/determinism/hash.lua"
local newDigest = dofile "tests/determinism/digest.lua"

describe("the determinism scenario", function()
  local golden = io.lines("tests/determinism/golden.txt")()

  for _, kernel in ipairs(core.kernels) do
    it("gives the recorded hash on the " .. kernel .. " kernel", function()
      assert.equal(golden, hash(kernel))
    end)
  end

  it("is hashed so that the last bit, the sign of zero and the order all count", function()
    local seen = {}
    for _, values in ipairs {
      { 1 }, { 1 + 2 ^ -52 }, { -1 }, { 2 }, { 0 }, { -1 / math.huge }, { 2 ^ -1074 },
      { 2 ^ -1073 }, { 1, 2 }, { 2, 1 }, { "1" }, { true }, { false },
    } do
      local digest = newDigest()
      for _, value in ipairs(values) do digest:add(value) end
      assert.is_nil(seen[digest:hex()])
      seen[digest:hex()] = true
    end
  end)
end)
