-- Random changes to families and flags in two worlds, with rollbacks, against brute force.
local carom = require "carom"
local core = require "carom.core"
local newRandom = require "support.random"

local function rootOf(shape) return shape.parent and rootOf(shape.parent) or shape end

local function describeWorld(world)
  local lines = {}
  for i, s in ipairs((world:getShapes())) do
    lines[i] = { s.data, s.parent and s.parent.data, s.x, s.y, s.angle, s.scale, s.flipX, s.vx,
      s.sensor, s.enabled, s.layer }
  end
  return { world:hash(), lines }
end

local function checkPairs(world)
  local shapes, expected, found = world:getShapes(), {}, {}
  for i, a in ipairs(shapes) do
    for j = i + 1, #shapes do
      local b = shapes[j]
      if a.enabled and b.enabled and rootOf(a) ~= rootOf(b) and a:overlaps(b) then
        expected[#expected + 1] = a.data .. " " .. b.data
      end
    end
  end
  for a, b in world:collisions() do found[#found + 1] = a.data .. " " .. b.data end
  assert.same(expected, found)
end

local function play(seed)
  local random, worlds = newRandom(seed), { carom.newWorld(), carom.newWorld() }
  local shapes, saves = {}, {}
  for i = 1, 14 do
    local x, y = random:between(0, 40), random:between(0, 40)
    local shape = i % 2 == 0 and carom.newCircle(x, y, 6) or carom.newRectangle(x, y, 12, 4)
    shapes[i] = worlds[1]:add(shape, "layer" .. i % 3, i)
  end
  local function attach(_, a, b) pcall(a.attach, a, b) end
  local function add(world, a) world:add(rootOf(a)) end
  local steps = {
    attach, attach, attach, add, add,
    function(_, a, b) pcall(a.attach, a, b, random:between(-9, 9), 2, 0.3) end,
    function(_, a) a:detach() end,
    function(_, a) a.x, a.vx = random:between(0, 40), random:integer(-2, 2) end,
    function(_, a, b) a.angle, b.flipX = a.angle + 1, not b.flipX end,
    function(_, a) a.scale = random:between(0.5, 2) end,
    function(_, a, b) a.sensor, b.enabled = not a.sensor, random:chance(0.7) end,
    function(_, a) a.layer = "layer" .. random:integer(0, 3) end,
    function(world, a) world:remove(a) end,
    function(world) world:advance(1) end,
    function(world) saves[#saves + 1] = { world, world:save(), describeWorld(world) } end,
    function()
      local save = #saves > 0 and random:pick(saves)
      if not save then return end
      save[1]:restore(save[2])
      assert.same(save[3], describeWorld(save[1]))
    end,
  }
  for step = 1, 250 do
    local home = worlds[random:chance(0.8) and 1 or 2]
    random:pick(steps)(home, random:pick(shapes), random:pick(shapes))
    for _, shape in ipairs(shapes) do assert(shape.world == rootOf(shape).world) end
    for _, world in ipairs(worlds) do assert(not (core.validate and core.validate(world))) end
    if step % 10 == 0 then checkPairs(worlds[1]) end
  end
end

describe("families and flags", function()
  it("keep to one world, skip their pairs and come back with a restore", function()
    for seed = 1, 25 do play(seed) end
  end)
end)
