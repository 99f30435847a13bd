local carom = require "carom"
local newRandom = require "support.random"

describe("getPositions and setPositions", function()
  local world
  before_each(function() world = carom.newWorld() end)

  local function addRow(count, layer)
    local shapes = {}
    for i = 1, count do shapes[i] = world:add(carom.newCircle(i, -i, 1), layer) end
    return shapes
  end

  for _, others in ipairs { 0, 60000 } do
    it(("keep to add order after shapes come and go, among %d others"):format(others), function()
      local random, shapes = newRandom(1), addRow(200, "unit")
      addRow(others, "other")
      for _ = 1, 100 do
        local shape = table.remove(shapes, random:integer(1, #shapes))
        world:remove(shape)
        shapes[#shapes + 1] = world:add(shape, "unit")
      end
      local expected, given = {}, {}
      for i, shape in ipairs(shapes) do
        expected[2 * i - 1], expected[2 * i] = shape:getPosition()
        given[2 * i - 1], given[2 * i] = 10 * i, 0.5
      end
      assert.same({ expected, 200 }, { world:getPositions("unit") })
      world:setPositions("unit", given)
      for i, shape in ipairs(shapes) do assert.same({ 10 * i, 0.5 }, { shape:getPosition() }) end
    end)
  end

  it("put a parent and all that hang from it where they are told, in any order", function()
    local shapes = addRow(5, "unit")
    shapes[1]:attach(shapes[2])
    shapes[2]:attach(shapes[4])
    shapes[5]:attach(shapes[1])
    local unlisted = world:add(carom.newCircle(1, 0, 1), "hat")
    unlisted:attach(shapes[1])
    local given = { 10, 11, 20, 22, 30, 33, 40, 44, 50, 55 }
    world:setPositions("unit", given)
    assert.same(given, (world:getPositions("unit")))
    assert.same({ 10, 12 }, { unlisted:getPosition() })
  end)

  it("change nothing if the last number is bad", function()
    addRow(2, "unit")
    for _, bad in ipairs { 0 / 0, math.huge, -2e15, "far", false } do
      assert.error_matches(function() world:setPositions("unit", { 7, 7, 7, bad }) end, "index 4")
      assert.same({ 1, -1, 2, -2 }, (world:getPositions("unit")))
    end
  end)

  it("shorten a longer `out`, and pass by its metatable", function()
    addRow(2, "unit")
    local function fail() error("a metamethod ran") end
    for _, out in ipairs { { 9, 9, 9, 9, 9, 9, 9 }, setmetatable({}, { __newindex = fail }) } do
      assert.equal(out, (world:getPositions("unit", out)))
      assert.same({ 1, -1, 2, -2 }, out)
    end
  end)
end)
