local shell = require("support.shell")

describe("the rock", function()
  local folder

  -- A copy of the working files, so that changes not yet committed are tested too.
  before_each(function()
    folder = shell.newFolder()
    local copy = "mkdir '%s/carom' && cp -R %s '%s/carom'"
    local files = "Makefile LICENSE .busted .make src lua rockspec docs"
    shell.run(shell.root, copy:format(folder, files, folder))

    -- Debian's packages stand in for the rocks, so that no server is needed.
    shell.write(folder .. "/config.lua",
      'rocks_provided = { dkjson = "2.6-1", basexx = "0.3.0-1", penlight = "1.13.1-1" }')
    shell.run(folder, "mkdir debian && cd /usr/share/lua/5.1 && "
      .. ("cp -RL dkjson.lua basexx.lua pl '%s/debian'"):format(folder))
  end)

  after_each(function()
    shell.removeFolder(folder)
  end)

  -- Optimising would only make the test slow.
  local function luarocks(version, arguments)
    local command = "LUAROCKS_CONFIG='%s/config.lua' luarocks --lua-version=%s --tree='%s/tree' %s"
    return command:format(folder, version, folder, arguments) .. " CFLAGS=-O0"
  end

  -- Runs the README's first program, and then one that uses every part.
  local function runInstalled(lua, version)
    shell.run(folder, "rm -rf carom")
    shell.write(folder .. "/elsewhere/first.lua", shell.read("README.md"):match("```lua\n(.-)```"))
    shell.write(folder .. "/elsewhere/exercise.lua", shell.read("tests/install/game/exercise.lua"))
    local command = [[eval "$(luarocks --lua-version=%s --tree='%s/tree' path)"; ]]
      .. [[export LUA_PATH="$LUA_PATH;../debian/?.lua"; %s first.lua && ]]
      .. [[%s -e 'print(require("exercise")(require("carom")))']]
    return shell.run(folder .. "/elsewhere", command:format(version, folder, lua, lua))
  end

  local PRINTED = "carom works\n"
  do
    local promised = {}
    for text in shell.read("README.md"):match("```lua\n(.-)```"):gmatch("%-%-> ([^\n]*\n)") do
      promised[#promised + 1] = text:gsub(" ", "\t")
    end
    PRINTED = table.concat(promised) .. PRINTED
  end

  it("installs with `luarocks make`, for Lua 5.1 and LuaJIT", function()
    shell.run(folder .. "/carom", luarocks("5.1", "make"))
    assert.equal(PRINTED, runInstalled("lua5.1", "5.1"))
    assert.equal(PRINTED, runInstalled("luajit", "5.1"))
  end)

  local VERSION = shell.read("src/binding/version.h"):match('"(.-)"')

  it("installs from the source rock of `make pack-rock`", function()
    shell.run(folder .. "/carom", "make pack-rock && mv build/pack/*.rock ..")
    shell.run(folder, luarocks("5.4", "install carom-" .. VERSION .. "-1.src.rock"))
    assert.equal(PRINTED, runInstalled("lua5.4", "5.4"))
  end)

  it("has a rockspec for this version that builds as the checkout's does", function()
    local function read(version)
      local rockspec = {}
      assert(loadfile("rockspec/carom-" .. version .. "-1.rockspec", "t", rockspec))()
      rockspec.version, rockspec.source = nil, nil
      return rockspec
    end
    assert.same(read("scm"), read(VERSION))
  end)

  it("installs from a git URL, for Lua 5.4", function()
    local commit = "git -c user.name=test -c user.email=test@localhost commit -qm test"
    shell.run(folder .. "/carom", "git init -q && git add . && " .. commit)
    local rockspec = folder .. "/carom-scm-1.rockspec"
    shell.write(rockspec, shell.read("rockspec/carom-scm-1.rockspec"))
    shell.replace(rockspec, "/path/to", folder)
    shell.run(folder, luarocks("5.4", "build carom-scm-1.rockspec"))
    assert.equal(PRINTED, runInstalled("lua5.4", "5.4"))
  end)
end)
