-- Starts the game named on the command line and plays it, at 60 frames a second of game time.
local player = { sounds = 0 }

local held, mouseX, mouseY = {}, 0, 0

function love.keyboard.isDown(...)
  for _, key in ipairs { ... } do
    if held[key] then return true end
  end
  return false
end

function love.mouse.getPosition() return mouseX, mouseY end

local sourceMethods = debug.getregistry().Source
local play = sourceMethods.play
function sourceMethods.play(source)
  player.sounds = player.sounds + 1
  return play(source)
end

-- LÖVE looks for a file in the folder that it was started on, which is not the game's here.
local folder, newImage = "lua/examples/" .. arg[2] .. "/", love.graphics.newImage
function love.graphics.newImage(source)
  if type(source) ~= "string" then return newImage(source) end
  local file = assert(io.open(folder .. source, "rb"))
  local bytes = file:read("*a")
  file:close()
  return newImage(love.filesystem.newFileData(bytes, source))
end

local read = love.filesystem.read
function love.filesystem.read(path)
  local file = io.open(folder .. path, "rb")
  if not file then return read(path) end
  local bytes = file:read("*a")
  file:close()
  return bytes, #bytes
end

math.randomseed(1)
if arg[2] ~= "tutorial" then dofile(folder .. "main.lua") end

-- Holds exactly these keys.
function player.hold(...)
  local before = held
  held = {}
  for _, key in ipairs { ... } do
    held[key] = true
    if love.keypressed and not before[key] then love.keypressed(key) end
  end
end

function player.point(x, y)
  mouseX, mouseY = x, y
  if love.mousemoved then love.mousemoved(x, y) end
end

function player.wait(frames)
  for _ = 1, frames do love.update(1 / 60) end
end

-- Plays until `done` returns true, which must take no more than `frames`.
function player.waitUntil(frames, done)
  for _ = 1, frames do
    love.update(1 / 60)
    if done() then return end
  end
  error("still waiting after " .. frames .. " frames", 2)
end

-- Draws a frame, and returns whether its text matches the pattern.
function player.sees(pattern)
  local texts, print = {}, love.graphics.print
  function love.graphics.print(text, ...)
    texts[#texts + 1] = text
    print(text, ...)
  end
  love.graphics.clear()
  love.draw()
  love.graphics.present()
  love.graphics.print = print
  return table.concat(texts, "\n"):find(pattern) ~= nil
end

return player
