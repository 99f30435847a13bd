local shell = require("support.shell")

-- A script that requires every Lua file under strict globals, also those that load only when used.
local function loadEveryPart()
  local lines = { 'setmetatable(_G, { __index = function(_, k) error(k) end }) require "carom"' }
  for part in shell.run("lua", "find carom -name '*.lua'"):gmatch("(%S+)%.lua") do
    if not (part:find("/types/") or part:find("/loader/")) then
      local name = part:gsub("/init$", ""):gsub("/", ".")
      local needsJit = part:find("/overlay/") and "package.loaded.jit" or "true"
      lines[#lines + 1] = ("if %s then require %q end"):format(needsJit, name)
    end
  end
  return table.concat(lines, "\n")
end

describe("the single C file", function()
  local folder

  before_each(function()
    folder = shell.newFolder()
    local copy = "cp tests/install/host.c tests/install/game/exercise.lua '%s/single/carom.c' '%s'"
    shell.run(shell.root, copy:format(shell.out, folder))
    shell.write(folder .. "/main.lua", [[print(require("exercise")(require("carom")))]])
  end)

  after_each(function()
    shell.removeFolder(folder)
  end)

  for lua, compiler in pairs({ ["lua5.4"] = "gcc", ["lua5.1"] = "gcc", luajit = "clang" }) do
    it(("links into a host with %s and %s, needing no other file"):format(compiler, lua), function()
      local build = "%s -Wall -Wextra -Werror host.c carom.c $(pkg-config --cflags --libs %s) -lm"
      shell.run(folder, build:format(compiler, lua) .. " -o host")
      local output = shell.run(folder, "LUA_PATH=./?.lua LUA_CPATH= ./host main.lua")
      assert.equal("carom works\n", output)

      shell.write(folder .. "/parts.lua", loadEveryPart())
      assert.equal("", shell.run(folder, "LUA_PATH= LUA_CPATH= ./host parts.lua"))

      shell.run(folder, ("mkdir lib; cp -RL '%s/luajit/carom' lib"):format(shell.out))
      shell.run(folder, "rm lib/carom/core.so")
      shell.write(folder .. "/copied.lua", [[
        local carom = require("lib.carom")
        assert(carom == require("carom"))
        print(require("exercise")(carom))
      ]])
      output = shell.run(folder, "LUA_PATH='./?.lua;./?/init.lua' LUA_CPATH= ./host copied.lua")
      assert.equal("carom works\n", output)
    end)
  end

  it("defines no name but its entry points", function()
    shell.run(folder, "gcc -c $(pkg-config --cflags lua5.4) carom.c")
    local names = shell.run(folder, "nm --extern-only --defined-only --just-symbols carom.o")
    assert.equal("luaopen_carom\nluaopen_carom_core\n", names)
  end)

  it("leaves out the validator of the test builds", function()
    assert.equal("", shell.refused(folder, "gcc -E -I/usr/include/lua5.4 carom.c | grep _validate"))
  end)

  for cause, flags in pairs({
    ["-ffast-math"] = "-ffast-math",
    ["x87"] = "-mfpmath=387",
    ["LUA_32BITS"] = "-Ifloats",
  }) do
    it("refuses " .. cause .. ", and says why", function()
      shell.run(folder, "cp -R /usr/include/lua5.4 floats")
      shell.replace(folder .. "/floats/luaconf.h", "define LUA_32BITS%s+0", "define LUA_32BITS 1")
      local check = "x86_64-linux-gnu-gcc -fsyntax-only %s $(pkg-config --cflags lua5.4) carom.c"
      local complaint = shell.refused(folder, check:format(flags)):match("error: [^\n]*carom[^\n]*")
      assert.matches(cause, complaint, 1, true)
    end)
  end
end)
