-- An object older than the library calls carom from its finalizer, as the state closes.
local use = dofile "tests/hosts/support/use.lua"
local carom, world, ball

local function onClose()
  assert(world:count() == 0 and ball:overlaps(carom.newCircle(1, 0, 1)))
  use(carom)
end

local elder = newproxy and newproxy(true) or setmetatable({}, { __gc = onClose })
getmetatable(elder).__gc = onClose
package.loaded.elder = elder

carom = require "carom"
world = carom.newWorld()
ball = world:add(carom.newCircle(0, 0, 1))

-- If Lua 5.1 closes in mid-cycle, a finalizer that sets its collector going frees live userdata.
if _VERSION == "Lua 5.1" and not package.loaded.jit then collectgarbage() end
