-- A flat floor cut into flush pieces, at any angle. Each step says where one uncut floor would
-- leave the mover.
local convex = require "support.walk.convex"
local frames = require "support.frames"
local pieces = require "support.walk.pieces"
local tiles = require "support.tiles"

local LENGTH = 24

local floor = {}

local CUTS = {
  function(f, left, right, depth) return pieces.box(f, left, 0, right - left, depth) end,
  function(f, left, right) return pieces.segment(f, left, 0, right, 0) end,
  function(f, left, right, depth)
    return pieces.polygon(f, left, 0, { 0, 0, right - left, 0, (right - left) / 2, depth })
  end,
  function(f, left, right, depth)
    return pieces.chain(f, left, 0, { 0, depth, 0, 0, right - left, 0, right - left, depth })
  end,
  function(f, left, right, depth) return pieces.capsule(f, left, depth, right, depth, depth) end,
}

local function cutFloor(random, f)
  local list, left = {}, 0
  local cut, width = random:chance(0.8) and random:pick(CUTS), random:chance(0.5) and 1
  local isOneWay = random:chance(0.15)
  local longFrom = random:chance(0.2) and random:between(6, 18) or math.huge
  while left < LENGTH do
    local right = left + (width or random:between(0.125, 3))
    -- A long piece has a coarser rounding than those before it.
    if right > longFrom then right = 10 ^ random:between(1.5, 4) end
    local piece = (cut or random:pick(CUTS))(f, left, right, width or random:between(0.125, 2))
    if isOneWay then piece.oneWay = piece.angle and { 0, -1 } or { f:direction(0, -1) } end
    list[#list + 1], left = piece, right
  end
  return pieces.shuffle(random, list)
end

-- Two maps end to end, of tiles that all have a flat top.
local function tiledFloor(random, f)
  local tops = {
    tiles.SOLID, tiles.SOLID, tiles.ONE_WAY, tiles.RAMP + tiles.FLIP_Y, tiles.SLAB + tiles.FLIP_Y,
  }
  local list, value = {}, random:chance(0.5) and random:pick(tops)
  for half = 0, 1 do
    local values = {}
    for i = 1, LENGTH / 2 do values[i] = value or random:pick(tops) end
    list[half + 1] = pieces.map(f, half * LENGTH / 2, 0, #values, values)
  end
  return list
end

function floor.level(random, scale, shift, kind)
  local options, style = { scale = scale, shift = shift }, random:integer(1, 5)
  if style <= 2 then options.angle = random:between(0, 7) end
  if style == 3 or style == 4 then options.quarters = random:integer(0, 3) end
  local f = frames.new(options)
  local list = style == 5 and tiledFloor(random, f) or cutFloor(random, f)
  return { frame = f, pieces = list, mover = pieces.mover(f, random, kind) }
end

function floor.walker(random, stage)
  local f = stage.level.frame
  local nx, ny = f:direction(0, -1)
  local restY = convex.span(stage.body, 0, 0, nx, ny) / f.scale
  return function(last)
    local x, y = f:point(LENGTH / 2, restY - 1)
    if last then x, y = last.x, last.y end
    local along, height = f:casePoint(x, y)
    local dx = random:pick { random:between(-0.3, 0.3), random:between(-6, 6), 0.25, -1, 0 }
    -- Now and then a corner of the mover comes to rest just on a seam.
    if random:chance(0.2) then dx = math.floor(along + dx) - along end
    if along + dx < 3 or along + dx > LENGTH - 3 then dx = LENGTH / 2 - along end
    local dy = random:pick { random:between(0, 0.1), random:between(-0.5, 2), 0, 0.5, 1e-7 }
    local mode, endY = random:chance(0.1) and "bounce" or "slide", height + dy
    if endY > restY then endY = mode == "bounce" and 2 * restY - endY or restY end
    local smooth = { nx = nx, ny = ny }
    smooth.x, smooth.y = f:point(along + dx, endY)
    dx, dy = f:vector(dx, dy)
    return { x = x, y = y, goalX = x + dx, goalY = y + dy, mode = mode, smooth = smooth }
  end
end

return floor
