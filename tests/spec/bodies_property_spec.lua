-- Bodies on bodies at random: games, and the fast paths against the general ones.
local frames = require "support.frames"
local haul = require "support.haul"
local heroes = require "support.hero"
local near = require "support.near"
local pushes = require "support.safety.pushes"
local rounds = require "support.rounds"
local scenes = require "support.safety.scene"
local yards = require "support.yard"

require("support.validation").during(setup, teardown)

describe("in a random game", function()
  it("stacks go just where their lift goes, in any order of adding and walking", function()
    rounds(60, function(random) haul.stacks(random, 15) end)
  end)

  it("crates never jump or overlap, and a ram stops only at a real crush", function()
    rounds(16, function(random) haul.room(random, 120) end)
  end)
end)

-- Plays one scene in two yards, and holds all their shapes to the same shifts after each step.
local function compare(yardPair, random, steps, build)
  local numbers, plays = {}, {}
  for i = 1, 200 do numbers[i] = random:unit() end
  for nth, yard in ipairs(yardPair) do
    local used = 0
    plays[nth] = build(yard, nth, function(low, high)
      used = used + 1
      return low + (high - low) * numbers[used]
    end)
  end
  for _ = 1, steps do
    assert.same(plays[2](), plays[1]())
    local shapes, twins = yardPair[1].world:getShapes(), yardPair[2].world:getShapes()
    for i, shape in ipairs(shapes) do
      near({ yardPair[2]:shiftOf(twins[i]) }, { yardPair[1]:shiftOf(shape) }, 1e-9, "shape " .. i)
    end
  end
end

describe("a fast path gives what the general one does", function()
  local UPRIGHT, UPSIDE_DOWN = frames.sizes[1], frames.new { quarters = 2 }

  -- It declines a solid that has anything attached.
  it("for a box with a rider", function()
    rounds(300, function(random)
      local kind, isOneWay = random:pick(heroes.ALL), random:chance(0.3)
      local carries, rules = random:chance(0.9), random:pick { yards.RULES, yards.SLIDING }
      local pair = { yards.new(UPRIGHT, rules), yards.new(UPRIGHT, rules) }
      compare(pair, random, 8, function(yard, nth, between)
        local width = between(8, 60)
        local lift = yard:box("solid", 0, 0, width, 8)
        if isOneWay then lift:setOneWay(0, -1) end
        yard:player(between(-8, width + 8), between(0, 1) < 0.9 and 0 or -2, kind)
        yard:box("solid", between(-60, 90), between(-90, -30), 20, 5)
        yard:crate(between(-30, 70), between(0, 1) < 0.5 and -40 or -90)
        if nth == 2 then
          local tag = yard:box("coin", 0, 0, 1, 1)
          tag.enabled = false
          tag:attach(lift)
        end
        return function()
          return #yard:drive(lift, between(-6, 6), between(-9, 6), { carries = carries })
        end
      end)
    end)
  end)

  -- It declines any up but the usual one.
  it("for a row of boxes", function()
    rounds(200, function(random)
      local kind, count = random:pick(heroes.ALL), random:integer(1, 6)
      local pair = { yards.new(UPRIGHT, yards.RULES), yards.new(UPSIDE_DOWN, yards.RULES) }
      compare(pair, random, 12, function(yard, _, between)
        local player, x, crates = yard:player(-6, 0, kind), 0, {}
        for i = 1, count do
          local width, height = between(6, 20), between(13, 20)
          crates[i] = yard:box("crate", x, -height, width, height)
          local chance = between(0, 1)
          if chance < 0.1 then yard:box("crate", x + 1, -height - 4, 4, 4) end
          if chance > 0.9 then yard:player(x + width / 2, -height) end
          x = x + width + (between(0, 1) < 0.2 and 1.5 or 0)
        end
        local edge = x + between(-5, 30)
        yard:box("solid", -50, 0, edge + 50, 16)
        yard:box("solid", edge, between(0, 1) < 0.5 and -3 or 3, 50, 16)
        return function()
          local ground, wall, _, _, n = yard:walk(player, between(0, 240))
          for _, crate in ipairs(crates) do yard:walk(crate) end
          return { ground ~= nil, wall ~= nil, n }
        end
      end)
    end)
  end)
end)

describe("Lua code that runs as a call hands over its hits", function()
  it("cannot spoil what the call has pushed", function()
    for _, push in ipairs(pushes) do
      local calm, disturbed = scenes.new(), scenes.new()
      push.prepare(calm)()
      local act, yard = push.prepare(disturbed)
      debug.sethook(function()
        if debug.getinfo(2, "S").source ~= "=carom" then return end
        disturbed.world:check(yard.hero, 30, 92)
      end, "c")
      act()
      debug.sethook()
      assert.same({ push.label, calm.world:hash() }, { push.label, disturbed.world:hash() })
    end
  end)
end)
