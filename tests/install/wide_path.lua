-- Run on Windows: the loader opens a DLL whose path no code page can spell, as LÖVE's save
-- directory can be. The argument is the folder that holds José-山田.

local disk = require("carom.loader.disk")
local loadWide = require("carom.loader.windows")

local path = arg[1] .. "/José-山田/core-windows-" .. jit.arch .. ".dll"
assert(not disk.load(path), "package.loadlib can read this path, so it tests nothing")
local carom = assert(loadWide(path, disk.load))().carom
assert(carom.circlesOverlap(0, 0, 1, 1, 0, 1))
print("loaded from a wide path")
