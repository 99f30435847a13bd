-- A world beside a plain list of its shapes. Each check asks the world, then tries every shape of
-- the list with the tests that need no world, and asserts the same answer in the same order.
local carom = require "carom"
local lists = require "support.lists"
local near = require "support.near"
local sight = require "support.sight"

local Model = {}
Model.__index = Model

function Model:add(shape, layer)
  self.shapes[#self.shapes + 1] = self.world:add(shape, layer)
  self.added = self.added + 1
  self.order[shape] = self.added
end

function Model:removeAt(index)
  local shape = table.remove(self.shapes, index)
  assert(self.world:remove(shape), "it was not there")
  return shape
end

function Model:matching(filter)
  if filter == nil then return self.shapes end
  if type(filter) == "function" then return lists.keep(self.shapes, filter) end
  local layers = {}
  for _, layer in ipairs(type(filter) == "table" and filter or { filter }) do
    layers[layer] = true
  end
  return lists.keep(self.shapes, function(shape) return layers[shape.layer] end)
end

function Model:checkShapes(filter)
  lists.assertEqual(self:matching(filter), self.world:getShapes(filter, self.out))
end

function Model:checkPoint(x, y, filter)
  sight.checkPoint(self:matching(filter), x, y, self.world:queryPoint(x, y, filter, self.out))
end

function Model:overlapping(probe, filter)
  return lists.keep(self:matching(filter), function(s) return s ~= probe and probe:overlaps(s) end)
end

function Model:checkCircle(x, y, radius, filter)
  lists.assertEqual(self:overlapping(carom.newCircle(x, y, radius), filter),
    self.world:queryCircle(x, y, radius, filter, self.out))
end

function Model:checkRectangle(x, y, width, height, filter)
  lists.assertEqual(self:overlapping(carom.newRectangle(x, y, width, height), filter),
    self.world:queryRectangle(x, y, width, height, filter))
end

function Model:checkShape(probe, filter)
  lists.assertEqual(self:overlapping(probe, filter), self.world:queryShape(probe, filter, self.out))
end

-- Hits within rounding of each other may go by add order. This bounds that rounding, as a length.
local function rounding(...)
  local largest = 0
  for _, shape in ipairs { ... } do
    local x, y, width, height = shape:getBounds()
    largest = math.max(largest, math.abs(x) + width, math.abs(y) + height)
  end
  return largest * 2 ^ -42
end

-- Hits of one moment may share their first number; the rest must be the shape's own answer.
local function assertSameHit(expected, actual, slack)
  assert(expected, "a hit is wrong or repeated")
  near(expected[1], actual[1], slack, "t or distance")
  actual[1] = expected[1]
  near(expected, actual, 0, "the hit")
end

-- results maps each shape to its own answer, of which the first number is to be least.
function Model:assertFirst(results, slackFor, found, ...)
  if not found then return assert(next(results) == nil, "it found nothing") end
  assert(results[found], "it found a shape that is not hit")
  local slack = 0
  for shape, result in pairs(results) do
    local lead = results[found][1] - result[1]
    if lead > 0 then slack = math.max(slack, slackFor(shape, found)) end
    if lead > 0 and lead > slackFor(shape, found)
      or lead >= 0 and self.order[shape] < self.order[found] then
      error(("%s comes before %s, by %g"):format(tostring(shape), tostring(found), lead))
    end
  end
  assertSameHit(results[found], { ... }, slack)
end

local function packHit(t, ...) return t and { t, ... } end

function Model:checkNearest(x, y, filter, maxDistance)
  local point, results, least = carom.newCircle(x, y, 0), {}, maxDistance or math.huge
  local found, distance = self.world:nearest(x, y, filter, maxDistance)
  for _, shape in ipairs(self:matching(filter)) do
    local gap = point:distance(shape)
    if gap <= least or shape == found then results[shape], least = { gap }, math.min(least, gap) end
  end
  assert(not found or distance <= (maxDistance or math.huge), "it is too far")
  self:assertFirst(results, function(a, b) return rounding(a, b, point) end, found, distance)
end

function Model:checkSweep(mover, dx, dy, filter)
  local results, length = {}, math.sqrt(dx * dx + dy * dy)
  for _, shape in ipairs(self:matching(filter)) do
    results[shape] = shape ~= mover and packHit(mover:sweep(shape, dx, dy)) or nil
  end
  local function slackFor(a, b) return rounding(a, b, mover) / length + 2 ^ -42 end
  self:assertFirst(results, slackFor, self.world:sweep(mover, dx, dy, filter))
end

local function assertInSequence(t, rank, nextT, nextRank)
  if nextT > t or nextT == t and nextRank > rank then return end
  error(("out of order: t = %.17g comes before t = %.17g"):format(t, nextT), 2)
end

function Model:checkRay(x1, y1, x2, y2, filter)
  local results, ray = {}, carom.newSegment(x1, y1, x2, y2)
  local length = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
  for _, shape in ipairs(self:matching(filter)) do
    results[shape] = packHit(shape:raycast(x1, y1, x2, y2))
  end
  local function slackFor(a, b) return rounding(a, b, ray) / length end
  self:assertFirst(results, slackFor, self.world:raycast(x1, y1, x2, y2, filter))

  local hits, n = self.world:raycastAll(x1, y1, x2, y2, filter, self.hits)
  assert(n == #hits, "n is not the length")
  local lastT, lastRank, firstOfMoment = 0, 0, nil
  for _, hit in ipairs(hits) do
    if hit.t > lastT or not firstOfMoment then firstOfMoment = hit.other end
    assertSameHit(results[hit.other], { hit.t, hit.x, hit.y, hit.nx, hit.ny },
      slackFor(firstOfMoment, hit.other))
    assertInSequence(lastT, lastRank, hit.t, self.order[hit.other])
    results[hit.other], lastT, lastRank = nil, hit.t, self.order[hit.other]
  end
  assert(next(results) == nil, "raycastAll left out a hit")
end

local function paddedBox(shape, dt)
  local x, y, width, height = shape:getBounds()
  local dx, dy = shape.vx * dt, shape.vy * dt
  local pad = 1e-9 * (math.abs(x) + math.abs(y) + width + height + math.abs(dx) + math.abs(dy))
  return {
    shape = shape, layer = shape.layer,
    left = x + math.min(dx, 0) - pad, right = x + width + math.max(dx, 0) + pad,
    top = y + math.min(dy, 0) - pad, bottom = y + height + math.max(dy, 0) + pad,
  }
end

-- Calls visit(a, b) for each pair of the layers whose bounds come close within dt. Sorting by the
-- left side is the one shortcut taken, so that worlds of thousands stay quick.
function Model:eachClosePair(dt, layerA, layerB, visit)
  layerB = layerB or layerA
  local boxes = {}
  for i, shape in ipairs(self:matching(layerA and { layerA, layerB })) do
    boxes[i] = paddedBox(shape, dt)
  end
  table.sort(boxes, function(a, b) return a.left < b.left end)
  for i, a in ipairs(boxes) do
    for j = i + 1, #boxes do
      local b = boxes[j]
      if b.left > a.right then break end
      if b.top <= a.bottom and a.top <= b.bottom and (layerA == layerB or a.layer ~= b.layer) then
        local inOrder = a.layer == layerA
        if layerA == layerB then inOrder = self.order[a.shape] < self.order[b.shape] end
        if inOrder then visit(a.shape, b.shape) else visit(b.shape, a.shape) end
      end
    end
  end
end

function Model:rankOf(a, b) return self.order[a] * 2 ^ 24 + self.order[b] end

local function fail(problem, a, b)
  error(("%s: %s and %s"):format(problem, tostring(a), tostring(b)), 2)
end

function Model:checkCollisions(layerA, layerB)
  local expected, lastRank = {}, 0
  self:eachClosePair(0, layerA, layerB, function(a, b)
    if a:overlaps(b) then expected[self:rankOf(a, b)] = { a, b } end
  end)
  for a, b in self.world:collisions(layerA, layerB) do
    local rank = self:rankOf(a, b)
    if not expected[rank] then fail("a wrong pair", a, b) end
    if rank < lastRank then fail("out of order", a, b) end
    expected[rank], lastRank = nil, rank
  end
  local _, missed = next(expected)
  if missed then fail("a missed pair", missed[1], missed[2]) end
end

function Model:checkSweptCollisions(dt, layerA, layerB)
  local expected, lastT, lastRank = {}, 0, 0
  self:eachClosePair(dt, layerA, layerB, function(a, b)
    local hit = packHit(a:sweep(b, a.vx * dt, a.vy * dt, b.vx * dt, b.vy * dt))
    if hit then hit.a, hit.b, expected[self:rankOf(a, b)] = a, b, hit end
  end)
  for a, b, t, x, y, nx, ny in self.world:sweptCollisions(dt, layerA, layerB) do
    local rank = self:rankOf(a, b)
    if not expected[rank] then fail("a wrong pair", a, b) end
    local reach = math.sqrt((a.vx - b.vx) ^ 2 + (a.vy - b.vy) ^ 2) * dt
    local slack = reach > 0 and rounding(a, b) / reach + 2 ^ -42 or 0
    assertSameHit(expected[rank], { t, x, y, nx, ny }, slack)
    assertInSequence(lastT, lastRank, t, rank)
    expected[rank], lastT, lastRank = nil, t, rank
  end
  local _, missed = next(expected)
  if missed then fail("a missed pair", missed.a, missed.b) end
end

return function()
  return setmetatable({
    world = carom.newWorld(), shapes = {}, order = {}, added = 0, out = {}, hits = {},
  }, Model)
end
