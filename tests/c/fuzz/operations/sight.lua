-- Operations that aim and see.
local brute = require "support.safety.brute"
local carom = require "carom"
local lists = require "support.lists"
local sight = require "support.sight"

local function namedFilter(run, input)
  local except = input:oneIn(2) and run:shape() or { run:shape(), run:shape() }
  return { run:layerOrNil(), except = except }
end

local function checkNumbers(numbers, count)
  assert(#numbers == count, "n does not match the list")
  for _, number in ipairs(numbers) do assert(number - number == 0, "a result is not finite") end
end

return {
  function(run, input)
    local filter, count, x, y = namedFilter(run, input), input:integer(0, 40), input:point()
    local shapes = lists.keep(run.world:getShapes(filter), function(shape) return shape.enabled end)
    sight.checkNearest(shapes, x, y, count, nil, run:rounding(x, y),
      run.world:queryNearest(x, y, count, filter, nil, run.out))
  end,

  function(run, input)
    local subject, turn, dx, dy = run:shape(), input:integer(-40, 40) / 4, input:vector()
    local filter, listed, last = input:oneIn(2) and run:filter() or { oneWay = false }, {}, 0
    if input:oneIn(2) then dx, dy = 0, 0 end
    for _, hit in ipairs((run.world:sweepAll(subject, dx, dy, turn, filter, run.out))) do
      checkNumbers({ hit.x, hit.y, hit.nx, hit.ny }, 4)
      assert(hit.t >= last and hit.t <= 1, "t is out of order")
      assert(not listed[hit.other] and brute.canTest(subject, hit.other), "a wrong shape is listed")
      assert(not hit.inside or hit.t == 0 and subject:overlaps(hit.other), "it is not inside")
      listed[hit.other], last = true, hit.t
    end
  end,

  function(run, input)
    local filter, radius, x, y = run:filter(), 8 * input:size(), input:point()
    local from = input:oneIn(2) and input:integer(-8, 8) * math.pi / 4 or nil
    local outline, n =
      run.world:visibility(x, y, radius, filter, from,
        from and from + input:integer(0, 8) * math.pi / 4)
    checkNumbers(outline, 2 * n)
    for i = 1, 2 * n, 2 do
      assert(run.length(outline[i] - x, outline[i + 1] - y)
        <= radius + run:rounding(x, y, radius) + 1e-150,
        "a point is beyond the radius")
    end
  end,

  function(run, input)
    local width, height, x, y = input:size(), input:size(), input:point()
    local edges, n = run.world:queryEdges(x, y, width, height, namedFilter(run, input))
    checkNumbers(edges, 4 * n)
    for i = 1, 4 * n, 4 do
      local edge = carom.newSegment(edges[i], edges[i + 1], edges[i + 2], edges[i + 3])
      assert(edge:distance(carom.newRectangle(x, y, width, height))
        <= 2 * run:rounding(x, y, width, height),
        "an edge misses the area")
    end
  end,
}
