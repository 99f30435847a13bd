local carom = require "carom"
local flatten = require "support.safety.flatten"
local rounds = require "support.rounds"
local same = require "support.safety.same"
local scenes = require "support.safety.scene"

local LAYERS = { "a", "b", "c" }

local function age(scene, random)
  local world = scene.world
  for frame = 1, 60 do
    local reach = random:pick { 0.1, 3, 40 }
    for _ = 1, random:pick { 1, 10, 150 } do
      local shape, roll = random:pick(scene.shapes), random:unit()
      if roll < 0.1 then
        world:remove(shape)
      elseif roll < 0.4 then
        world:add(shape, random:pick(LAYERS))
      elseif roll < 0.5 and shape ~= scene.map then
        shape.angle, shape.scale = random:between(-4, 4), random:pick { 0.01, 1, 1, 5 }
      else
        shape:translate(random:between(-reach, reach), random:between(-reach, reach))
      end
      if shape.x * shape.x + shape.y * shape.y > 1e4 then shape:setPosition(20, 20) end
    end
    scene.map:setTile(random:integer(1, 3), random:integer(1, 2), random:integer(0, 3))
    world:queryCircle(20, 20, reach, random:pick(LAYERS))
    if frame % 3 == 0 then world:collisions(random:pick(LAYERS)) end
    if frame == 20 and random:chance(0.3) then world:clear() end
  end
end

-- From the constructors, since a clone might copy what the old shape has cached.
local function rebuild(old, crowd)
  local fresh = scenes.new(crowd)
  fresh.world = carom.newWorld()
  for _, shape in ipairs((old.world:getShapes())) do
    local twin = fresh[shape.data]
    if shape == old.map then
      for i = 0, 5 do
        local column, row = i % 3 + 1, i % 2 + 1
        twin:setTile(column, row, shape:getTile(column, row))
      end
    else
      twin.angle, twin.scale = shape.angle, shape.scale
    end
    twin:setPosition(shape:getPosition())
    fresh.world:add(twin, shape.layer)
  end
  return fresh
end

local function answers(world)
  local all = { scenes.drain(world:collisions()), scenes.drain(world:sweptCollisions(4, "a", "b")) }
  local function add(...) all[#all + 1] = flatten(...) end
  for i = 0, 7 do
    local probe = carom.newCircle(i * 9 - 10, 50 - i * 7, 2)
    add(world:queryCircle(probe.x, probe.y, 15))
    add(world:nearest(probe.x, probe.y))
    add(world:raycast(probe.x, probe.y, 20, 20))
    add(world:raycastAll(probe.x, probe.y, 20, 20))
    add(world:sweep(probe, 30, 5))
    add(world:check(probe, 20, 20))
    add(world:pushOut(probe))
  end
  for _, shape in ipairs((world:getShapes())) do
    if shape.kind == "circle" and shape.layer == "a" then shape.layer = "crowd" end
  end
  add(world:separate("crowd", "slide"), world:getPositions("crowd"))
  return flatten(all)
end

describe("a world with a long past", function()
  it("answers bit for bit as one built afresh", function()
    rounds(6, function(random)
      local crowd = random:pick { 5, 60, 200 }
      local old = scenes.new(crowd)
      age(old, random)
      local fresh = rebuild(old, crowd)
      same(answers(fresh.world), answers(old.world), "the answers")
    end)
  end)
end)
