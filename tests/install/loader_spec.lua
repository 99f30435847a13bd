local shell = require("support.shell")

for _, case in ipairs({
  { lua = "lua5.4", build = "lua5.4", otherBuild = "luajit" },
  { lua = "luajit", build = "luajit", otherBuild = "lua5.4" },
}) do
  describe("the loader on " .. case.lua, function()
    local folder

    before_each(function()
      folder = shell.newFolder()
      shell.write(folder .. "/exercise.lua", shell.read("tests/install/game/exercise.lua"))
    end)

    after_each(function()
      shell.removeFolder(folder)
    end)

    -- The command that runs a script, with nothing but the scratch folder on the search paths.
    local function script(text)
      shell.write(folder .. "/main.lua", text)
      return ("LUA_PATH='./?.lua;./?/init.lua' LUA_CPATH='./?.so' %s main.lua"):format(case.lua)
    end

    local function exercise(name)
      return script(("print(require('exercise')(require(%q)))"):format(name))
    end

    it("works in the build folder with no path set", function()
      local command = case.lua .. [[ -e 'print(require("carom").circlesOverlap(0, 0, 1, 1, 0, 1))']]
      assert.equal("true\n", shell.run(shell.out .. "/" .. case.build, command))
    end)

    it("works from a subfolder, however it is spelled", function()
      shell.copyModule(case.build, folder .. "/my-libs/v2")
      for _, name in ipairs({ "my-libs.v2.carom", "my-libs/v2/carom", "my-libs.v2.carom.init" }) do
        assert.equal("carom works\n", shell.run(folder, exercise(name)))
      end
    end)

    it("works from a renamed folder", function()
      shell.copyModule(case.build, folder)
      shell.run(folder, "mv carom collision")
      assert.equal("carom works\n", shell.run(folder, exercise("collision")))
    end)

    it("finds its folder by the search path in a sandbox", function()
      shell.copyModule(case.build, folder .. "/100% libs/vendor")
      assert.equal("carom works\n", shell.run(folder, script([[
        package.path = package.path .. ";100% libs/?.lua;100% libs/?/init.lua"
        io, debug = nil, nil
        print(require("exercise")(require("vendor.carom")))
      ]])))
    end)

    it("is not misled by a game's own entry in package.preload", function()
      shell.copyModule(case.build, folder .. "/lib")
      assert.equal("carom works\n", shell.run(folder, script([[
        package.preload.carom = function() return require("lib.carom") end
        print(require("exercise")(require("carom")))
      ]])))
    end)

    it("keeps old shapes working when it is loaded again or from a second copy", function()
      shell.copyModule(case.build, folder)
      shell.copyModule(case.build, folder .. "/lib")
      local output = shell.run(folder, script([[
        local old = require("carom").newCircle(0, 0, 1)
        for name in pairs(package.loaded) do
          if name:find("^carom") then package.loaded[name] = nil end
        end
        collectgarbage()
        for _, name in ipairs({ "carom", "lib.carom" }) do
          local carom = require(name)
          assert(carom.newCircle(1, 0, 1):overlaps(old))
          print(require("exercise")(carom))
        end
      ]]))
      assert.equal("carom works\ncarom works\n", output)
    end)

    it("says what it looked for and how to build it when there is no binary", function()
      shell.copyModule(case.build, folder .. "/lib")
      os.remove(folder .. "/lib/carom/core.so")
      local output = shell.refused(folder, exercise("lib.carom"))
      assert.matches("found no binary", output)
      assert.matches("./lib/carom/core.so", output, 1, true)
      assert.matches("make LUA=" .. case.build, output, 1, true)
    end)

    it("refuses a binary built for another Lua", function()
      shell.copyModule(case.otherBuild, folder)
      local output = shell.refused(folder, exercise("carom"))
      assert.matches("core.so does not load; it may be for another Lua", output, 1, true)
      assert.matches("make LUA=" .. case.build, output, 1, true)
    end)

    it("names quarantine, or the signature, when macOS gives that as its reason", function()
      shell.copyModule(case.build, folder)
      local function refusal(words)
        local reason = "code signature in 'core.so' not valid for use in process: " .. words
        local text = "function package.loadlib() return nil, %q end require 'carom'"
        local output = shell.refused(folder, script(text:format(reason)))
        assert.matches(reason, output, 1, true)
        assert.not_matches("another Lua", output)
        return output
      end
      local downloaded = refusal("library load disallowed by system policy")
      assert.matches("xattr -dr com.apple.quarantine", downloaded, 1, true)
      local foreign = refusal("mapping process and mapped file have different Team IDs")
      assert.matches("signed by its own maker", foreign)
      assert.not_matches("quarantine", foreign)
    end)

    it("refuses a binary of another version, and names both", function()
      shell.copyModule(case.build, folder)
      shell.replace(folder .. "/carom/init.lua", 'VERSION = ".-"', 'VERSION = "99.0.0"')
      local output = shell.refused(folder, exercise("carom"))
      assert.matches("version 99.0.0, but the binary %(./carom/core.so%) is version %d", output)
      assert.matches("make LUA=" .. case.build, output, 1, true)
    end)
  end)
end
