-- Whatever world the other operations have made must pass through bytes. fuzz/bytes.lua fuzzes the
-- bytes themselves.
local twinOf = require "support.twin"

return {
  function(run)
    -- Here a refusal is a failure too.
    local ok, message = pcall(twinOf, run.world)
    assert(ok, not ok and message:gsub("'", ""))
  end,
}
