-- A traced sprite of 300 vertices, which faces away from a traced wall that it stands beside. A
-- flip puts its arm into that wall.
local carom = require "carom"

local scene = {}

local function traced(width, height, isOpaque, x, y, options)
  return carom.newSpriteShape(x, y, {
    getDimensions = function() return width, height end,
    getPixel = function(_, column, row) return 1, 1, 1, isOpaque(column, row) and 1 or 0 end,
  }, options)
end

local function isInSprite(x, y)
  local across, down = (x + 0.5 - 30) / (24 + 2.7 * math.sin(y / 2)), (y + 0.5 - 50) / 50
  return across * across + down * down < 1
    or x >= 30 and x < 84 and math.abs(y - 40 - x / 4) < 4
end

local function isInGround(x, y)
  return x < 60 + 6 * math.sin(y / 9) or y > 200 + 3 * math.sin(x / 11)
end

function scene.new()
  local world = carom.newWorld()
  world:add(traced(320, 240, isInGround, 0, 0), "ground")
  local hero = world:add(traced(84, 100, isInSprite, 100, 140, { ox = 30, oy = 50 }), "hero")
  for _ = 1, 60 do
    hero:setVelocity(-120, hero.vy + 15)
    world:walk(hero, 1 / 60, { step = 2 })
  end
  return { world = world, hero = hero, x = hero.x, y = hero.y }
end

local function walking(isFlipped)
  return function(level)
    local hero, options, out = level.hero, { step = 2 }, {}
    return {
      prepare = function()
        hero.x, hero.y, hero.flipX = level.x, level.y, isFlipped
        hero:setVelocity(-120, 15)
      end,
      frame = function() level.world:walk(hero, 1 / 60, options, out) end,
      result = function()
        return level.world:fits(hero, hero.x, hero.y) and hero.x > 60 and 1 or 0
      end,
    }
  end
end

scene.flipped, scene.beside = walking(true), walking(false)

return scene
