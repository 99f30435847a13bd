-- setPosition and then queryShape, shape by shape through the swarm.
local common = require "bench.common"
local newCrowd = require "bench.crowd"
local referee = require "bench.peers.referee"

local scene = { new = newCrowd }

function scene.carom(crowd)
  local world, shapes = common.worldOf(crowd)
  local x, y, out = crowd.x, crowd.y, {}
  return {
    frame = function()
      local found = 0
      for i = 1, #shapes do
        local shape = shapes[i]
        shape:setPosition(x[i], y[i])
        local _, n = world:queryShape(shape, nil, out)
        found = found + n
      end
      return found
    end,
  }
end

-- A query finds the earlier circles in their new places, and the later ones in their old.
function scene.referee(crowd)
  local x, y, radius, oldX, oldY = crowd.x, crowd.y, crowd.radius, {}, {}
  local function remember()
    for i = 1, crowd.count do oldX[i], oldY[i] = x[i], y[i] end
  end
  remember()
  return {
    frame = function()
      local found = 0
      referee.eachNear(crowd, 3, function(i, j)
        local reach = radius[i] + radius[j]
        if referee.overlap(x[i] - oldX[j], y[i] - oldY[j], reach) then found = found + 1 end
        if referee.overlap(x[i] - x[j], y[i] - y[j], reach) then found = found + 1 end
      end)
      remember()
      return found
    end,
  }
end

return scene
