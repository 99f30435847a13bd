-- Checks a world's answers against tests of one shape at a time, which use no world or index.
local carom = require "carom"
local core = require "carom.core"
local validation = require "support.validation"

local brute = {}

local function sameShapes(expected, actual, label)
  for i = 1, math.max(#expected, #actual) do
    if expected[i] ~= actual[i] then
      error(("%s: result %d should be %s, not %s"):format(label, i, tostring(expected[i]),
        tostring(actual[i])), 2)
    end
  end
end
brute.sameShapes = sameShapes

local function rootOf(shape) return shape.parent and rootOf(shape.parent) or shape end

function brute.canTest(a, b)
  return a.enabled and b.enabled and rootOf(a) ~= rootOf(b)
    and (a.kind ~= "tilemap" or b.kind ~= "tilemap")
end

-- Returns {a1, b1, a2, b2, ...} in the order of world:collisions.
function brute.pairs(world, test, layerA, layerB)
  local shapes, found = world:getShapes(), {}
  layerB = layerB or layerA
  for i, a in ipairs(shapes) do
    if not layerA or a.layer == layerA then
      for j = layerA == layerB and i + 1 or 1, #shapes do
        local b = shapes[j]
        if (not layerB or b.layer == layerB) and brute.canTest(a, b) and test(a, b) then
          found[#found + 1], found[#found + 2] = a, b
        end
      end
    end
  end
  return found
end

function brute.checkCollisions(world, layerA, layerB)
  local found = {}
  for a, b in world:collisions(layerA, layerB) do found[#found + 1], found[#found + 2] = a, b end
  sameShapes(brute.pairs(world, carom.overlaps, layerA, layerB), found, "collisions")
end

-- Checks that `found` lists just those shapes of the filter that pass `test`.
function brute.checkQuery(world, filter, test, found, label)
  local expected = {}
  for _, shape in ipairs((world:getShapes(filter))) do
    if test(shape) then expected[#expected + 1] = shape end
  end
  sameShapes(expected, found, label)
end

-- Checks that the world's counts, its shapes' fields and its index agree with one another.
function brute.checkSound(world)
  if core.validate then validation.check(world, "the calls so far") end
  local shapes, count = world:getShapes()
  assert(count == #shapes and count == world:count(), "the count is wrong")
  local perLayer = {}
  for _, shape in ipairs(shapes) do
    assert(shape.world == world and world:has(shape), "a listed shape is not in the world")
    perLayer[shape.layer] = (perLayer[shape.layer] or 0) + 1
  end
  for layer, expected in pairs(perLayer) do
    assert(world:count(layer) == expected, "a layer's count is wrong")
  end
  brute.checkCollisions(world)
  local probe = carom.newCircle(15, 12, 9)
  brute.checkQuery(world, nil, function(shape) return shape.enabled and probe:overlaps(shape) end,
    world:queryShape(probe), "queryShape")
end

return brute
