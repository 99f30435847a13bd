-- A random cave with a character in it, and random input for that. It has ceilings, ramps, ledges,
-- kerbs and tunnels, and the character is often exactly as wide or as high as its gaps.
local carom = require "carom"
local tiles = require "support.tiles"

local COLUMNS, ROWS, SIDE, GRAVITY = 14, 10, 16, 900
local KERB = 6

local cave = {}

-- Each fills a box about its position, whose height is no less than its width.
cave.KINDS = {
  box = function(w, h) return carom.newRectangle(0, 0, w, h, w / 2, h / 2) end,
  circle = function(w) return carom.newCircle(0, 0, w / 2) end,
  capsule = function(w, h) return carom.newCapsule(0, (w - h) / 2, 0, (h - w) / 2, w / 2) end,
  octagon = function(w, h)
    local x, y, cut = w / 2, h / 2, w / 5
    return carom.newPolygon(0, 0, {
      cut - x, y, -x, y - cut, -x, cut - y, cut - x, -y, x - cut, -y, x, cut - y, x, y - cut,
      x - cut, y,
    })
  end,
  compound = function(w, h)
    local head = carom.newCircle(0, (w - h) / 2, w / 2)
    return carom.newCompound(0, 0, { head, carom.newRectangle(-w / 2, (w - h) / 2, w, h - w / 2) })
  end,
  hourglass = function(w, h)
    local x, y = w / 2, h / 2
    return carom.newPolygon(0, 0, { -x, y, -x / 3, 0, -x, -y, x, -y, x / 3, 0, x, y })
  end,
  cross = function(w, h)
    local x, y, a, b = w / 2, h / 2, w / 4, h / 4
    return carom.newPolygon(0, 0, {
      -a, -y, a, -y, a, -b, x, -b, x, b, a, b, a, y, -a, y, -a, b, -x, b, -x, -b, -a, -b,
    })
  end,
}
local KIND_NAMES =
  { "box", "box", "circle", "capsule", "octagon", "compound", "hourglass", "cross" }

local function randomTiles(random)
  local values, slopes = {}, random:pick { 0, 0.08, 0.2 }
  for row = 1, ROWS do
    for column = 1, COLUMNS do
      local value, runsOn = 0, column > 2 and values[#values] == tiles.SOLID
      if row == 1 or row == ROWS or column == 1 or column == COLUMNS then
        value = tiles.SOLID
      elseif (column == 7 or column == 8) and row >= 3 and row <= 5 then
        value = 0
      elseif random:chance(runsOn and 0.5 or 0.1) then
        value = tiles.SOLID
      elseif random:chance(slopes) then
        value = random:chance(0.3) and KERB or tiles.randomSlope(random)
      elseif random:chance(0.07) then
        value = tiles.ONE_WAY
      end
      values[#values + 1] = value
    end
  end
  return values
end

local function kindsOf(side)
  local kinds, top = tiles.kinds(side, side), side * 13 / 16
  kinds[KERB] = { 0, top, side, top, side, side, 0, side }
  return kinds
end

local function addMaps(world, f, values)
  local side, solid, ledges = f:length(SIDE), {}, {}
  for i, value in ipairs(values) do
    solid[i], ledges[i] = value == tiles.ONE_WAY and 0 or value, value == tiles.ONE_WAY and 1 or 0
  end
  local function map(list)
    return carom.newTileMap(f.shift, f.shift, side, side, COLUMNS, list, kindsOf(side))
  end
  world:add(map(values), "solid")
  return { map(solid) }, { map(ledges) }
end

local function addOutlines(world, f, values, random)
  local solids, ledges, kinds = {}, {}, kindsOf(SIDE)
  tiles.each(values, COLUMNS, function(value, column, row)
    local x, y = (column - 1) * SIDE, (row - 1) * SIDE
    local outline, isOneWay = tiles.outline(value, kinds, SIDE, SIDE)
    local shape = value == tiles.SOLID and f:box(x, y, SIDE, SIDE) or f:polygon(x, y, outline)
    if isOneWay then
      shape:setOneWay(f:direction(0, -1))
    elseif value == KERB and random:chance(0.5) then
      shape = random:chance(0.5) and f:circle(x + 8, y + 8, random:pick { 8, 5 })
        or f:polygon(x, y, { 0, 16, 3, 0, 8, 11, 13, 0, 16, 16 })
    end
    table.insert(isOneWay and ledges or solids, world:add(shape, "solid"))
  end)
  return solids, ledges
end

-- `f` is a frame. One that is neither turned nor mirrored may get a map. `solids` and `ledges` are
-- shapes that fill the same space as those of the world.
function cave.new(random, f, kinds)
  local world, values = carom.newWorld(), randomTiles(random)
  local kind = random:pick(kinds or KIND_NAMES)
  local isMap = f.cos == 1 and not f.mirrored and random:chance(0.6)
  local solids, ledges = (isMap and addMaps or addOutlines)(world, f, values, random)
  local width = random:pick { 8, 12, SIDE, SIDE }
  local height = math.max(width, random:pick { 13, SIDE, 24, 2 * SIDE })
  local x, y = f:point(7 * SIDE, 3.5 * SIDE)
  local shape = world:add(f:placed(x, y, cave.KINDS[kind](width, height)), "hero")
  local options = {
    step = f:length(random:pick { 0, 3, 4 }), corner = f:length(random:pick { 0, 4, 4 }),
  }
  options.upX, options.upY = f:direction(0, -1)
  return {
    world = world, shape = shape, options = options, solids = solids, ledges = ledges, f = f,
    name = ("%s of %g x %g in %s, with step %g and corner %g"):format(kind, width, height,
      isMap and "a map" or "outlines", options.step / f.scale, options.corner / f.scale),
    margin = width / 8, halfHeight = (kind == "circle" and width or height) / 2, vx = 0, dash = 0,
  }
end

-- Sets the velocity and the options of the next frame. Returns its dt, and that velocity in the
-- numbers of the case.
function cave.steer(random, game, stands)
  local f, shape, dt = game.f, game.shape, random:chance(0.03) and 0.1 or 1 / 60
  if random:chance(0.08) then game.vx = random:pick { 0, 60, 120, 120, 233, 500 } end
  if random:chance(0.05) then game.vx = -game.vx end
  local _, vy = f:caseDirection(shape.vx / f.scale, shape.vy / f.scale)
  vy = vy + GRAVITY * dt
  if random:chance(stands and 0.1 or 0.02) then vy = -random:pick { 100, 310, 400 } end
  game.dash = random:chance(0.02) and 8 or game.dash - 1
  if game.dash > 0 then vy = 0 end
  game.options.drop = random:chance(0.05)
  shape:setVelocity(f:vector(game.vx, vy))
  return dt, game.vx, vy
end

return cave
