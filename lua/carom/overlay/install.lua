-- The FFI overlay. LuaJIT cannot compile a call to a classic C function, so while its compiler is
-- on, the calls that games make in loops are replaced by Lua functions that it can compile.
--
-- Each handles good arguments only. Anything else goes to the classic function by a tail call, so
-- there is one set of errors, and they blame the game's line.
--
-- Interpreted, they are several times slower than the classic ones. Nothing announces a jit.off(),
-- so the binary has us look whenever it makes a shape or a world.

local jit = package.loaded.jit

---@class carom.Swap
---@field holder table
---@field name any
---@field classic function
---@field overlaid function

---@param holders table[]
---@return table<table, table> copies by holder
local function copiesOf(holders)
  local copies = {}
  for _, holder in ipairs(holders) do
    copies[holder] = {}
    for name, value in pairs(holder) do copies[holder][name] = value end
  end
  return copies
end

---What has been replaced since the copies were made.
---@param copies table<table, table>
---@return carom.Swap[]
local function swapsSince(copies)
  local swaps = {}
  for holder, copy in pairs(copies) do
    for name, classic in pairs(copy) do
      local swap = { holder = holder, name = name, classic = classic, overlaid = holder[name] }
      if swap.overlaid ~= classic then swaps[#swaps + 1] = swap end
    end
  end
  return swaps
end

---@param core table
---@param prefix string
return function(core, prefix)
  local compilerIsOn, isOverlaid, swaps = jit.status, true, {}

  local function followCompiler()
    if compilerIsOn() == isOverlaid then return end
    isOverlaid = not isOverlaid
    for _, swap in ipairs(swaps) do
      -- A function that the game has put there stays.
      local current = swap.holder[swap.name]
      if current == swap.classic or current == swap.overlaid then
        swap.holder[swap.name] = isOverlaid and swap.overlaid or swap.classic
      end
    end
  end
  jit.off(followCompiler) -- jit.status cannot be compiled, so a trace would only cost

  local kit = core.takeOverlayKit(followCompiler)
  if not kit then return end -- an earlier load has installed it

  local carom, bridge = core.carom, require(prefix .. ".overlay.bridge")(kit)
  bridge.filters = require(prefix .. ".overlay.filters")(bridge)
  local classic =
    copiesOf { carom, carom.Shape, carom.World, kit.shapeMetatable, kit.worldMetatable, kit.asker }
  require(prefix .. ".overlay.calls")(carom, bridge, prefix)
  require(prefix .. ".overlay.shortcuts")(carom, bridge, classic)
  for _, part in ipairs { "fields", "loops", "positions", "asker" } do
    require(prefix .. ".overlay." .. part)(carom, bridge)
  end
  swaps = swapsSince(classic)
end
