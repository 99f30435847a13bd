-- Finds the binary, opens it, and checks that it belongs with these Lua files.

-- The one name the binary answers to, wherever the folder is.
local CORE = "carom.core"
local ON_WINDOWS = package.config:sub(1, 1) == "\\"

-- A host may lack any of these, and may raise an error when a missing global is read.
local jit, debug, love = package.loaded.jit, rawget(_G, "debug"), rawget(_G, "love")
local gameFiles = love and love.filesystem

---Where a desktop's binary does not load, though LuaJIT calls Android Linux and iOS OSX.
---@return string? name
local function phoneOrWeb()
  local name = love and (love.system and love.system.getOS() or love._os)
  return (name == "Android" or name == "iOS" or name == "Web") and name or nil
end

---The binary's possible names: that of `make dist` for this platform, then that of `make`.
---@return string[]
local function binaryNames()
  local extension = ON_WINDOWS and ".dll" or ".so"
  if phoneOrWeb() then
    return {}
  elseif not jit then
    return { "core" .. extension }
  end
  return { ("core-%s-%s"):format(jit.os:lower(), jit.arch) .. extension, "core" .. extension }
end

---@param path string
---@return string? folder
local function folderOfThisFile(path)
  return path:match("^(.*)[/\\]loader[/\\]find%.lua$")
end

---Where the carom folder may be. Without `debug`, or as stripped bytecode, this file does not know
---its path, and then it is one of those that `require` tries.
---@param prefix string
---@return string[]
local function possibleFolders(prefix)
  local source = debug and debug.getinfo and debug.getinfo(1, "S").source:match("^@(.*)")
  local folders = { source and folderOfThisFile(source) }
  if #folders == 0 then
    local templates = (gameFiles and gameFiles.getRequirePath() or "?.lua") .. ";" .. package.path
    local thisFile = prefix:gsub("%.", "/") .. "/loader/find"
    for template in templates:gmatch("[^;]+") do
      folders[#folders + 1] = folderOfThisFile((template:gsub("%?", { ["?"] = thisFile })))
    end
  end
  return folders
end

---Each path that the binary may have, and the module that can load it from there.
---@param prefix string
---@return string[] paths
---@return table files
local function possiblePaths(prefix)
  local folders, files = possibleFolders(prefix), ".loader.disk"
  for _, folder in ipairs(folders) do
    if gameFiles and gameFiles.getInfo(folder .. "/loader/find.lua") then
      folders, files = { folder }, ".loader.game"
      break
    end
  end
  local paths = {}
  for _, folder in ipairs(folders) do
    for _, name in ipairs(binaryNames()) do
      paths[#paths + 1] = folder .. "/" .. name
    end
  end
  return paths, require(prefix .. files)
end

---Whether the program has the single file in it. Its entry point is a C function, which cannot be
---dumped. A Lua function under that name is a bundler's or a game's, and leads back here.
---@return boolean
local function isLinkedIn()
  local open = package.preload.carom
  return open ~= nil and string.dump ~= nil and not pcall(string.dump, open)
end

---@param problem string
local function fail(problem)
  local lua = jit and "luajit" or "lua" .. _VERSION:match("%d+%.%d+")
  local download = jit and "The carom folder in a release's zip has a binary for every desktop. "
  local advice = "To build one, run `make LUA=%s` in carom's source and copy the whole of "
    .. "build/%s/carom. See docs/shipping.md."
  error(("carom: %s\n%s%s"):format(problem, download or "", advice:format(lua, lua)), 0)
end

-- What macOS says when it refuses a sound library. In quarantine it says both, so that comes first.
local MACOS_REFUSALS = {
  {
    words = "library load disallowed by system policy",
    cause = "macOS has it in quarantine, as a downloaded file. In a terminal, run "
      .. "`xattr -dr com.apple.quarantine FOLDER` with the game's folder or app.",
  },
  {
    words = "not valid for use in process",
    cause = "this app accepts only libraries signed by its own maker. See docs/shipping.md.",
  },
}

---@param path string
---@param reason string the system's
local function failToLoad(path, reason)
  for _, refusal in ipairs(MACOS_REFUSALS) do
    if reason:find(refusal.words, 1, true) then
      error(("carom: %s does not load: %s\n\t%s"):format(path, refusal.cause, reason), 0)
    end
  end
  fail(("%s does not load; it may be for another Lua or platform.\n\t%s"):format(path, reason))
end

---@param detail string
local function failOnPhoneOrWeb(detail)
  local problem = "carom: on %s, compile carom.c of `make single` into LÖVE, as "
    .. "docs/shipping.md shows. A desktop's binary does not load here.\n\t%s"
  error(problem:format(phoneOrWeb(), detail), 0)
end

---@param prefix string
---@return table core
---@return string origin where it came from, for messages
local function openCore(prefix)
  if not package.preload[CORE] and isLinkedIn() then
    require("carom")
  end
  if package.loaded[CORE] or package.preload[CORE] then
    return require(CORE), "already in this program"
  end

  -- Any attempt to open a library aborts love.js, even under pcall.
  if phoneOrWeb() == "Web" then
    failOnPhoneOrWeb("Stock love.js cannot load C.")
  end

  local paths, files = possiblePaths(prefix)
  local tried = {}
  for _, path in ipairs(paths) do
    if files.exists(path) then
      local open, reason = files.load(path)
      if not open then
        failToLoad(path, tostring(reason))
      end
      ---@cast open function
      return open(), path
    end
    tried[#tried + 1] = ("\tno file '%s'\n"):format(path)
  end

  -- LuaRocks and Android keep binaries apart from Lua files.
  local found, result = pcall(require, CORE)
  if not found and phoneOrWeb() then
    failOnPhoneOrWeb(result)
  elseif not found then
    local platform = jit and jit.os .. " " .. jit.arch or _VERSION
    fail(("found no binary for %s.\n%s\t%s"):format(platform, table.concat(tried), result))
  end
  return result, "found by require '" .. CORE .. "'"
end

---@param prefix string the name the folder was required by
---@param version string the version of the Lua files
---@return table core
return function(prefix, version)
  local core, origin = openCore(prefix)
  if core.version ~= version then
    local problem = "the Lua files are version %s, but the binary (%s) is version %s."
    fail(problem:format(version, origin, tostring(core.version)))
  end
  package.loaded[CORE] = core
  return core
end
