local dir = require("pl.dir")
local shell = require("support.shell")

describe("the loader in LÖVE", function()
  local WORKS = "carom works\n"
  local folder, binary, copiesFolder

  local function newGame(build)
    shell.run(folder, ("rm -rf game; cp -R '%s/tests/install/game' ."):format(shell.root))
    shell.copyModule(build, folder .. "/game/lib")
  end

  before_each(function()
    folder = shell.newFolder()
    binary = folder .. "/game/lib/carom/core.so"
    copiesFolder = folder .. "/saves/love/game/carom-binaries"
    newGame("luajit")
  end)

  after_each(function()
    shell.removeFolder(folder)
  end)

  local function start(command)
    return 'export XDG_DATA_HOME="$PWD/saves" SDL_VIDEODRIVER=dummy MODULE=lib.carom; ' .. command
  end

  local function pack()
    shell.run(folder, "rm -f game.love; cd game; zip -qr ../game.love .")
  end

  local function play(command)
    return shell.run(folder, start(command or "love game.love"))
  end

  local function copies()
    return dir.getfiles(copiesFolder)
  end

  it("loads from the game's folder and writes nothing", function()
    assert.equal(WORKS, play("love game"))
    shell.refused(folder, "test -e saves/love/game/carom-binaries")
  end)

  it("loads from the top of a game that is the working directory", function()
    assert.equal(WORKS, play("cd game; mv lib/carom .; MODULE=carom love ."))
  end)

  it("loads from outside the game, by LUA_PATH", function()
    local command = "MODULE=carom LUA_PATH='%s/luajit/?.lua' love game"
    assert.equal(WORKS, play(command:format(shell.out)))
  end)

  it("reads a level and its tileset from a .love, with no library of the system's", function()
    shell.write(folder .. "/game/maps/a.tmx", [[<map orientation="orthogonal" tilewidth="8"
      tileheight="8"><tileset firstgid="1" source="../art/a.tsj"/><layer name="solid" width="1"
      height="1"><data encoding="base64">BwAAAA==</data></layer></map>]])
    shell.write(folder .. "/game/art/a.tsj", '{ "tilewidth": 8, "tileheight": 8 }')
    shell.write(folder .. "/game/main.lua", [[
      package.path, package.cpath = "", ""
      local carom = require "lib.carom"
      print(carom.loadTiled(carom.newWorld(), "maps/a.tmx")[1]:getTile(1, 1))
      print(select(2, pcall(carom.loadTiled, carom.newWorld(), "maps/b.tmx")))
      love.event.quit()
    ]])
    pack()
    assert.matches("^7\n.*file 'maps/b.tmx': it cannot be read: .*not exist", play())
    assert.matches("Steve Donovan", shell.read(folder .. "/game/lib/carom/libraries/LICENSES"))
  end)

  it("loads from a .love, and copies the binary only once", function()
    pack()
    assert.equal(WORKS, play())
    local first = copies()
    assert.equal(1, #first)
    assert.equal(WORKS, play())
    assert.same(first, copies())
  end)

  it("loads from a fused game", function()
    pack()
    shell.run(folder, 'cat "$(command -v love)" game.love >fused; chmod +x fused; rm -r game*')
    assert.equal(WORKS, play("./fused"))
    assert.equal(1, #dir.getfiles(folder .. "/saves/game/carom-binaries"))
  end)

  it("loads from a .love whose Lua files are stripped bytecode", function()
    shell.run(folder, "find game/lib -name '*.lua' -exec luajit -b -t raw {} {} ';'")
    pack()
    assert.equal(WORKS, play())
  end)

  it("loads from a .love in conf.lua, which saves under the name of the file", function()
    local conf = folder .. "/game/conf.lua"
    shell.write(conf, 'require("lib.carom") ' .. shell.read(conf))
    pack()
    assert.equal(WORKS, play("mv game.love other.love; love other.love"))
    assert.equal(1, #dir.getfiles(folder .. "/saves/love/other/carom-binaries"))
  end)

  it("serves a finalizer that is older than it, as the game closes", function()
    shell.write(folder .. "/game/main.lua", [[
      elder = newproxy(true)
      getmetatable(elder).__gc = function() print(exercise(carom)) end
      exercise, carom = require("exercise"), require("lib.carom")
      love.event.quit()
    ]])
    pack()
    assert.equal(WORKS, play("love game"))
    assert.equal(WORKS, play())
  end)

  it("takes no desktop binary on a phone, but one that `require` finds", function()
    local main = folder .. "/game/main.lua"
    shell.write(main, 'love._os, love.system = os.getenv("SYSTEM"), nil ' .. shell.read(main))
    shell.run(folder .. "/game/lib/carom", "cp core.so core-linux-x64.so")
    for _, system in ipairs({ "Android", "iOS", "Web" }) do
      local output = shell.refused(folder, start("SYSTEM=" .. system .. " love game"))
      assert.matches("on " .. system .. ", compile carom.c", output, 1, true)
    end
    assert.equal(WORKS, play("SYSTEM=Android LUA_CPATH='game/lib/?.so' love game"))
  end)

  it("loads in threads, from a folder", function()
    assert.equal(WORKS:rep(4), play("THREADS=4 love game"))
  end)

  it("loads in threads and processes that all start with no copy made", function()
    pack()
    local command = "for n in 1 2 3; do THREADS=8 love game.love >$n.log & done; wait; cat *.log"
    assert.equal(WORKS:rep(24), play(command))
  end)

  it("never loads the copy left by an earlier release of the game", function()
    pack()
    play()
    shell.write(binary, shell.read(shell.out .. "/lua5.4/carom/core.so"))
    pack()
    assert.matches("does not load", shell.refused(folder, start("love game.love")))
    assert.equal(1, #copies())
  end)

  for name, damage in pairs({
    ["half-written"] = function(bytes)
      return bytes:sub(1, #bytes // 2)
    end,
    ["zero-filled"] = function(bytes)
      return bytes:sub(1, 4096) .. ("\0"):rep(#bytes - 4096)
    end,
  }) do
    it("passes over a " .. name .. " copy, and removes it once it is old", function()
      pack()
      play()
      local damaged = copies()[1]
      shell.write(damaged, damage(shell.read(damaged)))
      assert.equal(WORKS, play())
      assert.equal(2, #copies())

      shell.run(copiesFolder, "touch -t 202001010000 *")
      assert.equal(WORKS, play())
      assert.equal(1, #copies())
      assert.not_equal(damaged, copies()[1])
    end)
  end

  it("says so when it cannot write the copy", function()
    pack()
    shell.write(copiesFolder, "a file in the folder's place")
    local output = shell.refused(folder, start("love game.love"))
    assert.matches("cannot copy it to the save directory", output)
  end)

  it("names the files it looked for, and takes none from the working directory", function()
    shell.copyModule("luajit", folder .. "/lib")
    os.remove(binary)
    pack()
    local output = shell.refused(folder, start("love game.love"))
    assert.matches("found no binary for Linux", output)
    assert.matches("no file 'lib/carom/core%-linux%-%w+%.so'", output)
    assert.matches("make LUA=luajit", output)
  end)

  it("picks this platform's binary from the folder of `make dist` #dist", function()
    newGame("dist")
    shell.write(binary, "a binary that was built for a Mac")
    pack()
    assert.equal(WORKS, play("love game"))
    assert.equal(WORKS, play())
  end)
end)
