-- Corners that a mover meets exactly: gaps of its own size, and shapes that end flush with others.
local carom = require "carom"
local frames = require "support.frames"
local lists = require "support.lists"
local moves = require "support.moves"
local near = require "support.near"

describe("a round mover at a gap of exactly its size", function()
  for name, build in pairs {
    ["the ends of two lines"] = function(f)
      return { f:segment(0, -99, 0, -8), f:segment(0, 8, 0, 99) }
    end,
    ["two posts"] = function(f) return { f:circle(0, -18, 10), f:circle(0, 11, 3) } end,
    ["two spikes"] = function(f)
      local upper = f:polygon(0, -8, { 0, 0, -5, -30, 5, -30 })
      return { upper, f:polygon(0, 8, { 0, 0, 5, 30, -5, 30 }) }
    end,
  } do
    it("goes through between " .. name, function()
      frames.eachAndTurned(function(f)
        local world = moves.worldOf(build(f))
        for y = -3, 3 do
          for _, dy in ipairs { -0.9, -0.4, 0, 0.3, 1 } do
            local ball = f:circle(-9, y, 8)
            for _ = 1, 12 do moves.by(f, world, ball, 3, dy / 2) end
            assert.is_true(f:casePoint(ball:getPosition()) > 16)
          end
        end
      end)
    end)
  end

  it("stays out of one that is a thousandth too narrow", function()
    frames.eachAndTurned(function(f)
      local world = moves.worldOf { f:circle(0, -18, 10), f:circle(0, 17.999, 10) }
      local ball = f:circle(-9, 1, 8)
      for _ = 1, 12 do moves.by(f, world, ball, 3, 0.2) end
      near({ -0.134163, -0.0005 }, { f:casePoint(ball:getPosition()) }, 1e-5)
    end)
  end)
end)

describe("a box that a ramp leads into a gap of its size beside a ledge", function()
  it("is not told of a floor that it falls past", function()
    frames.eachAndTurned(function(f)
      local ledge, ramp = f:box(-16, 16, 16, 16), f:polygon(16, 0, { 16, 0, 16, 16, 0, 16 })
      if f.angle then ledge:setOneWay(0, -1) else ledge:setOneWay(f:direction(0, -1)) end
      local _, _, hits = moves.by(f, moves.worldOf { ledge, ramp }, f:box(2, -2, 16, 16), 2, 12)
      assert.same({}, lists.keep(hits, function(hit) return hit.other == ledge end))
    end)
  end)
end)

