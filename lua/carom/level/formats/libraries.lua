-- Loads the libraries that parse levels: those that the build put in the folder, or the rock's.
local prefix = (...):gsub("level%.formats%.libraries$", "")

-- Penlight adds to `_G`, `table` and `package`, reads `io`, and warns. So it is given its own.
local ownPackage = { config = package.config, searchpath = true }
local ownGlobals = { package = ownPackage }
local ownTable = setmetatable({}, { __index = table })
local function ignore() end

local loaded = {}

---@param name string
---@return any
local function library(name)
  if loaded[name] == nil then
    local isBundled, open = pcall(require, prefix .. "libraries." .. name)
    loaded[name] = isBundled and open(library, ownGlobals, {}, ownPackage, ownTable, ignore)
      or require(name)
  end
  return loaded[name]
end

return library
