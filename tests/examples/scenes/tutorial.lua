-- Runs the game of docs/tutorial.md after each of its steps, then plays it by the keys alone.
-- With a path as the next argument, it also writes the page's picture there.
local player = require "player"

local file = assert(io.open("docs/tutorial.md"))
local source, steps, world = "", 0, nil
for code in file:read("*a"):gmatch("```lua love\n(.-)```") do
  source, steps, love.update = source .. code, steps + 1, function() end
  world = assert(loadstring(source .. "\nreturn world", "@docs/tutorial.md"))()
  player.wait(2)
  player.sees("")
end
file:close()
assert(steps == 5)

local hero, lift = world:getShapes("player")[1], world:getShapes("solid")[2]
local function coinsLeft() return tonumber(love.window.getTitle():match("%d+")) end
local function feet() return hero.y + hero.height end

local function runTo(x, ...)
  local isRight = x > hero.x
  player.hold(isRight and "right" or "left", ...)
  player.waitUntil(300, function() return (hero.x > x) == isRight end)
  player.hold()
  player.wait(60)
end

local function writePicture(path)
  local canvas = love.graphics.newCanvas(800, 520)
  canvas:renderTo(function()
    love.graphics.clear(0, 0, 0)
    love.graphics.translate(0, -80)
    love.draw()
    love.graphics.origin()
  end)
  local picture = assert(io.open(path, "wb"))
  picture:write(canvas:newImageData():encode("png"):getString())
  picture:close()
end

player.wait(30)
assert(feet() == 560 and coinsLeft() == 5)

-- Up the ramp, and from there to the ledge.
runTo(245)
assert(feet() == 520 and coinsLeft() == 4)
runTo(130, "space")
assert(feet() == 400 and coinsLeft() == 3)

-- Over to the lift, and up on it.
runTo(330)
assert(coinsLeft() == 2)
runTo(440)
player.waitUntil(400, function() return lift.y > 559 end)
runTo(500, "space")
player.waitUntil(400, function()
  assert(math.abs(feet() - lift.y) < 1e-9)
  return lift.y < 260
end)
if arg[3] then writePicture(arg[3]) end
player.waitUntil(400, function() return lift.y < 245 end)
runTo(620, "space")
runTo(730)
assert(feet() == 240 and coinsLeft() == 0)
