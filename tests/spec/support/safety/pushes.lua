-- Calls that move other shapes than their own. Each entry is a label, and a function that adds a
-- row and a stack to a scene and returns the call.
local carom = require "carom"

local function addYard(scene)
  local world, yard = scene.world, {}
  local function add(name, layer, x, y, width, height)
    yard[name] = world:add(carom.newRectangle(x, y + 100, width, height), layer, name)
    scene.shapes[#scene.shapes + 1] = yard[name]
  end
  world:setRule("hero", { deck = "slide", crate = "push", coin = "cross" })
  world:setRule("crate", { deck = "slide", crate = "push", coin = "cross" })
  add("deck", "deck", 0, 0, 90, 4)
  add("roof", "deck", 0, -40, 90, 4)
  add("hero", "hero", 0, -8, 8, 8)
  add("first", "crate", 9, -8, 8, 8)
  add("second", "crate", 18, -8, 8, 8)
  add("top", "crate", 19, -16, 8, 8)
  add("coin", "coin", 20, -24, 2, 2)
  add("post", "deck", 50, -20, 2, 20)
  add("ram", "deck", 64, -12, 4, 4)
  for _, ball in ipairs { carom.newCircle(55, 97, 3), carom.newCircle(59, 92, 3) } do
    scene.shapes[#scene.shapes + 1] = world:add(ball, "crate")
  end
  yard.hero.vx = 6
  return yard
end

local CALLS = {
  { "a move that pushes", function(world, yard) return world:move(yard.hero, 6, 92) end },
  { "a walk that pushes", function(world, yard) return world:walk(yard.hero, 1) end },
  { "an advance that pushes", function(world) return world:advance(1, "hero", nil, {}) end },
  { "a ram that squeezes a ball out of a wedge", function(world, yard)
    return world:moveSolid(yard.ram, 58, 88)
  end },
  { "a lift that crushes a stack", function(world, yard)
    local hits = {}
    return hits, world:moveSolid(yard.deck, 1, 70, nil, { hits = hits, corner = 1 })
  end },
}

local pushes = {}
for i, call in ipairs(CALLS) do
  pushes[i] = {
    label = call[1],
    prepare = function(scene)
      -- Made beforehand, so that nothing can run out of memory once the call is over.
      local yard, results = addYard(scene), { false, false, false, false }
      return function()
        results[1], results[2], results[3], results[4] = call[2](scene.world, yard)
        return results
      end, yard
    end,
  }
end
return pushes
