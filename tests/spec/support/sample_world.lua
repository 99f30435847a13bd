-- Returns a function that makes a small world with every kind of shape, field, rule and tile.
local carom = require "carom"

local function with(shape, fields)
  for name, value in pairs(fields) do
    if name == "oneWay" then shape:setOneWay(value[1], value[2]) else shape[name] = value end
  end
  return shape
end

local function newMap()
  local kinds = {
    [2] = "oneway", [3] = { 16, 0, 16, 16, 0, 16 }, [4] = false, [0.5] = "solid", [true] = "solid",
    rock = with(carom.newCircle(8, 8, 3), { scale = 2 }),
    shelf = carom.newCompound(0, 2, {
      with(carom.newRectangle(0, 0, 16, 4), { oneWay = { 0, -1 } }), carom.newSegment(8, 4, 8, 14),
    }),
  }
  return carom.newTileMap(0, 200, 16, 16, 6, {
    0, 1, 2, 3, 3 + 0x80000000, 4,
    0.5, true, false, "rock", "shelf", "3",
  }, kinds, { 0, 8, 16, 8, 16, 16, 0, 16 })
end

return function()
  local world = carom.newWorld {
    player = { solid = "slide", crate = "push", coin = "cross", spring = "bounce" },
    slime = { solid = "touch", slime = "yield" },
    shot = "touch",
    start = {},
  }
  local sword = world:add(carom.newSegment(0, 0, 12, 0), "shot", "sword")
  local player = world:add(with(carom.newRectangle(20, 30, 12, 24, 6, 24), {
    vx = 3, vy = -4, angle = 0.5, scale = 2, weight = 5, flipX = true, oneWay = { 3, -4 },
  }), "player", "player")
  sword:attach(player, 4, -8, 0.25)
  with(sword, { scale = 3, flipY = true, vx = 7, enabled = false })
  world:add(with(carom.newCircle(60, 10, 4), { sensor = true }), "coin"):attach(sword, 6, 0)
  world:add(carom.newCapsule(0.1, 50, 100.7, 60, 2), "slime")
  world:add(with(carom.newCapsule(0, 0, 0, 10, 3), { x = 80, y = 20 }), "slime")
  world:add(carom.newPolygon(120, 0, { 10, 10, 10, 0, 0, 0, 4, 4, 0, 10 }), "crate")
  world:add(carom.newPolygon(140, 0, { 0, 0, 30, 0, 30, 30, 0, 30 }, { { 5, 5, 5, 9, 9, 5 } }))
  world:add(carom.newChain(0, 100, { 0, 0, 10, 5, 20, 0 }), "solid")
  world:add(with(carom.newChain(40, 100, { 0, 0, 10, 5, 20, 0 }, true), { flipY = true }), "solid")
  world:add(carom.newCompound(100, 100, {
    with(carom.newCircle(0, -4, 4), { layer = "head", data = "head", weight = 2, sensor = true }),
    with(carom.newRectangle(-4, 0, 8, 12), { angle = 0.125, oneWay = { 0, -1 }, vy = 1 }),
  }), "solid")
  world:add(newMap(), "solid")
  return world
end
