-- One shape of each kind but the tile map, for rules that hold for them all.
local carom = require "carom"

local kinds = {}

kinds.L_SHAPE = { 0, 0, 10, 0, 20, 0, 20, 10, 10, 10, 10, 20, 0, 20 }

-- Each is made near 0, 0, passes through that point, and lies within 4 of it.
kinds.makers = {
  function() return carom.newCircle(0, 0, 2) end,
  function() return carom.newRectangle(-2, -1, 4, 2) end,
  function() return carom.newCapsule(-2, 0, 2, 0, 1) end,
  function() return carom.newSegment(-2, -2, 2, 2) end,
  function() return carom.newPolygon(0, 0, { -2, -1, 2, -1, 0, 3 }) end,
  function() return carom.newPolygon(0, 0, { -2, -1, 2, -1, 2, 3, 0, 1, -2, 3 }) end,
  function() return carom.newChain(0, 0, { -2, 2, 1, -1, 3, 2 }) end,
}

-- Calls case(shape) with a new shape of each kind.
function kinds.each(case)
  for _, make in ipairs(kinds.makers) do case(make()) end
end

-- In a frame, shapes of every kind whose top is the face from 0, 0 to 100, 0.
function kinds.floors(f)
  return {
    f:box(0, 0, 100, 10),
    f:capsule(0, 5, 100, 5, 5),
    f:segment(0, 0, 100, 0),
    f:polygon(0, 0, { 0, 0, 100, 0, 50, 40 }),
    f:polygon(0, 0, { 0, 0, 25, 0, 100, 0, 100, 40, 60, 40, 25, 10, 20, 40, 0, 40 }),
    f:chain(0, 0, { 0, 40, 0, 0, 25, 0, 100, 0, 100, 40 }),
  }
end

-- In a frame, shapes of every kind whose lowest point, or the middle of whose lowest face, is x, y.
function kinds.standingAt(f, x, y)
  return {
    f:circle(x, y - 5, 5),
    f:box(x - 4, y - 8, 8, 8),
    f:capsule(x, y - 9, x, y - 3, 3),
    f:capsule(x - 3, y - 3, x + 3, y - 3, 3),
    f:segment(x, y - 8, x, y),
    f:polygon(x, y, { 0, 0, -4, -8, 4, -8 }),
    f:polygon(x, y, { -4, 0, 4, 0, 4, -8, 1, -4, -4, -8 }),
    f:chain(x, y, { -4, -8, 0, 0, 4, -8 }),
  }
end

return kinds
