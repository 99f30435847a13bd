-- A shaft exactly as wide as an upright box, all on whole coordinates. Each step says to the last
-- bit where the box must end.
local frames = require "support.frames"
local pieces = require "support.walk.pieces"
local tiles = require "support.tiles"

local DEPTH = 8

local shaft = {}

function shaft.level(random, scale, shift)
  local isMap = random:chance(0.3)
  local f = frames.new {
    scale = math.ceil(scale), shift = math.floor(shift),
    quarters = isMap and 0 or random:integer(0, 3),
  }
  local width, height, values = random:integer(1, 3), random:integer(1, 3), {}
  for row = 0, DEPTH do
    for column = 0, width + 1 do
      values[#values + 1] = (row == DEPTH or column == 0 or column > width) and tiles.SOLID or 0
    end
  end
  local list = isMap and { pieces.map(f, -1, 0, width + 2, values) }
    or pieces.shuffle(random, pieces.addTiles({}, f, -1, 0, width + 2, values))
  local mover = pieces.box(f, 0, 0, width, height)
  mover.layer = "mover"
  return { frame = f, pieces = list, mover = mover, width = width, height = height }
end

function shaft.walker(random, stage)
  local level, f = stage.level, stage.level.frame
  local function position(top)
    local x, y = f:bounds(0, top, level.width, level.height)
    return x, y
  end
  local lowest, top = DEPTH - level.height, -level.height - 1
  return function()
    local x, y = position(top)
    local goalTop = random:between(-level.height - 2, DEPTH + 4)
    -- Pressed against a side, it would veer off once out of the shaft.
    local staysIn = math.min(top, goalTop) > -level.height
    local pressX, pressY = f:vector(staysIn and random:between(-3, 3) or 0, 0)
    local goalX, goalY = position(goalTop)
    local step = { x = x, y = y, goalX = goalX + pressX, goalY = goalY + pressY, mode = "slide" }
    if goalTop > lowest or not staysIn then
      step.exact = {}
      step.exact.x, step.exact.y = position(math.min(goalTop, lowest))
    end
    top = math.min(math.floor(goalTop), lowest)
    return step
  end
end

return shaft
