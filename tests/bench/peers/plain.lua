-- Loads grids.lua at its fastest. Lua 5.4 divides and rounds down in one operator, far sooner than
-- it calls math.floor, but LuaJIT cannot parse that operator, so it is put in here.
local path = assert(package.searchpath("bench.peers.grids", package.path))
local file = assert(io.open(path))
local source = file:read("*a")
file:close()
if not jit then source = source:gsub("floor%((%w+) / cell%)", "(%1 // cell | 0)") end
return assert(load(source, "@" .. path))()
