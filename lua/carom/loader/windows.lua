-- LÖVE's paths are UTF-8, but on Windows package.loadlib reads them in the local code page, which
-- fails for a player named José. So the library is loaded by its wide path first; Windows then
-- knows it by its bare file name.

local ffi = require("ffi")

-- Declared under names of our own, since ffi.cdef is shared with the game.
ffi.cdef([[
int carom_widen(unsigned page, unsigned long flags, const char *text, int size, wchar_t *wide,
                int capacity) __asm__("MultiByteToWideChar");
void *carom_load_library(const wchar_t *path) __asm__("LoadLibraryW");
]])

local UTF8 = 65001

---@param path string
---@param loadLibrary fun(path: string): function?, string?
---@return function? open
---@return string? reason
return function(path, loadLibrary)
  local wide = ffi.new("wchar_t[?]", #path + 1)
  ffi.C.carom_widen(UTF8, 0, (path:gsub("/", "\\")), -1, wide, #path + 1)
  local loaded = ffi.C.carom_load_library(wide) ~= nil
  return loadLibrary(loaded and path:match("[^/]+$") or path)
end
