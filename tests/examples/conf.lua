-- `love tests/examples NAME` runs scenes/NAME.lua. A game's scene gets that game's own window.
local folder = "lua/examples/" .. arg[2] .. "/"
package.path = folder .. "?.lua;" .. package.path
local HAS_NO_FOLDER = { outlines = true, transforms = true, tutorial = true }
if not HAS_NO_FOLDER[arg[2]] then dofile(folder .. "conf.lua") end