describe("a slide that ends in a corner, flush on a \"bounce\" shape", function()
  local function scene()
    local world = carom.newWorld { ball = { wall = "slide", spring = "bounce" } }
    world:add(carom.newRectangle(0, 10, 35, 10), "wall")
    world:add(carom.newRectangle(35, 10, 5, 10), "spring")
    world:add(carom.newRectangle(40, -100, 10, 120), "wall")
    return world, world:add(carom.newRectangle(0, 0, 10, 10), "ball")
  end

  it("bounces at once, as the same move again would", function()
    local world, box = scene()
    local x, y, hits = world:move(box, 60, 20)
    near({ 30, -10 }, { x, y }, 1e-9)
    local bounces = lists.keep(hits, function(hit) return hit.response == "bounce" end)
    assert.same({ 1, 0.5, -1 }, { #bounces, bounces[1].t, bounces[1].ny })
  end)

  it("keeps the velocity of that bounce", function()
    local world, box = scene()
    box:setVelocity(60, 20)
    world:advance(1, "ball")
    near({ 30, -10, 0, -20 }, { box.x, box.y, box.vx, box.vy }, 1e-9)
  end)
end)

describe("a concave character in a pit of its width, at the foot of a steep ramp", function()
  it("has a wall at once, from any place within rounding", function()
    local world, workOf = carom.newWorld(), require("carom.core").movementWork
    world:add(carom.newPolygon(192, 112, { 0, 0, 16, 0, 16, 16, 0, 16 })):setOneWay(0, -1)
    world:add(carom.newPolygon(176, 128, { 0, 0, 8, 16, 0, 16 }))
    world:add(carom.newRectangle(192, 128, 16, 16))
    world:add(carom.newRectangle(176, 144, 16, 16))
    world:add(carom.newRectangle(192, 144, 16, 16))
    for nth = 0, 199 do
      local x, y = 188 - (nth % 20 + 8) * 2 ^ -45, 128 - (math.floor(nth / 20) + 170) * 2 ^ -46
      local hero = carom.newPolygon(x, y, { -4, 16, -4 / 3, 0, -4, -16, 4, -16, 4 / 3, 0, 4, 16 })
      hero:setVelocity(-120, 15)
      local work = workOf(world)
      local ground, wall = world:walk(hero, 1 / 60, { step = 3 })
      assert.is_true(workOf(world) - work < 5000)
      assert(ground and wall)
      near({ 188, 128 }, { hero:getPosition() }, 1e-9)
    end
  end)
end)

describe("a mover that has shrunk to almost nothing", function()
  it("stays in the corner between a long wall and a short one", function()
    for _, width in ipairs { 2e-13, 1e-12, 1e-11 } do
      for turn = 1, 20 do
        local function turned(x, y)
          return x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
        end
        local world, x, y = carom.newWorld(), turned(0, 2)
        world:add(carom.newSegment(x, y, turned(-1000, 2)))
        world:add(carom.newSegment(x, y, 0, 0))
        local dot, rod = carom.newCircle(0, 0, width / 2), carom.newRectangle(0, 0, width, 0.5)
        rod.angle = turn + 2
        for _, mover in ipairs { dot, rod } do
          mover:setPosition(turned(-1, 1))
          for _ = 1, 3 do world:move(mover, turned(0.7, 2.6)) end
          near({ x, y }, { mover:getPosition() }, 1e-6)
        end
      end
    end
  end)
end)

describe("a concave character at a wall, under the tip of a roof that just fits it", function()
  it("stops at once", function()
    local world, f = carom.newWorld(), frames.new { scale = 0.1, shift = 0.3 }
    world:add(f:polygon(176, 64, { 16, 0, 0, 8, 0, 0 }))
    world:add(f:box(168, 96, 8, 16))
    local hero = carom.newPolygon(18.311666666666781, 9.0941666666666876, {
      -4, -16, 4, -16, 4, -8, 8, -8, 8, 8, 4, 8, 4, 16, -4, 16, -4, 8, -8, 8, -8, -8, -4, -8,
    })
    hero.scale, hero.vx, hero.vy = 0.1, -23.3, 1.5
    local ground, wall = world:walk(hero, 1 / 60, { step = 0.3 })
    assert.is_true(require("carom.core").movementWork(world) < 5000)
    assert(ground and wall)
    near({ 18.3, 9.1 }, { hero:getPosition() }, 1e-9)
  end)
end)

describe("a concave character on a pillar, where a roof just fits it", function()
  it("walks on under the roof", function()
    local world, f = carom.newWorld(), frames.new { angle = 2.1919990667104718 }
    world:add(f:polygon(192, 80, { 0, 16, 3, 0, 8, 11, 13, 0, 16, 16 }))
    world:add(f:polygon(176, 112, { 8, 16, 8, 0, 16, 0, 16, 16 }))
    local outline = { -8, 8, -8 / 3, 0, -8, -8, 8, -8, 8 / 3, 0, 8, 8 }
    local hero = f:placed(-191.66112637743129, 89.095525340689818, carom.newPolygon(0, 0, outline))
    local upX, upY = f:direction(0, -1)
    hero:setVelocity(f:vector(233, 15))
    local ground, wall = world:walk(hero, 1 / 60, { step = 4, upX = upX, upY = upY })
    assert(ground and not wall)
    near({ 187.8833, 104 }, { f:casePoint(hero:getPosition()) }, 1e-4)
  end)
end)

describe("a concave character that only just touches the floor", function()
  it("dashes off it, and under a roof of its height", function()
    local world = carom.newWorld()
    world:add(carom.newRectangle(96, 96, 16, 16))
    world:add(carom.newRectangle(128, 61, 16, 3))
    local outline = { -4, 16, -4 / 3, 0, -4, -16, 4, -16, 4 / 3, 0, 4, 16 }
    local hero = carom.newPolygon(114, 80 - 2.5e-12, outline)
    hero.vx = 120
    local _, wall = world:walk(hero, 0.125)
    assert.is_nil(wall)
    near({ 129, 80 }, { hero:getPosition() }, 1e-9)
  end)
end)

describe("a round character that drops past the tip of a ramp", function()
  it("goes no farther round it than its side, and keeps its pace", function()
    local world = carom.newWorld()
    world:add(carom.newPolygon(144, 96, { 0, 0, 16, 16, 0, 16 }))
    world:add(carom.newRectangle(160, 112, 16, 16)):setOneWay(0, -1)
    local hero = carom.newCircle(165, 104, 8)
    hero:setVelocity(240, 15)
    world:walk(hero, 1 / 60, { step = 4, drop = true })
    near({ 169, 112 }, { hero:getPosition() }, 1e-6)
  end)
end)
