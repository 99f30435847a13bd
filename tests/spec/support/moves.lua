-- Movers, levels and moves in a frame, for the examples of movement.
local carom = require "carom"
local context = require "support.context"
local lists = require "support.lists"
local tiles = require "support.tiles"

local moves = {}

-- A world with the given shapes, in that order.
function moves.worldOf(shapes, layer)
  local world = carom.newWorld()
  for _, shape in ipairs(shapes) do world:add(shape, layer) end
  return world
end

-- Calls case(mover) with shapes of each convex kind that just fill a box no wider than it is tall.
function moves.eachMover(f, x, y, width, height, case)
  local radius, thin = width / 2, width / 4
  local middle = x + radius
  local movers = {
    f:box(x, y, width, height),
    width == height and f:circle(middle, y + radius, radius)
      or f:capsule(middle, y + radius, middle, y + height - radius, radius),
    f:polygon(x, y, { radius, 0, width, height / 2, radius, height, 0, height / 2 }),
    f:capsule(x + thin, y + thin, x + width - thin, y + height - thin, thin),
  }
  for _, mover in ipairs(movers) do
    context(function() return "moving " .. tostring(mover) end, function() case(mover) end)
  end
end

local function mapInFrame(f, x, y, size, values, columns)
  local left, top, width, height = f:bounds(x, y, columns * size, #values / columns * size)
  local side, turned = f:length(size), {}
  local turnedColumns = math.floor(width / side + 0.5)
  for i = 1, turnedColumns * math.floor(height / side + 0.5) do turned[i] = 0 end
  local map = carom.newTileMap(left, top, side, side, turnedColumns, turned)
  tiles.each(values, columns, function(value, column, row)
    column, row = map:toTile(f:point(x + (column - 0.5) * size, y + (row - 0.5) * size))
    map:setTile(column, row, value)
  end)
  return map
end

-- Calls case(world) with rows of "#" and "." built as boxes, as boxes added in reverse and, in an
-- upright frame, as a tile map.
function moves.eachLevel(f, x, y, size, rows, case)
  local values, columns = tiles.parse(rows)
  local boxes, reversed = {}, {}
  tiles.each(values, columns, function(_, column, row)
    boxes[#boxes + 1] = f:box(x + (column - 1) * size, y + (row - 1) * size, size, size)
    table.insert(reversed, 1, boxes[#boxes]:clone())
  end)
  local builds = { { "boxes", boxes }, { "boxes in reverse", reversed } }
  if not f.angle then builds[3] = { "a map", { mapInFrame(f, x, y, size, values, columns) } } end
  for _, build in ipairs(builds) do
    context(function() return "among " .. build[1] end,
      function() case(moves.worldOf(build[2])) end)
  end
end

-- Moves by the numbers of the case. Returns the motion made, in the frame, then the hits.
function moves.by(f, world, mover, dx, dy, responses, out)
  local startX, startY = mover:getPosition()
  dx, dy = f:vector(dx, dy)
  local x, y, hits, n = world:move(mover, startX + dx, startY + dy, responses, out)
  return x - startX, y - startY, hits, n
end

-- Asserts that a move's `hits, n` are on exactly the expected shapes, in order.
function moves.assertMet(expected, hits, n)
  local met = {}
  for i, hit in ipairs(hits) do met[i] = hit.other end
  lists.assertEqual(expected, met, n)
end

return moves
