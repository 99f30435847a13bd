-- A square character in free flight or on a flat floor takes a fast path, but not in a fog.
local carom = require "carom"
local cave = require "support.cave"
local frames = require "support.frames"
local near = require "support.near"
local rounds = require "support.rounds"
local workOf = require("carom.core").movementWork

local FAST, BY_STAGES = { solid = "slide" }, { solid = "slide", fog = "cross" }
local HIT_NUMBERS = { "t", "x", "y", "nx", "ny", "touchX", "touchY", "dirX", "dirY" }

local function walkWith(game, responses, dt)
  local shape = game.shape
  game.options.responses = responses
  local ground, wall, ceiling, hits = game.world:walk(shape, dt, game.options)
  local names, numbers = {}, { shape.x, shape.y, shape:getVelocity() }
  for _, hit in ipairs(hits) do
    if hit.response ~= "cross" then
      names[#names + 1] = ("%s %s %s %s"):format(tostring(hit.other), tostring(hit.column),
        tostring(hit.row), hit == ground and "ground" or hit == wall and "wall"
        or hit == ceiling and "ceiling" or "")
      for _, field in ipairs(HIT_NUMBERS) do numbers[#numbers + 1] = hit[field] end
    end
  end
  return table.concat(names, "; "), numbers, ground
end

describe("a square character", function()
  it("walks alike by the fast path and by the stages", function()
    local fast = { standing = 0, flying = 0, walled = 0 }
    rounds(100, function(random)
      local f = frames.new { scale = random:pick { 1.0, 1.0, 0.1 } }
      local game, ground = cave.new(random, f, { "box", "circle", "capsule" }), nil
      game.world:add(carom.newRectangle(-1000, -1000, 2000, 2000), "fog")
      for _ = 1, 150 do
        local dt, shape = cave.steer(random, game, ground), game.shape
        local x, y, vx, vy = shape.x, shape.y, shape:getVelocity()
        local expectedNames, expected = walkWith(game, BY_STAGES, dt)
        shape:setPosition(x, y)
        shape:setVelocity(vx, vy)
        local work = workOf(game.world)
        local names, numbers, stands = walkWith(game, FAST, dt)
        ground = stands
        assert.equal(expectedNames, names)
        near(expected, numbers, f.tolerance)
        if workOf(game.world) == work then
          local kind = names:find("wall") and "walled" or ground and "standing" or "flying"
          fast[kind] = fast[kind] + 1
        end
      end
    end)
    assert.is_true(fast.standing > 300 and fast.flying > 300 and fast.walled > 100,
      ("%d, %d and %d"):format(fast.standing, fast.flying, fast.walled))
  end)
end)
