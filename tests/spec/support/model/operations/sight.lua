-- Aiming and seeing, with filters that have named fields.
local carom = require "carom"
local lists = require "support.lists"
local near = require "support.near"
local sight = require "support.sight"

-- Returns the filter, and the shapes that pass it.
local function namedFilter(s)
  local layer, first, second = s:layer(), s:anyShape(), s:anyShape()
  local function where(shape) return s.model.order[shape] % 4 > 0 end
  local filter =
    { layer, except = { first, second }, where = s.random:chance(0.3) and where or nil }
  return filter, lists.keep(s.model:matching(layer), function(shape)
    return shape ~= first and shape ~= second and (not filter.where or where(shape))
  end)
end

local function slackAt(s, x, y) return (math.abs(x) + math.abs(y) + s.side * s.unit) * 2 ^ -30 end

local function within(shapes, x, y, radius)
  local point = carom.newCircle(x, y, 0)
  return lists.keep(shapes, function(shape) return point:distance(shape) <= radius end)
end

-- A world of those shapes alone, whose index has no history.
local function worldOf(shapes)
  local world = carom.newWorld()
  for _, shape in ipairs(shapes) do world:add(shape:clone()) end
  return world
end

return {
  queries = {
    function(s, x, y)
      local count, filter, shapes = s.random:pick { 1, 3, 40 }, namedFilter(s)
      sight.checkNearest(shapes, x, y, count, nil, slackAt(s, x, y),
        s.model.world:queryNearest(x, y, count, filter, nil, s.model.out))
    end,
    function(s, x, y)
      local radius, filter, shapes = 20 * s.unit, namedFilter(s)
      local world, fresh = s.model.world, worldOf(within(shapes, x, y, 2 * radius))
      near(fresh:queryEdges(x, y, radius, radius), (world:queryEdges(x, y, radius, radius, filter)),
        0)
      local expected, outline =
        fresh:visibility(x, y, radius), world:visibility(x, y, radius, filter)
      for i = 1, #outline, 2 do
        near(0, sight.outlineGap(expected, outline[i], outline[i + 1]), radius * 1e-6, "the gap")
      end
    end,
    function(s, x, y)
      local blade = carom.newRectangle(x, y, 12 * s.unit, s.unit)
      local turn, filter, shapes = s.random:between(-4, 4), namedFilter(s)
      local dx, dy = s:step(s.random:pick { 0, 8 })
      sight.checkSwing(within(shapes, x, y, 25 * s.unit), blade, dx, dy, turn, 12, slackAt(s, x, y),
        (s.model.world:sweepAll(blade, dx, dy, turn, filter, s.model.hits)))
    end,
  },
}
