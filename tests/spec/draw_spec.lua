-- carom.draw against a love.graphics that records. tests/examples checks the pixels in real LÖVE.
local carom = require "carom"

-- assert.error_matches would drop the position from the message.
local function assertBlamesCaller(call, pattern)
  assert.matches("draw_spec%.lua:%d+: " .. pattern, (select(2, pcall(call))))
end

describe("carom.draw", function()
  local drawn, state, stack, zoom

  before_each(function()
    drawn, state, stack, zoom = {}, { colour = "the game's", width = 7 }, {}, 1
    local function recorder(name)
      return function(...) drawn[#drawn + 1] = { name, state.colour, state.width, ... } end
    end
    _G.love = { graphics = {
      getCanvas = function() end,
      getDimensions = function() return 100, 100 end,
      getDPIScale = function() return 1 end,
      transformPoint = function(x, y) return x * zoom, y * zoom end,
      origin = function() zoom = 1 end,
      push = function(what)
        assert.equal("all", what)
        stack[#stack + 1] = { colour = state.colour, width = state.width }
      end,
      pop = function() state = table.remove(stack) end,
      setColor = function(...) state.colour = table.concat({ ... }, " ") end,
      setLineWidth = function(width) state.width = width end,
      setLineStyle = function() end,
      setLineJoin = function() end,
      circle = recorder("circle"), line = recorder("line"), polygon = recorder("polygon"),
    } }
  end)

  after_each(function() _G.love = nil end)

  local function assertRestored()
    assert.same({ colour = "the game's", width = 7 }, state)
    assert.same({}, stack)
  end

  local function worldOf(...)
    local world = carom.newWorld()
    for _, layer in ipairs { ... } do world:add(carom.newCircle(2, 2, 1), layer) end
    return world
  end

  it("gives each layer a colour that does not depend on the other shapes", function()
    carom.draw(worldOf("wall", "shot", "wall"))
    carom.draw(worldOf("coin", "shot"), "shot")
    assert.equal(4, #drawn)
    assert.equal(drawn[1][2], drawn[3][2])
    assert.equal(drawn[2][2], drawn[4][2])
    assert.not_equal(drawn[1][2], drawn[2][2])
    assertRestored()
  end)

  it("draws lines one pixel wide however the game zooms", function()
    zoom = 32
    carom.draw(worldOf("wall"))
    assert.equal(1, drawn[1][3] * zoom)
  end)

  it("leaves out what is not in view, also within a tile map", function()
    carom.draw(carom.newCircle(-50, 50, 10))
    assert.same({}, drawn)

    local tiles = {}
    for i = 1, 4000 do tiles[i] = i % 2 end
    carom.draw(carom.newTileMap(0, 0, 10, 10, 4000, tiles))
    assert.is_true(#drawn >= 5 * 4 and #drawn < 100)
  end)

  it("leaves the graphics state alone when a filter raises", function()
    local problem = {}
    local _, raised = pcall(carom.draw, worldOf("wall", "shot"), function(shape)
      return shape.layer == "wall" or error(problem)
    end)
    assert.equal(problem, raised)
    assertRestored()
  end)

  it("says what to use outside LÖVE", function()
    _G.love = nil
    assertBlamesCaller(function() carom.draw(worldOf()) end, ".*toSVG")
  end)

  for _, name in ipairs { "draw", "toSVG" } do
    it("blames the caller of " .. name .. " for bad arguments", function()
      local function check(argument, subject, filter)
        local pattern = ("bad argument #%d .* to '%s'"):format(argument, name)
        assertBlamesCaller(function() carom[name](subject, filter) end, pattern)
      end
      check(1, nil)
      check(1, {})
      check(1, io.stdout)
      check(1, worldOf():newWatcher("wall"))
      for _, filter in ipairs { {}, { "wall", {} }, true } do
        check(2, worldOf("wall"), filter)
        check(2, carom.newCircle(0, 0, 1), filter)
      end
      assert.same({}, drawn)
      assertRestored()
    end)
  end
end)
