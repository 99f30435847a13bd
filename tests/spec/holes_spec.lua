local carom = require "carom"
local frames = require "support.frames"
local moves = require "support.moves"

local SQUARE = { 0, 0, 30, 0, 30, 30, 0, 30 }
local ROOM = { 10, 10, 20, 10, 20, 20, 10, 20 }

local function square(x, y, side) return { x, y, x + side, y, x + side, y + side, x, y + side } end

describe("an outline that touches itself", function()
  it("at a corner holds both pixels, and nothing else", function()
    frames.each(function(f)
      local pixels = f:polygon(0, 0, { 0, 0, 1, 0, 1, 1, 2, 1, 2, 2, 1, 2, 1, 1, 0, 1 })
      assert(pixels:contains(f:point(0.5, 0.5)) and pixels:contains(f:point(1.5, 1.5)))
      assert(not pixels:contains(f:point(1.5, 0.5)) and not pixels:contains(f:point(1, 1)))
    end)
  end)

  it("with a corner on an edge is taken, also where that is rounded", function()
    frames.each(function(f)
      local teeth = f:polygon(0, 0, { 0, 0, 10, 0, 10, 10, 3, 0, 0, 10 })
      assert(teeth:contains(f:point(9, 5)) and teeth:contains(f:point(1, 5)))
      assert(not teeth:contains(f:point(3, 1)))
    end, frames.turned)
  end)

  it("along an edge has no seam there", function()
    local keyhole = { 0, 0, 15, 0, 15, 10, 10, 10, 10, 20, 20, 20, 20, 10, 15, 10, 15, 0, 30, 0,
      30, 30, 0, 30 }
    frames.each(function(f)
      local ring = f:polygon(0, 0, keyhole)
      assert(ring:contains(f:point(15, 5)) and not ring:contains(f:point(15, 15)))
      assert.is_nil(ring:raycast(f:points(12, 5, 18, 5)))
      f:assertLength(5, select(3, f:circle(15, 4, 1):contact(ring)))
    end)
    assert.same(keyhole, carom.newPolygon(0, 0, keyhole):getVertices())
  end)
end)

describe("a hole", function()
  it("is a room that a mover stays in, wound either way", function()
    for _, room in ipairs { ROOM, { 10, 20, 20, 20, 20, 10, 10, 10 } } do
      frames.each(function(f)
        local world = moves.worldOf { f:polygon(0, 0, SQUARE, { room }) }
        f:assertVector(4, 3, moves.by(f, world, f:box(14, 15, 2, 2), 100, 100))
      end)
    end
  end)

  it("is given back, copied and replaced", function()
    local polygon = carom.newPolygon(1, 2, SQUARE, { ROOM, { { 1, 1 }, { 2, 1 }, { 1, 2 } } })
    local copy = polygon:clone()
    polygon:setVertices(SQUARE)
    assert.same({ ROOM, { 1, 1, 2, 1, 1, 2 } }, copy:getHoles())
    assert.same({ SQUARE, {} }, { copy:getVertices(), polygon:getHoles() })
    assert.same({ 1, 2, 31, 2, 31, 32, 1, 32 }, copy:getWorldVertices())
    assert.same({ false, true }, { copy:contains(15, 15), polygon:contains(15, 15) })
    polygon:setVertices(SQUARE, { ROOM })
    assert.is_false(polygon:contains(15, 15))
  end)

  it("leaves no wall where it touches the outline or another hole", function()
    local polygon = carom.newPolygon(0, 0, SQUARE, { ROOM, square(12, 0, 10) })
    assert.same({ 0.5, 15, 20, 0, -1 }, { polygon:raycast(15, -10, 15, 50) })
  end)

  it("is refused, by its number, where it does not belong", function()
    for pattern, holes in pairs {
      ["hole 1 .*leaves the outline at %(40, 0%)"] = { square(40, 0, 5) },
      ["hole 1 crosses"] = { square(25, 10, 10) },
      ["hole 2 .*overlaps"] = { ROOM, square(12, 12, 2) },
      ["hole 2 crosses itself.*%(5, 5%)"] = { ROOM, { 4, 4, 6, 6, 6, 4, 4, 6 } },
      ["hole 2: .*no area"] = { ROOM, { 1, 1, 2, 2, 3, 3 } },
      ["array of outlines"] = ROOM,
      ["leave the polygon no area"] = { SQUARE },
    } do
      assert.error_matches(function() carom.newPolygon(0, 0, SQUARE, holes) end, pattern)
    end
  end)

  it("may be one of thousands, up to 50,000 vertices in all", function()
    local holes = {}
    for i = 0, 12498 do
      holes[i + 1] = square(2 * (i % 100) + math.floor(i / 100) % 2, math.floor(i / 100), 1)
    end
    local board = carom.newPolygon(0, 0, square(0, 0, 200), holes)
    assert.same({ false, true }, { board:contains(100.5, 60.5), board:contains(101.5, 60.5) })
    holes[#holes + 1] = square(150, 150, 1)
    assert.error_matches(function() carom.newPolygon(0, 0, square(0, 0, 200), holes) end, "50000")
  end)

  it("cannot be a number", function()
    assert.error_matches(function() carom.newPolygon(0, 0, SQUARE, 4) end,
      "#4 'holes'.*table expected, got number")
    assert.error_matches(function() carom.newPolygon(0, 0, SQUARE):setVertices(SQUARE, 4) end,
      "#2 'holes'.*table expected, got number")
  end)
end)
