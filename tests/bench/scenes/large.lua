-- Small queries against large geometry. Whatever its size, about as much of it is near a query.
local common = require "bench.common"
local newProbes = require "bench.probes"
local newRandom = require "support.random"
local referee = require "bench.peers.referee"

local RADIUS, SPACING = 6, 16

-- Each returns pick(random), which gives a query's place; add(carom, world); and count(x, y),
-- the number of shapes that a query must find.
local geometries = {}

-- Parallel diagonals that fill a turned square, so that the bounds of all of them overlap.
function geometries.segments(count)
  local side, root = SPACING * count, math.sqrt(0.5)
  local function turn(along, across) return (along - across) * root, (along + across) * root end
  local function ends(i)
    local x1, y1 = turn(0, i * SPACING)
    return x1, y1, turn(side, i * SPACING)
  end
  return {
    pick = function(random) return turn(random:between(0, side), random:between(0, side)) end,
    add = function(carom, world)
      for i = 1, count do world:add(carom.newSegment(ends(i))) end
    end,
    count = function(x, y)
      local n = 0
      for i = 1, count do
        if referee.meetsSegment(x, y, RADIUS, ends(i)) then n = n + 1 end
      end
      return n
    end,
  }
end

-- A ring with a ragged coast, and queries on both sides of it.
function geometries.polygon(count)
  local random, radius, outline = newRandom(4), SPACING * count / (2 * math.pi), {}
  local function at(angle, offset)
    return (radius + offset) * math.cos(angle), (radius + offset) * math.sin(angle)
  end
  for i = 1, count do
    outline[i] = { at(2 * math.pi * i / count, random:between(-SPACING, SPACING)) }
  end
  return {
    pick = function(source)
      return at(source:between(0, 2 * math.pi), source:between(-3, 3) * SPACING)
    end,
    add = function(carom, world) world:add(carom.newPolygon(0, 0, outline)) end,
    count = function(x, y)
      local inside = false
      for i = 1, count do
        local from, to = outline[i], outline[i % count + 1]
        local x1, y1, x2, y2 = from[1], from[2], to[1], to[2]
        if referee.meetsSegment(x, y, RADIUS, x1, y1, x2, y2) then return 1 end
        if (y1 > y) ~= (y2 > y) and x < x1 + (y - y1) / (y2 - y1) * (x2 - x1) then
          inside = not inside
        end
      end
      return inside and 1 or 0
    end,
  }
end

-- A square map with a fifth of its tiles solid. Its rows repeat, to keep the input small.
function geometries.map(side)
  local random, rows = newRandom(4), {}
  for row = 1, side do
    rows[row] = rows[row - 64] or {}
    for column = #rows[row] + 1, side do rows[row][column] = random:chance(0.2) and 1 or 0 end
  end
  return {
    pick = function(source)
      return source:between(1, side - 1) * SPACING, source:between(1, side - 1) * SPACING
    end,
    add = function(carom, world)
      world:add(carom.newTileMap(0, 0, SPACING, SPACING, side, rows))
    end,
    count = function(x, y)
      for row = math.floor((y - RADIUS) / SPACING), math.floor((y + RADIUS) / SPACING) do
        for column = math.floor((x - RADIUS) / SPACING), math.floor((x + RADIUS) / SPACING) do
          local near = referee.meetsSquare(x, y, RADIUS, column * SPACING, row * SPACING, SPACING)
          if near and rows[row + 1][column + 1] == 1 then return 1 end
        end
      end
      return 0
    end,
  }
end

local scene = {}

function scene.new(options)
  local geometry = geometries[options.geometry](options.size)
  local probes = newProbes(options.probes, geometry.pick)
  probes.geometry = geometry
  return probes
end

function scene.carom(probes)
  local carom = require "carom"
  local world = carom.newWorld()
  probes.geometry.add(carom, world)
  world:queryPoint(0, 0) -- so that the time to make it includes what is left to the first query
  return common.queryCircles(world, probes, RADIUS)
end

function scene.referee(probes)
  return {
    frame = function()
      local found = 0
      for i = 1, probes.count do found = found + probes.geometry.count(probes.x[i], probes.y[i]) end
      return found
    end,
  }
end

return scene
