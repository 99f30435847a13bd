-- The FFI overlay. LuaJIT cannot compile a call to a classic C function, so while its compiler is
-- on, the calls that games make in loops are replaced by Lua functions that it can compile.
--
-- Each handles good arguments only. Anything else goes to the classic function by a tail call, so
-- there is one set of errors, and they blame the game's line.

---@param core table
---@param prefix string
return function(core, prefix)
  local kit = core.takeOverlayKit()
  if not kit then return end -- an earlier load has installed it

  local bridge = require(prefix .. ".overlay.bridge")(kit)
  for _, part in ipairs({ "fields", "shapes", "queries", "loops" }) do
    require(prefix .. ".overlay." .. part)(core.carom, bridge)
  end
end
