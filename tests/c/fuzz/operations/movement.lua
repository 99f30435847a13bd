-- Operations that move shapes against others, checked against the promises of movement.
local brute = require "support.safety.brute"
local flatten = require "support.safety.flatten"
local same = require "support.safety.same"

local RESPONSES = { "slide", "slide", "touch", "bounce", "cross", false }

-- A map may hold one-way tiles, which a mover is free to overlap.
local function hasOneWayPart(run, shape)
  if run.oneWay[shape] then return true end
  for i = 0, shape.kind == "tilemap" and 53 or -1 do
    if shape:getTile(i % 9 + 1, math.floor(i / 9) + 1) == 2 then return true end
  end
  return false
end

local function isClear(run, mover, isSolid)
  for _, other in ipairs(run.members) do
    if brute.canTest(mover, other) and isSolid(other) and not hasOneWayPart(run, other)
      and mover:overlaps(other) then
      return false
    end
  end
  return true
end

-- In a pinch it may overlap by rounding, but no solid then pushes it.
local function endsClear(run, mover, isSolid)
  if isClear(run, mover, isSolid) then return true end
  return run.world:fits(mover, mover.x, mover.y, function(_, other)
    return isSolid(other) and "slide" or nil
  end)
end

local function feel(run, input)
  local mover, layer = run:shape(), run:layerOrNil()
  local function isSolid(other) return not layer or other.layer == layer end
  local dx, dy = input:vector()
  local other, nx, ny = run.world:touching(mover, dx, dy, layer)
  assert(not other or isSolid(other) and nx * dx + ny * dy < 0, "what it touches is not in its way")
  run.world:fits(mover, mover.x + dx, mover.y + dy, layer)
end

local function move(run, input)
  local mover, responses = run:shape(), {}
  for _, layer in ipairs(run.LAYERS) do responses[layer] = input:pick(RESPONSES) or nil end
  responses.unused = "slide"
  local function isSolid(other) return (responses[other.layer] or "cross") ~= "cross" end
  local startX, startY = mover:getPosition()
  local goalX, goalY = input:point()
  local wasClear = isClear(run, mover, isSolid)

  local checked = flatten(run.world:check(mover, goalX, goalY,
    function(_, other) return responses[other.layer] end))
  local x, y, hits, count = run.world:move(mover, goalX, goalY, responses, run.out)
  same(checked, flatten(x, y, hits, count), "check with a function against move with a table")
  assert(x == mover.x and y == mover.y, "the mover is not where move says")
  if not wasClear then return end
  assert(endsClear(run, mover, isSolid), "a mover that started clear ends in a solid")
  for _, hit in ipairs(hits) do
    if hit.inside then return end
  end
  assert(run.length(x - startX, y - startY) <= run.length(goalX - startX, goalY - startY)
    + 64 * run:rounding(startX, startY, goalX, goalY), "a mover went farther than asked")
end

local function walk(run, input)
  local mover, layer = run:shape(), run:layerOrNil()
  local function isSolid(other) return not layer or other.layer == layer end
  local options = {
    responses = layer, step = math.abs((input:point())), corner = math.abs((input:point())),
    maxSlope = input:integer(0, 15) / 10, drop = input:pick { true, false, false },
    alongSlope = input:pick { true, false },
  }
  if input:pick { true, false } then options.upX, options.upY = input:point() end
  local wasClear = isClear(run, mover, isSolid)
  mover:setVelocity(input:point())
  local ground = run.world:walk(mover, input:pick { 0, 1 / 60, 1 }, options, run.out)
  assert(not ground or isSolid(ground.other), "the ground is no solid")
  assert(not wasClear or endsClear(run, mover, isSolid), "a character walked into a solid")
end

local function moveSolid(run, input)
  local solid, layer, clear = run:shape(), run:layer(), {}
  local function isSolid(other) return other.layer ~= layer and other ~= solid end
  for _, shape in ipairs((run.world:getShapes(layer))) do
    if shape ~= solid and isClear(run, shape, isSolid) then clear[#clear + 1] = shape end
  end
  local x, y = input:point()
  local movers = input:pick { layer, function(shape) return shape.layer == layer end }
  run.world:moveSolid(solid, x, y, input:pick { false, 0.5, -3 } or nil,
    { movers = movers, solids = isSolid, force = true, carries = input:pick { true, false } },
    run.out)
  assert(x == solid.x and y == solid.y, "the solid is not where it was sent")
  for _, shape in ipairs(clear) do
    assert(endsClear(run, shape, isSolid), "moveSolid pushed a mover into a solid")
  end
end

return {
  move, move, walk, feel, moveSolid,

  function(run)
    local shape, layer = run:shape(), run:layerOrNil()
    local x, y, free = run.world:pushOut(shape, layer)
    assert(x == shape.x and y == shape.y, "the shape is not where pushOut says")
    local function isSolid(other) return not layer or other.layer == layer end
    assert(not free or endsClear(run, shape, isSolid), "pushOut left a shape in a solid")
  end,

  function(run, input)
    local layer, clear = run:layer(), {}
    local function isSolid(other) return other.layer ~= layer end
    for _, shape in ipairs((run.world:getShapes(layer))) do
      if isClear(run, shape, isSolid) then clear[#clear + 1] = shape end
    end
    run.world:separate(layer, "slide", input:integer(1, 3))
    for _, shape in ipairs(clear) do
      assert(endsClear(run, shape, isSolid), "separate pushed a shape into a solid")
    end
  end,
}
