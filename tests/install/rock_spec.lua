local shell = require("support.shell")

describe("the rock", function()
  local folder

  -- A copy of the working files, so that changes not yet committed are tested too.
  before_each(function()
    folder = shell.newFolder()
    local copy = "mkdir '%s/carom' && cp -R Makefile LICENSE .make src lua rockspec docs '%s/carom'"
    shell.run(shell.root, copy:format(folder, folder))
  end)

  after_each(function()
    shell.removeFolder(folder)
  end)

  -- Optimising would only make the test slow.
  local function luarocks(version, arguments)
    local command = "luarocks --lua-version=%s --tree='%s/tree' %s CFLAGS=-O0"
    return command:format(version, folder, arguments)
  end

  local function runInstalled(lua, version)
    shell.run(folder, "rm -rf carom")
    shell.write(folder .. "/elsewhere/exercise.lua", shell.read("tests/install/game/exercise.lua"))
    local command = [[eval "$(luarocks --lua-version=%s --tree='%s/tree' path)"; ]]
      .. [[%s -e 'print(require("exercise")(require("carom")))']]
    return shell.run(folder .. "/elsewhere", command:format(version, folder, lua))
  end

  it("installs with `luarocks make`, for Lua 5.1 and LuaJIT", function()
    shell.run(folder .. "/carom", luarocks("5.1", "make"))
    assert.equal("carom works\n", runInstalled("lua5.1", "5.1"))
    assert.equal("carom works\n", runInstalled("luajit", "5.1"))
  end)

  it("installs from a git URL, for Lua 5.4", function()
    local commit = "git -c user.name=test -c user.email=test@localhost commit -qm test"
    shell.run(folder .. "/carom", "git init -q && git add . && " .. commit)
    local rockspec = folder .. "/carom-scm-1.rockspec"
    shell.write(rockspec, shell.read("rockspec/carom-scm-1.rockspec"))
    shell.replace(rockspec, "/path/to", folder)
    shell.run(folder, luarocks("5.4", "build carom-scm-1.rockspec"))
    assert.equal("carom works\n", runInstalled("lua5.4", "5.4"))
  end)
end)
