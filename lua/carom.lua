-- LuaJIT and Lua 5.1 do not look for ./carom/init.lua, so this file leads them there.
-- LÖVE and later Luas need only the folder.

---@type carom
local carom = require(... .. ".init")
return carom
