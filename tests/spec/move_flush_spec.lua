-- Shapes that line up to the last bit, which random levels meet too rarely for a quick run.
local carom = require "carom"
local frames = require "support.frames"
local lists = require "support.lists"
local moves = require "support.moves"
local near = require "support.near"
local rounds = require "support.rounds"
local tiles = require "support.tiles"

describe("a mover that lines up exactly", function()
  it("with a turned box of its own width does not pass into it", function()
    rounds(300, function(random)
      local f = frames.new { angle = random:between(0, 7), shift = random:pick { 0, -5, 100.1 } }
      local world, mover = moves.worldOf { f:box(0, 3, 1, 1) }, f:box(0, 2, 1, 0.25)
      moves.by(f, world, mover, 0, 2)
      f:assertVector(0.3, 0, moves.by(f, world, mover, 0.3, 2))
    end)
  end)

  it("with a turned slot of its own width goes through", function()
    frames.each(function(f)
      moves.eachLevel(f, 0, 0, 10, { "#.#", "#.#", "#.#" }, function(world)
        local mover = f:box(10, -30, 10, 10)
        f:assertVector(0, 45, moves.by(f, world, mover, 0, 45))
        local dx, dy, _, n = moves.by(f, world, mover, 0, 30)
        f:assertVector(0, 30, dx, dy)
        assert.equal(0, n)
        lists.assertEqual({}, world:queryShape(mover))
      end)
    end, frames.turned)
  end)

  it("with the underside of a tile is not told that it stands on it", function()
    local world = moves.worldOf { tiles.map(10, { "#.." }), carom.newSegment(0, 10, 50, 10) }
    local map = world:getShapes()[1]
    local _, _, hits = world:move(carom.newPolygon(20, 6, { 0, 0, 8, 4, 0, 4 }), 0, 20)
    local onMap = lists.keep(hits, function(hit) return hit.other == map end)
    assert.same({ 1, 1, 0 }, { #onMap, onMap[1].nx, onMap[1].ny })
  end)
end)

describe("a point", function()
  it("under a ceiling is not lifted into it by a ledge that is flush with it", function()
    local world = moves.worldOf { tiles.map(10, { "####", ".--." }) }
    local point = carom.newCircle(15, 18, 0)
    world:move(point, 15, 0)
    world:move(point, 18, 15)
    near({ 18, 15 }, { point:getPosition() }, 1e-9)
  end)

  it("does not sink through a row of one-way tiles at a shallow angle", function()
    local map = tiles.map(1, { "------------" })
    map:setPosition(2 ^ 20, 2 ^ 20)
    local world, point = moves.worldOf { map }, carom.newCircle(map.x + 9.003, map.y - 1, 0)
    world:move(point, point.x, map.y + 1)
    world:move(point, point.x - 0.12, point.y + 1e-7)
    assert.is_true(point.y <= map.y)
  end)

  it("stays in a sharp wedge of lines, whatever the length of the next move", function()
    frames.eachAndTurned(function(f)
      local wedge, farWall = f:chain(0, 0, { -10, -0.3, 0, 0, -10, 0.3 }), f:box(900, -5, 1, 10)
      local world = moves.worldOf { wedge, farWall }
      local point = f:circle(-5, 0.1, 0)
      for _, length in ipairs { 6, 1, 1000, 1 } do moves.by(f, world, point, length, 0) end
      near({ 0, 0 }, { f:casePoint(point:getPosition()) }, 1e-5)
    end)
  end)

  it("at the vertex where three tiles meet leaves by the free wedge", function()
    local map = tiles.map(16, { "##", "/#" })
    local x, y = moves.worldOf({ map }):move(carom.newCircle(16, 16, 0), 0, 20)
    near({ 0, 20 }, { x, y }, 1e-9)
  end)
end)

describe("a slide over one shape", function()
  it("reports each floor that it lands on, though they share a normal", function()
    -- The upper floor carries the box to the wall, which sends it down to the lower.
    local world = moves.worldOf { tiles.map(10, { "...#", "##.#", "...#", "####" }) }
    local x, y, hits = world:move(carom.newRectangle(2, 6, 4, 4), 102, 106)
    local floors = lists.keep(hits, function(hit) return hit.ny == -1 end)
    assert.same({ 26, 26, 2, 2, 4 }, { x, y, #floors, floors[1].row, floors[2].row })
  end)
end)
