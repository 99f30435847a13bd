-- Plays a character in a random cave, and raises an error at the first frame that a player could
-- see is wrong. The specs and the soak both run on this.
local cave = require "support.cave"
local context = require "support.context"
local frames = require "support.frames"
local near = require "support.near"
local workOf = require("carom.core").movementWork

local abs = math.abs

local SIZES = { { 1.0, 0 }, { 1.0, 0 }, { 0.02, 0 }, { 0.1, 0.3 }, { 1000.0, 0 }, { 1.0, 2 ^ 20 } }
-- In the numbers of the case: a distance that no one sees, and a probe that is far longer.
local UNSEEN, PROBE = 1e-5, 0.02
local MOST_WORK = 20000

local function randomFrame(random)
  local size, way = random:pick(SIZES), random:integer(1, 6)
  return frames.new {
    scale = size[1], shift = size[2], mirrored = way == 1,
    quarters = way == 2 and random:integer(1, 3) or nil, angle = way == 3 and random:between(0, 6),
  }
end

-- Whether the character, shifted by dx, dy, would be in one of the shapes by more than `depth`.
-- This asks only about pairs of shapes, and nothing of movement.
local function sinksIn(game, shapes, dx, dy, depth)
  local probe = game.probe
  probe:setPosition(game.shape:getPosition())
  probe:translate(game.f:vector(dx, dy))
  for _, other in ipairs(shapes) do
    if probe:overlaps(other) and (select(3, probe:contact(other)) or 0) > game.f:length(depth) then
      return true
    end
  end
  return false
end

local function isBarred(game, dx, dy)
  return sinksIn(game, game.solids, dx, dy, UNSEEN / 10)
    or sinksIn(game, game.ledges, dx, dy, UNSEEN / 10)
end

local function hasFloorWithin(game, depth)
  for _, shapes in ipairs { game.solids, game.ledges } do
    for _, other in ipairs(shapes) do
      if game.shape:sweep(other, game.f:vector(0, depth)) then return true end
    end
  end
  return false
end

local function checkVelocity(game, frame)
  local f, shape = game.f, game.shape
  local vx, vy = f:caseDirection(shape.vx / f.scale, shape.vy / f.scale)
  if abs(vx - frame.vx) > UNSEEN then
    near(0, vx, UNSEEN, "a level speed that has changed")
    assert(frame.wall or frame.ceiling, "it lost its level speed to nothing")
  end
  -- One that drops through a slope keeps the pace at which it was going downhill.
  if abs(vy - frame.vy) > UNSEEN and not (game.options.drop and vy > frame.vy and vy > 0) then
    near(0, vy, UNSEEN, "a speed up or down that has changed")
    assert(frame.hasMetFloor or frame.ceiling or frame.wall, "its rise or fall ended at nothing")
  end
  assert(not frame.ground or vy < UNSEEN, "it falls while it stands")
end

local function checkProgress(game, frame)
  local wishX, wishY, corner = frame.vx * frame.dt, frame.vy * frame.dt, game.options.corner
  local way, hasCause = frame.vx > 0 and 1 or -1, frame.wall or frame.ceiling
  local mayRound = corner > 0 and frame.count > 0
  if frame.vx ~= 0 and (wishX - frame.dx) * way > UNSEEN then
    assert(hasCause or mayRound, "it was held back with no wall or ceiling")
    assert(hasCause or abs(frame.dx) + abs(frame.dy) > UNSEEN, "it hangs")
  end
  if wishY < 0 and frame.dy > wishY + UNSEEN then
    assert(hasCause or mayRound, "its rise was held back with no ceiling")
  elseif wishY > 0 and frame.dy < wishY - UNSEEN then
    assert(frame.hasMetFloor or hasCause or mayRound or frame.stood or frame.mayHaveStood,
      "its fall was held back with no ground")
  end
  if abs(frame.dx) + abs(frame.dy) > UNSEEN then return end
  -- Whatever it names as the cause of a standstill is really there.
  assert(frame.vx == 0 or isBarred(game, way * PROBE, 0), "it is stuck, though the way is free")
  -- One that walks off an edge begins to fall in the next frame.
  assert(wishY <= 0 or frame.ground or frame.stood, "it is held up with no ground")
  assert(wishY >= 0 or isBarred(game, 0, -PROBE), "it cannot rise, though the way is free")
