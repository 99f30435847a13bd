-- Finds the binary, opens it, and checks that it belongs with these Lua files.

-- The one name the binary answers to, wherever the folder is.
local CORE = "carom.core"
local ON_WINDOWS = package.config:sub(1, 1) == "\\"

---The binary's possible names: that of `make dist` for this platform, then that of `make`.
---@return string[]
local function binaryNames()
  local extension = ON_WINDOWS and ".dll" or ".so"
  if not jit then
    return { "core" .. extension }
  end
  return { ("core-%s-%s"):format(jit.os:lower(), jit.arch) .. extension, "core" .. extension }
end

---The path of the carom folder. Stripped bytecode does not know its file, so there the module's
---name stands in.
---@param prefix string
---@return string
local function ownFolder(prefix)
  local source = debug.getinfo(1, "S").source
  return source:match("^@(.*)[/\\]loader[/\\]find%.lua$") or (prefix:gsub("%.", "/"))
end

---@param problem string
local function fail(problem)
  local lua = jit and "luajit" or "lua" .. _VERSION:match("%d+%.%d+")
  local advice = "To build it, run `make LUA=%s` in carom's source and copy the whole of "
    .. "build/%s/carom. For a game on other platforms, see docs/shipping.md."
  error(("carom: %s\n%s"):format(problem, advice:format(lua, lua)), 0)
end

---@param prefix string
---@return table core
---@return string origin where it came from, for messages
local function openCore(prefix)
  if package.loaded[CORE] or package.preload[CORE] then
    return require(CORE), "already in this program"
  end

  local folder = ownFolder(prefix)
  local inGame = love and love.filesystem and love.filesystem.getInfo(folder .. "/loader/find.lua")
  local files = require(prefix .. (inGame and ".loader.game" or ".loader.disk"))
  local tried = {}
  for _, name in ipairs(binaryNames()) do
    local path = folder .. "/" .. name
    if files.exists(path) then
      local open, reason = files.load(path)
      if not open then
        local problem = "%s does not load; it may be for another Lua or platform.\n\t%s"
        fail(problem:format(path, reason))
      end
      ---@cast open function
      return open(), path
    end
    tried[#tried + 1] = ("\tno file '%s'\n"):format(path)
  end

  -- LuaRocks and Android keep binaries apart from Lua files.
  local found, result = pcall(require, CORE)
  if not found then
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
