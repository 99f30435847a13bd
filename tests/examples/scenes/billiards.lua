local player, game = require "player", require "game"
local world = game.world

local function settle()
  player.waitUntil(1200, function()
    for a, b in world:collisions() do
      assert(select(3, a:contact(b)) < 1e-9, tostring(a) .. " has sunk into " .. tostring(b))
    end
    return not game.rolling
  end)
  local _, onTable = world:queryRectangle(80, 100, 840, 420, "ball")
  assert(onTable + #game.potted == 16, "a ball has left the table")
end

assert(player.sees("Shot 0"))
player.point(710, 311)
player.wait(1)
player.hold("space")
settle()
local _, stillRacked = world:queryCircle(765, 310, 60, "ball")
assert(game.impacts > 30 and player.sounds == game.impacts and stillRacked < 10)

for _ = 1, 12 do
  player.point(world:getShapes("ball")[2]:getPosition())
  love.mousepressed()
  player.wait(80)
  love.mousereleased()
  settle()
end
assert(#game.potted > 0 and player.sees("Shot 13"))
