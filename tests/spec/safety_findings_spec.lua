-- What the fuzzer has found.
local carom = require "carom"
local near = require "support.near"

describe("an outline so small that rounding folds it into a point", function()
  it("is still at a finite distance, and can be the nearest", function()
    for _, new in ipairs { carom.newPolygon, carom.newChain } do
      local speck = new(1e5, 1e5, { 0, 0, 4e-30, 0, 1e-30, 1e-30, 0, 4e-30 })
      near(4, (speck:distance(carom.newCircle(1e5 + 5, 1e5, 1))), 1e-8)
      local world = carom.newWorld()
      world:add(speck)
      assert.equal(speck, (world:nearest(0, 0)))
    end
  end)
end)

describe("a cast within rounding of a vast shape", function()
  local VAST = {
    segment = function() return carom.newSegment(-12, 1e15, -13, -12) end,
    rectangle = function() return carom.newRectangle(-10, -10, 1e15, 1e15) end,
    circle = function() return carom.newCircle(-13, 9e14, 9e14 + 11) end,
  }

  for kind, new in pairs(VAST) do
    it("meets a " .. kind .. " in a world of any size just as it does alone", function()
      for _, others in ipairs { 0, 200 } do
        local world, mover = carom.newWorld(), carom.newCircle(-13, -15, 1)
        local vast = world:add(new())
        for i = 1, others do world:add(carom.newCircle(-500 - i * 3, -900, 1)) end
        for _ = 1, 5 do -- the first few casts are answered without an index
          local alone = vast:raycast(-13, -14, -13, -13)
          assert.equal(alone and vast, (world:raycast(-13, -14, -13, -13)))
          assert.equal(mover:sweep(vast, 1, 0.5) and vast, (world:sweep(mover, 1, 0.5)))
        end
      end
    end)
  end
end)
