-- Operations that move whole layers against others.
local carom = require "carom"

local RESPONSES = { "slide", "slide", "touch", "bounce", "cross", false }

local function takesPart(shape) return not shape.sensor and not shape.parent end

local function countPairs(world, layers)
  local count = 0
  for a, b in world:collisions(layers) do
    if takesPart(a) and takesPart(b) then count = count + 1 end
  end
  return count
end

return {
  function(run, input) run:shape().weight = input:size() / input.scale end,

  function(_, input)
    local count = input:integer(1, 8)
    carom.setThreads(count)
    assert(carom.getThreads() == count, "the count of threads is not kept")
  end,

  function(run, input)
    local layers = { run:layer(), run:layer() }
    local solids = not input:oneIn(3) and run:filter()
    local overlapping = run.world:separate(layers, solids, input:integer(0, 6))
    assert(overlapping == countPairs(run.world, layers), "separate miscounts the pairs")
  end,

  function(run, input)
    local layer, responses = run:layer(), { unused = "slide" }
    for _, name in ipairs(run.LAYERS) do responses[name] = input:pick(RESPONSES) or nil end
    local function respond(_, other) return responses[other.layer] end
    local first, dt = run.world:getShapes(layer)[1], input:pick { 1, 0.125, 0, -1 }
    if not first then return end
    local x, y = run.world:check(first, first.x + first.vx * dt, first.y + first.vy * dt, responses)
    local hits = run.world:advance(dt, layer, input:oneIn(2) and respond or responses, run.out)
    assert(first.x == x and first.y == y, "advance ends elsewhere than move")
    for _, hit in ipairs(hits) do assert(hit.mover.layer == layer, "a hit has the wrong mover") end
  end,

  function(run, input)
    local layers, responses = { run:layer(), run:layer() }, {}
    for _, name in ipairs(run.LAYERS) do responses[name] = input:pick(RESPONSES) or nil end
    responses[layers[1]], responses[layers[2]] = "yield", input:pick { "yield", "yield", "cross" }
    local function respond(_, other) return responses[other.layer] end
    local dt = input:pick { 1, 0.125, 0, -1 }
    run.world:advance(dt, layers, input:oneIn(3) and respond or responses, run.out)
    for _, number in ipairs((run.world:getPositions(layers))) do
      assert(math.abs(number) <= 1e15, "giving way left a shape nowhere")
    end
  end,
}
