-- Scratch folders in which LuaRocks builds carom, far from the checkout.

local shell = require("support.shell")

local rocks = {}

-- Adds to the folder's configuration of LuaRocks.
function rocks.configure(folder, text)
  shell.write(folder .. "/config.lua", shell.read(folder .. "/config.lua") .. "\n" .. text)
end

-- Its `carom` is a copy of the working files, so that changes not yet committed are tested too.
-- Its `debian` has Debian's packages, which stand in for the rocks, so that no server is needed.
function rocks.newFolder()
  local folder = shell.newFolder()
  local files = "Makefile LICENSE .busted .make src lua rockspec docs"
  shell.run(folder, "mkdir carom debian")
  shell.run(shell.root, ("cp -R %s '%s/carom'"):format(files, folder))
  shell.run("/usr/share/lua/5.1", ("cp -RL dkjson.lua basexx.lua pl '%s/debian'"):format(folder))
  shell.write(folder .. "/config.lua",
    'rocks_provided = { dkjson = "2.6-1", basexx = "0.3.0-1", penlight = "1.13.1-1" }')
  return folder
end

-- Optimising would only make the test slow.
function rocks.command(folder, version, arguments)
  local command = "LUAROCKS_CONFIG='%s/config.lua' luarocks --lua-version=%s --tree='%s/tree' %s"
  return command:format(folder, version, folder, arguments) .. " CFLAGS=-O0"
end

return rocks
