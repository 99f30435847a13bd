local carom = require "carom"
local kinds = require "support.kinds"
local moves = require "support.moves"
local near = require "support.near"

describe("a flip", function()
  it("mirrors every kind about its position, before the turn", function()
    kinds.each(function(shape)
      for _, signs in ipairs { { -1, 1 }, { 1, -1 }, { -1, -1 } } do
        local flipped, expected = shape:clone(), shape:getWorldVertices()
        for i = 1, #expected, 2 do
          local x, y = (expected[i] - shape.x) * signs[1], (expected[i + 1] - shape.y) * signs[2]
          expected[i], expected[i + 1] = shape.x - y, shape.y + x
        end
        flipped.flipX, flipped.flipY, flipped.angle = signs[1] < 0, signs[2] < 0, math.pi / 2
        near(expected, flipped:getWorldVertices(), 0)
        near(expected, flipped:clone():getWorldVertices(), 0)
        assert.same({ signs[1] < 0, signs[2] < 0 }, { flipped.flipX, flipped.flipY })
      end
    end)
  end)

  it("keeps the inside inside, in the world too", function()
    for _, shape in ipairs {
      carom.newRectangle(0, 0, 20, 10), carom.newPolygon(0, 0, { 0, 0, 20, 0, 20, 10 }),
      carom.newPolygon(0, 0, kinds.L_SHAPE),
    } do
      local world = moves.worldOf { shape }
      shape.flipX = true
      assert.same({ shape, 0.5, -20, 5, -1, 0 }, { world:raycast(-30, 5, -10, 5) })
      assert.same({ -1, 0, 2, -20, 5 }, { carom.newCircle(-19, 5, 1):contact(shape) })
    end
  end)

  it("mirrors the one-way side, which reads back as it was given", function()
    local gate = carom.newSegment(0, -10, 0, 10)
    assert.is_nil(gate:getOneWay())
    gate:setOneWay(-2, 0)
    gate.flipX = true
    local world = moves.worldOf { gate }
    assert.equal(20, (world:check(carom.newRectangle(-10, 0, 2, 2), 20, 0)))
    assert.equal(0, (world:check(carom.newRectangle(10, 0, 2, 2), -20, 0)))
    assert.same({ -1, 0 }, { gate:getOneWay() })
  end)

  it("is a boolean, and not for a map", function()
    local map = carom.newTileMap(0, 0, 1, 1, 1, { 1 })
    map.flipX = false
    assert.error_matches(function() map.flipY = true end, "does not flip")
    assert.error_matches(function() carom.newCircle(0, 0, 1).flipX = -1 end, "boolean expected")
  end)
end)

describe("what a shape was given", function()
  it("can be read back", function()
    local box = carom.newRectangle(0, 0, 4, 4, 1, 2.5)
    local map = carom.newTileMap(0, 0, 8, 6, 1, { 1, 1 })
    box.width, box.flipX = 9, true
    assert.same({ 2.25, 2.5 }, { box.ox, box.oy })
    assert.same({ 1, 2, 8, 6 }, { map.columns, map.rows, map.tileWidth, map.tileHeight })
    assert.is_true(carom.newChain(0, 0, { 0, 0, 1, 1 }, true).loop)
    assert.is_false(carom.newChain(0, 0, { 0, 0, 1, 1 }).loop)
    assert.same({}, { map.ox, box.loop, box.rows })
    assert.error_matches(function() map.rows = 0 end, "read only")
    assert.error_matches(function() box.rows = 0 end, "no field 'rows'")
  end)

  it("comes back when its fields do", function()
    local capsule = carom.newCapsule(0.1, 0.1, 0.1, 40.3, 8)
    for field, value in pairs { y = 77.7, angle = 1, scale = 3, flipY = true } do
      local before = capsule[field]
      capsule[field] = value
      capsule[field] = before
      assert.same({ 0.1, 0.1, 0.1, 40.3 }, capsule:getWorldVertices())
    end
  end)
end)
