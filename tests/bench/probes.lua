-- The points of a frame's queries. They are new each frame, or the processor would learn them.
local newRandom = require "support.random"

-- Returns count, the arrays x, y, toX and toY, and a step function that fills them with what
-- pick(random) returns. Only a ray needs the last two.
return function(count, pick)
  local random, x, y, toX, toY = newRandom(3), {}, {}, {}, {}
  return {
    count = count, x = x, y = y, toX = toX, toY = toY,
    step = function()
      for i = 1, count do x[i], y[i], toX[i], toY[i] = pick(random) end
    end,
  }
end