end

local function checkPlace(game, frame)
  assert(not sinksIn(game, game.solids, 0, 0, UNSEEN), "it is in a solid")
  assert(game.world:fits(game.shape, game.shape:getPosition()), "it does not fit where it is")
  -- It may stand on the very edge of a step.
  assert(not frame.ground or isBarred(game, 0, PROBE)
    or isBarred(game, PROBE, PROBE) or isBarred(game, -PROBE, PROBE), "it stands on nothing")
  assert(not frame.ground or frame.ground.other.kind == "tilemap"
    or not sinksIn(game, { frame.ground.other }, 0, 0, UNSEEN), "it hangs in its ground")
  assert(not frame.wasInside, "it started in a solid")
  if frame.stood and frame.vx == 0 and frame.vy >= 0 and not game.options.drop then
    assert(frame.ground, "it lost its ground while standing still")
    assert(abs(frame.dx) < UNSEEN and frame.dy < UNSEEN, "it crept")
  end
end

-- Whether the character, a share of the way through a frame, is on its way through a ledge and has
-- a point above its feet. That is an arm or a head, by which it is not to hang.
local function passesWithArm(game, frame, share, x, y)
  local f, back = game.f, share - 1
  local _, height = f:caseDirection(x - frame.fromX, y - frame.fromY)
  return height / f.scale - share * frame.dy < game.halfHeight - PROBE
    and sinksIn(game, game.ledges, back * frame.dx, back * frame.dy - PROBE, UNSEEN)
end

-- One that falls freely into the top of a ledge, from clear above it, must have stopped there.
local function checkLedges(game, frame)
  if frame.count > 0 or frame.stood or frame.dy < 1 or game.options.drop then return end
  local f, probe = game.f, game.probe
  for _, ledge in ipairs(game.ledges) do
    probe:setPosition(frame.fromX, frame.fromY)
    local t, x, y, nx, ny = probe:sweep(ledge, f:vector(frame.dx, frame.dy))
    assert(not t or t == 0 or t > 0.9 or select(2, f:caseDirection(nx, ny)) > -0.999
      or passesWithArm(game, frame, t, x, y), "it fell through a ledge")
  end
end

local function play(game, frame)
  local world, shape, f = game.world, game.shape, game.f
  frame.fromX, frame.fromY = shape:getPosition()
  local fromX, fromY = f:casePoint(frame.fromX, frame.fromY)
  frame.mayHaveStood = hasFloorWithin(game, game.margin + PROBE)
  local work = workOf(shape.world)
  frame.ground, frame.wall, frame.ceiling, frame.hits, frame.count =
    world:walk(shape, frame.dt, game.options, game.out)
  assert(workOf(shape.world) - work < MOST_WORK, "the call was slow")
  local x, y = f:casePoint(shape:getPosition())
  frame.dx, frame.dy = x - fromX, y - fromY
  for _, hit in ipairs(frame.hits) do
    frame.hasMetFloor = frame.hasMetFloor or select(2, f:caseDirection(hit.nx, hit.ny)) < -0.01
    frame.wasInside = frame.wasInside or hit.inside
  end
  frame.hasMetFloor = frame.hasMetFloor or frame.stood or frame.mayHaveStood
  checkPlace(game, frame)
  checkLedges(game, frame)
  checkVelocity(game, frame)
  checkProgress(game, frame)
end

-- Plays for `count` frames, and returns that number. `tamper(game)` may first plant a fault.
return function(random, count, tamper)
  local game, stood = cave.new(random, randomFrame(random)), false
  game.probe, game.out = game.shape:clone(), {}
  if tamper then tamper(game) end
  for nth = 1, count do
    local frame, x, y = { stood = stood }, game.f:casePoint(game.shape:getPosition())
    frame.dt, frame.vx, frame.vy = cave.steer(random, game, stood)
    context(function()
      return ("as a %s, on frame %d from %.17g, %.17g at %g, %g for %g, in %s"):format(
        game.name, nth, x, y, frame.vx, frame.vy, frame.dt, game.f.name)
    end, function() play(game, frame) end)
    stood = frame.ground ~= nil
  end
  return count
end
