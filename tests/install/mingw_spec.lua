-- What a user builds with MinGW, run on LuaJIT under Wine. The compiler is Debian's cross-compiler.
local rocks = require("support.rocks")
local shell = require("support.shell")

describe("a build with MinGW #mingw", function()
  local CC = "x86_64-w64-mingw32-gcc"
  local folder

  before_each(function() folder = rocks.newFolder() end)
  after_each(function() shell.removeFolder(folder) end)

  local function exercise(paths)
    shell.write(folder .. "/exercise.lua", shell.read("tests/install/game/exercise.lua"))
    local command = [[%s %s -e "print(jit.os, require('exercise')(require('carom')))"]]
    return shell.run(folder, command:format(paths, os.getenv("WINDOWS_LUA")))
  end

  it("comes from `make LUA=luajit`, as the loader advises", function()
    shell.run(folder .. "/carom", "make LUA=luajit CFLAGS=-O0 CC=" .. CC)
    assert.equal("Windows\tcarom works\r\n", exercise("LUA_PATH='?.lua;carom/build/luajit/?.lua'"))
  end)

  it("comes from the rock", function()
    rocks.configure(folder, ([[
      platforms = { "unix", "mingw32" }
      variables = { MAKE = "make", CC = %q, LUA_INCDIR = %q, LUA_LIBDIR = %q, LUALIB = "lua51.dll",
        STB_INCDIR = "/usr/include" }
    ]]):format(CC, shell.out .. "/runtimes/windows-x64/src", shell.out .. "/runtimes/windows-x64"))
    shell.run(folder .. "/carom", rocks.command(folder, "5.1", "make"))
    shell.run(folder, "rm -rf carom")
    local output = exercise("LUA_CPATH='tree/lib/lua/5.1/?.dll' "
      .. "LUA_PATH='?.lua;debian/?.lua;tree/share/lua/5.1/?.lua;tree/share/lua/5.1/?/init.lua'")
    assert.equal("Windows\tcarom works\r\n", output)
  end)
end)
