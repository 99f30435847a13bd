-- tests/validator shows that it notices damage.
local core = require "carom.core"
require "support.validation"

describe("the validator", function()
  it("is in the test builds, and in no other", function()
    assert.equal(os.getenv("CAROM_VALIDATE") ~= nil, core.validate ~= nil)
  end)
end)
