-- A call whose cost followed its length would not return from these.
local carom = require "carom"
local brute = require "support.safety.brute"
local near = require "support.near"
local scenes = require "support.safety.scene"

local FAR = 1e15
local ROUNDING = FAR * 2 ^ -44

describe("a span of 1e15", function()
  local scene, world, wall
  before_each(function()
    scene = scenes.new(300)
    world = scene.world
    wall = world:add(carom.newRectangle(-1e9, -1e9, 1e3, 2e9), "wall")
  end)

  it("is queried", function()
    assert.equal(world:count(), select(2, world:queryCircle(0, 0, FAR)))
    assert.equal(world:count(), select(2, world:queryRectangle(-FAR / 2, -FAR / 2, FAR, FAR)))
    local beam = carom.newCapsule(-FAR, -FAR, FAR, FAR, 100)
    brute.checkQuery(world, nil, function(shape) return beam:overlaps(shape) end,
      world:queryShape(beam), "queryShape")
  end)

  it("is searched for the nearest shape", function()
    local shape, distance = world:nearest(-FAR, 0)
    assert.equal(wall, shape)
    near(FAR - 1e9, distance, ROUNDING)
    assert.is_nil(world:nearest(FAR, FAR, function() return false end))
  end)

  it("is crossed by a ray and a sweep", function()
    assert.equal(wall, (world:raycast(-FAR, 10, FAR, 10)))
    assert.equal(wall, world:raycastAll(-FAR, 10, FAR, 10)[1].other)
    assert.is_nil(world:raycast(-FAR, FAR, FAR, FAR / 2))
    assert.equal(wall, (world:sweep(carom.newCircle(-FAR / 2, 0, 1e3), FAR, 0)))
  end)

  it("is crossed by a move", function()
    for _, response in ipairs { "slide", "touch", "bounce" } do
      local mover = carom.newCircle(-FAR / 2, 0, 1e3)
      local x, _, hits = world:move(mover, FAR / 4, 0, function() return response end)
      assert.equal(wall, hits[1].other)
      assert.is_true(x < wall.x)
    end
  end)

  it("ends as a bounce between two near walls", function()
    world:add(carom.newRectangle(-1e9 + 1e5, -1e9, 1e3, 2e9), "wall")
    local ball = carom.newCircle(-1e9 + 5e4, 0, 1e3)
    local x, _, _, count = world:move(ball, FAR, 0, { wall = "bounce" })
    near(-1e9 + 5e4, x, 5e4)
    near(64, count, 1)
  end)

  it("is crossed by every shape at once", function()
    for i, shape in ipairs(scene.shapes) do shape:setVelocity(i % 2 == 0 and FAR or -FAR, 0) end
    local hitWall = 0
    for _ in world:sweptCollisions(1, "wall", "a") do hitWall = hitWall + 1 end
    assert.is_true(hitWall > 50)
  end)

  it("passes over a map of tiny tiles", function()
    local map = carom.newTileMap(0, 0, 1e-9, 1e-9, 2, { 1, 0, 0, 1 })
    assert.is_true(map:overlaps(carom.newCircle(0, 0, FAR)))
    near(FAR, (map:distance(carom.newCircle(FAR, 0, 0))), ROUNDING)
    assert.is_nil(map:raycast(-FAR, 1e3, FAR, 1e3))
    assert.is_nil(carom.newCircle(-FAR / 2, 1e3, 1):sweep(map, FAR, 0))
  end)

  it("is covered by a shape that is pushed out, or that others are pushed out of", function()
    local giant = world:add(carom.newCircle(0, 0, FAR / 4), "giant")
    assert.is_true(select(3, world:pushOut(scene.ball, "giant")))
    assert.is_true(select(3, world:pushOut(giant, { "b", "c", "wall" })))
    assert.is_false(giant:overlaps(wall))
  end)
end)
