local art, carom, game, kit = require "art", require "carom", require "game", require "kit"

local graphics = love.graphics
local swish, thud = kit.tone(900, 300, 0.1), kit.tone(160, 60, 0.25)

function love.keypressed(key)
  if key == "space" and game.swing() then swish(0.5) end
  if key == "r" then game.start() end
  if key == "escape" then love.event.quit() end
end

function love.update(dt)
  if game.update(math.min(dt, 1 / 20), kit.arrows()) then thud() end
end

-- Draws a glow only within an outline from `visibility`, which is a fan of triangles round the eye.
local function drawLight(outline, x, y, radius)
  graphics.stencil(function()
    for i = 1, #outline, 2 do
      local k = (i + 1) % #outline + 1
      graphics.polygon("fill", x, y, outline[i], outline[i + 1], outline[k], outline[k + 1])
    end
  end)
  graphics.setStencilTest("greater", 0)
  graphics.draw(art.glow, x, y, 0, radius / 64, nil, 64, 64)
  graphics.setStencilTest()
end

local function drawSprite(image, shape, alpha)
  kit.colour(0xffffff, alpha)
  local half = image:getWidth() / 2
  graphics.draw(image, shape.x, shape.y, shape.angle, 1, 1, half, half)
end

local function drawLights()
  local lamp = game.lamp
  graphics.setBlendMode("add")
  kit.colour(0xffb454, 0.5)
  drawLight(lamp.light, lamp.x, lamp.y, game.LAMP_REACH)
  for _, guard in ipairs(game.guards) do
    kit.colour(guard.data.seesThief and 0xff3b30 or 0x8fc4ff, 0.5)
    if guard.enabled then drawLight(guard.data.cone, guard.x, guard.y, game.SIGHT) end
  end
  graphics.setBlendMode("alpha")
  kit.colour(0xfff3d0)
  graphics.circle("fill", lamp.x, lamp.y, 6)
end

local function drawBlade()
  local blade = game.blade
  kit.colour(0xffffff, 0.25)
  graphics.arc("fill", blade.x, blade.y, 44, blade.angle - 0.7, blade.angle)
  kit.colour(0xf2f4f8)
  graphics.polygon("fill", (blade:getWorldVertices()))
end

function love.draw()
  kit.colour(0xffffff)
  graphics.draw(art.floor)
  drawLights()
  kit.colour(0xffffff)
  graphics.draw(art.walls)
  drawSprite(art.gem, game.gem)
  for _, guard in ipairs(game.guards) do
    drawSprite(art.guard, guard, guard.enabled and 1 or 0.35)
  end
  if game.blade.enabled then drawBlade() end
  drawSprite(art.thief, game.thief)
  if love.keyboard.isDown("tab") then carom.draw(game.world) end

  kit.bar(0, "Arrows: sneak     Space: swing     Take the gem",
    game.isLit and "In the light" or "In shadow")
  kit.colour(0xff3b30)
  graphics.rectangle("fill", 0, 26, 800 * game.alarm, 3)
  if game.state == "won" then kit.banner("The gem is yours", "R plays again") end
  if game.state == "caught" then kit.banner("Caught", "R tries again") end
end
