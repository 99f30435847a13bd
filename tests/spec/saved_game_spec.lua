-- The manual's saved game, on a disk that can fail in mid-write.
local carom = require "carom"
local utils = require "pl.utils"

describe("the manual's saved game", function()
  local files, crashAt = {}, nil
  local filesystem = {
    read = function(name) return files[name] end,
    write = function(name, text)
      files[name] = text:sub(1, crashAt)
      return #files[name] == #text, "the power failed"
    end,
  }
  local code = utils.readfile("docs/rollback.md"):match("```lua love(.-)```")
  local globals =
    setmetatable({ carom = carom, love = { filesystem = filesystem } }, { __index = _G })
  local loadGame, saveGame =
    assert(utils.load(code .. "return loadGame, saveGame", "=rollback.md", "t", globals))()

  it("is the last that was wholly written, wherever a crash cuts the next", function()
    local world = carom.newWorld()
    world:add(carom.newCircle(0, 0, 1))
    local hero = world:add(carom.newCircle(0, 0, 1), "player", "hero")
    assert.is_nil(loadGame())
    for score = 1, 3 do
      hero.x, crashAt = score, 0
      while not pcall(saveGame, { world = world, score = score }) do
        assert.equal(score - 1, (loadGame() or { score = 0 }).score)
        crashAt = crashAt + 1
      end
      local game = loadGame()
      local shapes = game.world:getShapes()
      assert.is_true(crashAt > 90)
      assert.same({ score, score, "hero" },
        { game.score, shapes[2].x, shapes[2].data, shapes[1].data })
    end
  end)
end)
