-- carom: 2D collision for Lua and LÖVE. This file joins the binary and the Lua parts.

local VERSION = "0.3.0"

-- The name the folder was required by: "carom", "lib.carom", ...
local prefix = (...):gsub("[./]init$", "")

local core = require(prefix .. ".loader.find")(prefix, VERSION)

-- Interpreted, the overlay is slower than the classic binding. So it needs a compiler that is on,
-- and can compile debug.getmetatable: LuaJIT 2.1, which is the first to have table.new.
local jit, debug = package.loaded.jit, rawget(_G, "debug")
if jit and jit.status() and debug and debug.getmetatable
  and pcall(require, "ffi") and pcall(require, "table.new") then
  require(prefix .. ".overlay.install")(core, prefix)
end

---@type carom
local carom = core.carom
carom.draw = require(prefix .. ".draw")(core, prefix)
carom.toSVG = require(prefix .. ".svg")(core, prefix)

-- These are loaded by their first call. None is a tail call, so that errors find the caller.
function carom.loadTiled(world, map, options)
  local shapes = require(prefix .. ".level.load").tiled(core, world, map, options)
  return shapes, #shapes
end

function carom.loadLDtk(world, project, options)
  local shapes = require(prefix .. ".level.load").ldtk(core, world, project, options)
  return shapes, #shapes
end

function carom.newSpriteShape(x, y, image, options)
  return (require(prefix .. ".sprite.shape")(core, x, y, image, options))
end

return carom
