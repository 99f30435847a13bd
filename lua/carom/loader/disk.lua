-- Loads the binary from an ordinary file.

local disk = {}

---@param path string
---@return boolean
function disk.exists(path)
  local file = io.open(path, "rb")
  if file then
    file:close()
  end
  return file ~= nil
end

---`require` would derive the entry point's name from the folder's, and so fail in a subfolder.
---@param path string
---@return function? open
---@return string? reason
function disk.load(path)
  local native = path:gsub("/", package.config:sub(1, 1))
  return package.loadlib(native, "luaopen_carom_core")
end

return disk
