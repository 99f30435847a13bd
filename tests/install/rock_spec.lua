local rocks = require("support.rocks")
local shell = require("support.shell")

describe("the rock", function()
  local folder

  before_each(function() folder = rocks.newFolder() end)
  after_each(function() shell.removeFolder(folder) end)

  local function luarocks(version, arguments) return rocks.command(folder, version, arguments) end

  -- Runs a command in a folder that has nothing of carom, once the copy of the sources is gone.
  local function runElsewhere(version, command)
    shell.run(folder, "rm -rf carom")
    local paths = [[eval "$(luarocks --lua-version=%s --tree='%s/tree' path)"; ]]
      .. [[export LUA_PATH="$LUA_PATH;../debian/?.lua"; ]]
    return shell.run(folder .. "/elsewhere", paths:format(version, folder) .. command)
  end

  -- Runs the README's first program, and then one that uses every part.
  local function runInstalled(lua, version)
    shell.write(folder .. "/elsewhere/first.lua", shell.read("README.md"):match("```lua\n(.-)```"))
    shell.write(folder .. "/elsewhere/exercise.lua", shell.read("tests/install/game/exercise.lua"))
    local command = [[%s first.lua && %s -e 'print(require("exercise")(require("carom")))']]
    return runElsewhere(version, command:format(lua, lua))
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

  it("installs from a git URL, for Lua 5.4, and loads a level from its file", function()
    local commit = "git -c user.name=test -c user.email=test@localhost commit -qm test"
    shell.run(folder .. "/carom", "git init -q && git add . && " .. commit)
    local rockspec = folder .. "/carom-scm-1.rockspec"
    shell.write(rockspec, shell.read("rockspec/carom-scm-1.rockspec"))
    shell.replace(rockspec, "/path/to", folder)
    shell.run(folder, luarocks("5.4", "build carom-scm-1.rockspec"))
    assert.equal(PRINTED, runInstalled("lua5.4", "5.4"))

    shell.write(folder .. "/elsewhere/maps/tiles.tsj", '{ "tilewidth": 8, "tileheight": 8 }')
    shell.write(folder .. "/elsewhere/maps/room.tmx", [[
      <map orientation="orthogonal" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="tiles.tsj"/>
        <layer name="solid" width="3" height="2"><data encoding="csv">0,0,1, 1,1,1</data></layer>
      </map>]])
    shell.write(folder .. "/elsewhere/walk.lua", [[
      local carom = require "carom"
      local world = carom.newWorld { player = { solid = "slide" } }
      carom.loadTiled(world, "maps/room.tmx")
      local player, ground = world:add(carom.newRectangle(0, 0, 4, 4), "player"), nil
      for _ = 1, 60 do
        player.vx, player.vy = 30, player.vy + 10
        ground = world:walk(player, 1 / 60)
      end
      print(("%g %g %s"):format(player.x, player.y, ground.other.layer))
    ]])
    assert.equal("12 4 solid\n", runElsewhere("5.4", "lua5.4 walk.lua"))
  end)
end)
