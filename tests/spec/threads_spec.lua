local carom = require "carom"

describe("setThreads", function()
  local before
  before_each(function() before = carom.getThreads() end)
  after_each(function() carom.setThreads(before) end)

  it("keeps a count, up to 64", function()
    for given, kept in pairs { [1] = 1, [3] = 3, [64] = 64, [1e15] = 64 } do
      carom.setThreads(given)
      assert.equal(kept, carom.getThreads())
    end
  end)

  it("refuses any other number, and changes nothing", function()
    for _, count in ipairs { 0, -1, 1.5 } do
      assert.error_matches(function() carom.setThreads(count) end, "must be a whole number from 1")
      assert.equal(before, carom.getThreads())
    end
  end)
end)
