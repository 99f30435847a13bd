-- carom: 2D collision for Lua and LÖVE. This file joins the binary and the Lua parts.

local VERSION = "0.1.0"

-- The name the folder was required by: "carom", "lib.carom", ...
local prefix = (...):gsub("[./]init$", "")

local core = require(prefix .. ".loader.find")(prefix, VERSION)

if jit and jit.status() then
  require(prefix .. ".overlay.install")(core, prefix)
end

---@type carom
local carom = core.carom
carom.draw = require(prefix .. ".draw")(core, prefix)
carom.toSVG = require(prefix .. ".svg")(core, prefix)
return carom
