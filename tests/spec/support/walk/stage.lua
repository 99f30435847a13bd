-- A stage is a level built twice: as a carom world, and as convex parts for the judge.
local carom = require "carom"
local convex = require "support.walk.convex"
local pieces = require "support.walk.pieces"
local tiles = require "support.tiles"

local unpack = table.unpack or unpack

-- Levels put their shapes on these layers. Any other is ignored by every move.
local SOLID_LAYERS = { wall = true, spring = true, glue = true }

local function radiusOf(shape) return (shape.radius or 0) * shape.scale end

local function mapParts(piece)
  local x, y, width, height, columns, values, kinds = unpack(piece)
  local parts = {}
  tiles.each(values, columns, function(value, column, row)
    local flat, isOneWay = tiles.outline(value, kinds, width, height)
    local left, top = x + (column - 1) * width, y + (row - 1) * height
    for i = 1, #flat, 2 do flat[i], flat[i + 1] = left + flat[i], top + flat[i + 1] end
    local part = convex.new(flat, 0)
    part.column, part.row = column, row
    if isOneWay then
      part.wayX, part.wayY, part.tile = 0, -1, carom.newRectangle(left, top, width, height)
      -- A map has no seams, so a run of one-way tiles is one ledge.
      local last = parts[#parts]
      part.ledge = last and last.row == row and last.column == column - 1 and last.ledge or {}
      table.insert(part.ledge, part)
    end
    parts[#parts + 1] = part
  end)
  return parts
end

-- A chain is its links. A concave polygon is a star, so it is a fan about its position.
local function shapeParts(piece, shape)
  local flat, parts = shape:getWorldVertices(), {}
  if shape.kind == "chain" then
    for i = 1, #flat - 2, 2 do
      local part = convex.new({ unpack(flat, i, i + 3) }, 0)
      parts[#parts + 1], part.link = part, carom.newSegment(unpack(flat, i, i + 3))
    end
  elseif piece.isStar then
    for i = 1, #flat, 2 do
      local j = (i + 1) % #flat + 1
      local triangle = { shape.x, shape.y, flat[i], flat[i + 1], flat[j], flat[j + 1] }
      parts[#parts + 1] = convex.new(triangle, 0)
    end
  else
    parts[1] = convex.new(flat, radiusOf(shape))
  end
  if piece.oneWay then
    local cos, sin, x, y = math.cos(shape.angle), math.sin(shape.angle), unpack(piece.oneWay)
    for _, part in ipairs(parts) do part.wayX, part.wayY = x * cos - y * sin, x * sin + y * cos end
  end
  return parts
end

-- `overlaps` takes one-way tiles for solid, so the copy of a map goes without them.
local function solidCopy(piece)
  if piece.make ~= "newTileMap" then return pieces.build(piece) end
  local kinds = tiles.kinds(piece[3], piece[4])
  kinds[tiles.ONE_WAY] = false
  return carom.newTileMap(piece[1], piece[2], piece[3], piece[4], piece[5], piece[6], kinds)
end

local function addPiece(stage, piece)
  local layer = piece.layer or "wall"
  local shape = stage.world:add(pieces.build(piece), layer, piece)
  local parts = piece.make == "newTileMap" and mapParts(piece) or shapeParts(piece, shape)
  stage.partsOf[shape] = parts
  for _, part in ipairs(parts) do
    part.shape, part.layer = shape, layer
    part.isSolid = SOLID_LAYERS[layer] and not part.wayX or false
    part.isOneWay = SOLID_LAYERS[layer] and part.wayX ~= nil or false
    stage.parts[#stage.parts + 1] = part
    stage.reach = math.max(stage.reach, -part.left, -part.top, part.right, part.bottom)
  end
  if SOLID_LAYERS[layer] and not piece.oneWay then stage.solids:add(solidCopy(piece)) end
end

-- A level is { frame = , pieces = , mover = }; the frame's scale is the size of a tile.
return function(level)
  local stage = {
    level = level, unit = level.frame.scale, reach = 0,
    world = carom.newWorld(), solids = carom.newWorld(), parts = {}, partsOf = {},
  }
  for _, piece in ipairs(level.pieces) do addPiece(stage, piece) end
  stage.mover = stage.world:add(pieces.build(level.mover))
  stage.mover:setPosition(0, 0)
  stage.body = convex.new(stage.mover:getWorldVertices(), radiusOf(stage.mover))
  return stage
end
