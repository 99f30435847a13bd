-- carom with no window: two of the games played from a script, then a swarm of 10,000 circles.
-- Usage: lua5.4 lua/examples/demo/main.lua picture.svg
package.path = arg[0]:gsub("[^/\\]*$", "") .. "../?.lua;" .. package.path

local carom = require "carom"

local picturePath = assert(arg[1], "give the path of the SVG picture to write")

local function desert()
  print("Desert: a robot drives among rocks")
  local game, frame, last = require "desert.game", 0, "clear"
  local legs = { { 0, -1, 24 }, { 1, 0, 52 }, { 0, 1, 50 }, { 1, 0, 130 } } -- dx, dy, frames
  for _, leg in ipairs(legs) do
    for _ = 1, leg[3] do
      frame = frame + 1
      game.update(1 / 60, leg[1], leg[2])
      local _, boxes = game.world:getShapes(function(shape)
        return shape.layer == "rock" and game.boxesOverlap(shape)
      end)
      local state = game.against and "BEEP: the circles meet"
        or boxes > 0 and "the boxes overlap, the circles do not" or "clear"
      if state ~= last then
        print(("  frame %3d  at %3.0f, %3.0f  %s"):format(frame, game.robot.x, game.robot.y, state))
      end
      last = state
    end
  end
end

local function meteor()
  print("\nMeteor: a ship of radius 24 flies past a meteor of radius 55 at 300, 200")
  local game = require "meteor.game"
  for x = 180, 420, 40 do
    game.update(x, 140)
    print(("  ship at %d, 140  centres %5.1f apart%s"):format(x, game.distance,
      game.hit and "  HIT" or ""))
  end
end

local function swarm(count, frames)
  local world, side, random = carom.newWorld(), 16 * math.sqrt(count), math.random
  math.randomseed(1)
  for _ = 1, count do
    local circle = carom.newCircle(side * random(), side * random(), 2 + 4 * random())
    world:add(circle, "free"):setVelocity(4 * random() - 2, 4 * random() - 2)
  end

  local found, started = 0, os.clock()
  for frame = 1, frames do
    world:advance(frame % 20 < 10 and 1 or -1) -- To and fro, so that the swarm does not thin out.
    for _ in world:collisions() do found = found + 1 end
  end
  local milliseconds = (os.clock() - started) * 1000 / frames
  print(("\nSwarm: %d moving circles, %d frames"):format(count, frames))
  print(("  %.0f overlapping pairs a frame, found in %.2f ms"):format(found / frames, milliseconds))
  return world
end

local function writePicture(world)
  for a, b in world:collisions() do a.layer, b.layer = "overlapping", "overlapping" end
  local corner = carom.newRectangle(0, 0, 480, 300)
  local file = assert(io.open(picturePath, "w"))
  assert(file:write(carom.toSVG(world, function(circle) return circle:overlaps(corner) end)))
  assert(file:close())
  print("\nA corner of the swarm is in " .. picturePath)
end

desert()
meteor()
writePicture(swarm(10000, 300))
