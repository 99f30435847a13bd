local player, game = require "player", require "game"
local world = game.world

player.waitUntil(900, function() return world:count("pickup") > 0 end)
assert(world:count("shot") > 1500 and world:count("enemy") > 23400 and player.sounds > 50)
assert(player.sees("%d+ shots.*%d+%.%d+ ms"))
local _, inside = world:queryRectangle(0, 0, 1120, 700, { "shot", "enemy" })
assert(inside == world:count("shot") + world:count("enemy"), "something has left the arena")
for enemy in world:collisions("enemy", "wall") do error(tostring(enemy) .. " is in a wall") end

local x = game.player.x
player.hold("left", "tab")
player.wait(10)
assert(game.player.x < x - 20 and player.sees("Kills [1-9]"))

game.player:setPosition(world:getShapes("pickup")[1]:getPosition())
player.wait(1)
assert(player.sees("Power 2"))
