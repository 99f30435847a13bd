-- Each limit from both sides. tests/c/limits.lua has those that take much memory to reach.
local carom = require "carom"
local brute = require "support.safety.brute"
local same = require "support.safety.same"
local scenes = require "support.safety.scene"

local function checkRefused(words, ...)
  local ok, message = pcall(...)
  assert.is_false(ok)
  assert.matches(words, message, 1, true)
end

-- On a parabola, so that no vertex is dropped as collinear.
local function outline(count)
  local vertices = {}
  for i = 1, count do vertices[i] = { i, i * i } end
  return vertices
end

describe("the limit", function()
  it("on vertices is 10,000, not counting a closing repeat", function()
    local most = outline(10000)
    most[10001] = most[1]
    assert.equal(20000, #carom.newPolygon(0, 0, most):getVertices())
    checkRefused("10000", carom.newPolygon, 0, 0, outline(10001))
    checkRefused("10000", carom.newChain, 0, 0, outline(10002))
  end)

  it("on a slope's vertices is 64", function()
    assert.equal("tilemap", carom.newTileMap(0, 0, 5000, 5000, 1, { 1 }, { outline(64) }).kind)
    checkRefused("64", carom.newTileMap, 0, 0, 5000, 5000, 1, { 1 }, { outline(65) })
  end)

  it("on kinds of slope is 4,096", function()
    local kinds = {}
    for i = 1, 4096 do kinds[i] = { 0, 8, 8, 8, 8, 0 } end
    local map = carom.newTileMap(0, 0, 8, 8, 1, { 4096 + 0xE0000000 }, kinds)
    assert.are_not.equal(map:contains(1, 1), map:contains(7, 7))
    kinds[4097] = kinds[1]
    checkRefused("4096", carom.newTileMap, 0, 0, 8, 8, 1, { 1 }, kinds)
  end)

  it("on layers is 256 in use", function()
    local world, shapes = carom.newWorld(), {}
    for i = 1, 256 do shapes[i] = world:add(carom.newCircle(i, 0, 1), "layer" .. i) end
    local extra = world:add(carom.newCircle(0, 0, 1), "layer1")
    checkRefused("256", world.add, world, carom.newCircle(0, 0, 1), "new")
    checkRefused("256", function() extra.layer = "new" end)
    assert.equal("layer1", extra.layer)

    shapes[2].layer = "renamed"
    world:remove(shapes[3])
    extra.layer = "new"
    assert.same({ 0, 0, 1, 1 },
      { world:count("layer2"), world:count("layer3"), world:count("renamed"), world:count("new") })
    brute.checkSound(world)
  end)

  it("on passes of separate is 1,000", function()
    local world = scenes.new().world
    assert.equal(0, world:separate("a", "none", 1000))
    checkRefused("1000", world.separate, world, "a", nil, 1001)
  end)

  it("on filters that call one another is 64", function()
    local world = scenes.new().world
    local function nest(depth)
      return select(2, world:queryPoint(8, 10, function() return depth == 1 or nest(depth - 1) end))
    end
    assert.equal(1, nest(64))
    checkRefused("64", nest, 65)
    assert.equal(1, nest(64))
  end)

  it("on magnitude holds for computed positions too, and then nothing moves", function()
    local scene = scenes.new()
    scene.pill:setPosition(1e15, 0)
    scene.pill:setVelocity(1, 0)
    local before = scenes.snapshot(scene)
    checkRefused("1e15", scene.pill.translate, scene.pill, 1, 0)
    checkRefused("1e15", scene.world.advance, scene.world, 1)
    checkRefused("1e15", scene.ball.fitSprite, scene.ball, 1e15, 0, 2, 2)
    same(before, scenes.snapshot(scene), "the scene")
  end)
end)
