-- The walkers, with their responses stated in each of the ways, and with shapes attached.
local walkers = require "bench.scenes.walkers"

local RESPONSES = { wall = "slide", coin = "cross" }
local DOWN = 4.0

local scene = { new = walkers.new }

local function walking(level, responses)
  local contestant, out = walkers.carom(level), {}
  local boxes = contestant.bodies
  local world = boxes[1].world
  if not responses then world:setRule("walker", RESPONSES) end
  function contestant.frame()
    local x, y, vx = level.x, level.y, level.vx
    for i = 1, level.count do
      x[i], y[i] = world:move(boxes[i], x[i] + vx[i], y[i] + DOWN, responses, out)
    end
  end
  return contestant
end

function scene.byTable(level) return walking(level, RESPONSES) end

function scene.byRule(level) return walking(level) end

function scene.attached(level)
  local carom, contestant = require "carom", walking(level)
  for _, box in ipairs(contestant.bodies) do
    box.world:add(carom.newRectangle(0, 0, 16, 4), "sword"):attach(box, 12, 4)
    box.world:add(carom.newCircle(0, 0, 5), "hurtbox"):attach(box, 6, 7)
  end
  return contestant
end

return scene
