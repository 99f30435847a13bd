-- Operations that ask the world something and check the answer against tests of single shapes.
local carom = require "carom"
local brute = require "support.safety.brute"
local changes = require "fuzz.operations.changes"
local flatten = require "support.safety.flatten"
local same = require "support.safety.same"
local sight = require "support.sight"

local function checkFinite(...)
  for _, value in ipairs(flatten(...)) do
    assert(type(value) ~= "number" or value - value == 0, "a result is not finite")
  end
end

local function checkCast(t, x, y, nx, ny)
  if not t then return end
  checkFinite(x, y)
  assert(t >= 0 and t <= 1, "t is out of range")
  assert(math.abs(nx * nx + ny * ny - 1) < 1e-9, "a normal's length is not 1")
  return t
end

local function checkProbe(run, probe, filter, found, label)
  brute.checkQuery(run.world, filter,
    function(shape) return brute.canTest(probe, shape) and probe:overlaps(shape) end, found, label)
end

-- The world may give any shape that ties with the least measure within `tolerance`.
local function checkLeast(run, filter, measure, tolerance, label, shape, value)
  local least
  for _, other in ipairs((run.world:getShapes(filter))) do
    local own = measure(other)
    if own and (not least or own < least) then least = own end
  end
  assert((shape == nil) == (least == nil), label .. " hit or missed wrongly")
  if not shape then return end
  assert(math.abs(value - least) <= tolerance, label .. " did not give the least")
  assert(math.abs(value - measure(shape)) <= tolerance, label .. " gave the wrong shape")
end

local function pairKey(a, b) return a.data .. " " .. b.data end

local function poll(run)
  local overlapping = brute.pairs(run.world, carom.overlaps, "a", "b")
  for event, a, b in run.watcher:poll() do
    assert(run.entered[pairKey(a, b)] == (event == "exit" or nil), "an event is out of turn")
    run.entered[pairKey(a, b)] = event == "enter" or nil
  end
  local unmatched = #overlapping / 2
  for _ in pairs(run.entered) do unmatched = unmatched - 1 end
  assert(unmatched == 0, "the events do not add up to the pairs")
  for i = 1, #overlapping, 2 do
    assert(run.entered[pairKey(overlapping[i], overlapping[i + 1])], "an enter is missing")
  end
end

return {
  function(run, input)
    local a, b = run:shape(), run:shape()
    local overlaps = a:overlaps(b)
    assert(overlaps == b:overlaps(a), "overlaps depends on the order")
    local nx, ny, depth, x, y = a:contact(b)
    assert(overlaps == (nx ~= nil), "contact and overlaps disagree")
    assert(not nx or (checkCast(0, x, y, nx, ny) and depth >= 0), "the depth is negative")
    local gap, ax, ay, bx, by = a:distance(b)
    local mayBeEmpty = a.kind == "tilemap" or b.kind == "tilemap"
    checkFinite(depth, mayBeEmpty and gap == math.huge or gap, ax, ay, bx, by)
    assert(not overlaps or gap == 0, "shapes that overlap have a gap")
    checkCast(a:sweep(b, input:offset(), input:offset(), input:vector()))
    checkFinite(a:getWorldVertices(), a:getBounds())
  end,

  function(run)
    local layerA = run:layerOrNil()
    brute.checkCollisions(run.world, layerA, layerA and run:layerOrNil())
  end,

  function(run, input)
    local filter, x, y = run:filter(), input:point()
    sight.checkPoint(run.world:getShapes(filter), x, y, run.world:queryPoint(x, y, filter, run.out))
  end,

  function(run, input)
    local filter, width, height, x, y = run:filter(), input:size(), input:size(), input:point()
    checkProbe(run, carom.newCircle(x, y, width), filter,
      run.world:queryCircle(x, y, width, filter, run.out), "queryCircle")
    checkProbe(run, carom.newRectangle(x, y, width, height), filter,
      run.world:queryRectangle(x, y, width, height, filter, run.out), "queryRectangle")
  end,

  function(run)
    local filter, probe = run:filter(), run:shape()
    checkProbe(run, probe, filter, run.world:queryShape(probe, filter, run.out), "queryShape")
  end,

  function(run, input)
    local filter, x, y = run:filter(), input:point()
    local point = carom.newCircle(x, y, 0)
    local function gap(shape)
      return point:distance(shape) < math.huge and point:distance(shape) or nil
    end
    checkLeast(run, filter, gap, run:rounding(x, y), "nearest", run.world:nearest(x, y, filter))
  end,

  function(run, input)
    local filter, x1, y1 = run:filter(), input:point()
    local x2, y2 = input:point()
    local function cast(shape) return checkCast(shape:raycast(x1, y1, x2, y2)) end
    local tolerance = run:rounding(x1, y1, x2, y2) / run.length(x2 - x1, y2 - y1)
    checkLeast(run, filter, cast, tolerance, "raycast", run.world:raycast(x1, y1, x2, y2, filter))
    local found = {}
    for i, hit in ipairs((run.world:raycastAll(x1, y1, x2, y2, filter, run.out))) do
      found[i] = hit.other
      local t, x, y, nx, ny = hit.other:raycast(x1, y1, x2, y2)
      same({ x, y, nx, ny }, { hit.x, hit.y, hit.nx, hit.ny }, "a hit")
      assert(math.abs(hit.t - t) <= tolerance, "a hit's t is wrong")
    end
    brute.checkQuery(run.world, filter, cast, run:inAddOrder(found), "raycastAll")
  end,

  function(run, input)
    local filter, mover, dx, dy = run:filter(), run:shape(), input:vector()
    local function cast(shape)
      return brute.canTest(mover, shape) and checkCast(mover:sweep(shape, dx, dy)) or nil
    end
    checkLeast(run, filter, cast, run:rounding(dx, dy) / run.length(dx, dy), "sweep",
      run.world:sweep(mover, dx, dy, filter))
  end,

  function(run)
    local layerA, found = run:layerOrNil(), {}
    local layerB = layerA and run:layerOrNil()
    for a, b, t, x, y, nx, ny in run.world:sweptCollisions(1, layerA, layerB) do
      assert(not found[pairKey(a, b)], "sweptCollisions repeats a pair")
      found[pairKey(a, b)] = checkCast(t, x, y, nx, ny)
    end
    brute.pairs(run.world, function(a, b)
      local t = a:sweep(b, a.vx, a.vy, b.vx, b.vy)
      assert(t == found[pairKey(a, b)], "sweptCollisions and sweep disagree")
    end, layerA, layerB)
  end,

  function(run, input)
    local asked, x, y = {}, input:point()
    local function meddle(shape)
      assert(not asked[shape], "a filter was asked twice about one shape")
      asked[shape] = true
      if input:oneIn(4) then input:pick(changes)(run, input) end
      return true
    end
    for _, shape in ipairs((run.world:queryCircle(x, y, 4 * input:size(), meddle, run.out))) do
      assert(asked[shape] and run.world:has(shape), "a query listed a stranger")
    end
  end,

  poll,
}
