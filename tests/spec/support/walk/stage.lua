-- A stage is a level built twice: as a carom world, and as convex parts for the judge.
local carom = require "carom"
local convex = require "support.walk.convex"
local pieces = require "support.walk.pieces"
local tiles = require "support.tiles"

local unpack = table.unpack or unpack

-- Levels put their shapes on these layers. Any other is ignored by every move.
local SOLID_LAYERS = { wall = true, spring = true, glue = true }

local function radiusOf(shape) return (shape.radius or 0) * shape.scale end

local function link(x1, y1, x2, y2)
  local part = convex.new({ x1, y1, x2, y2 }, 0)
  part.alone = carom.newSegment(x1, y1, x2, y2)
  return part
end

-- A one-way solid is its edges, of which only those that face its way are ledges.
local function addEdges(parts, flat, isShown)
  local area = 0
  for i = 1, #flat, 2 do
    local j = (i + 1) % #flat + 1
    area = area + (flat[i] - flat[1]) * (flat[j + 1] - flat[2])
      - (flat[j] - flat[1]) * (flat[i + 1] - flat[2])
  end
  for i = 1, #flat, 2 do
    local j = (i + 1) % #flat + 1
    local part = link(flat[i], flat[i + 1], flat[j], flat[j + 1])
    part.outX, part.outY = (flat[j + 1] - flat[i + 1]) * area, (flat[i] - flat[j]) * area
    if not isShown or isShown(part) then parts[#parts + 1] = part end
  end
end

local function mapParts(piece, map)
  local x, y, width, height, columns, values, kinds = unpack(piece)
  local parts = {}
  tiles.each(values, columns, function(value, column, row)
    local flat, isOneWay = tiles.outline(value, kinds, width, height)
    local left, top = x + (column - 1) * width, y + (row - 1) * height
    for i = 1, #flat, 2 do flat[i], flat[i + 1] = left + flat[i], top + flat[i + 1] end
    if piece.oneWay then
      return addEdges(parts, flat, function(edge)
        local function sign(n) return n > 0 and 1 or n < 0 and -1 or 0 end
        edge.column, edge.row = column, row
        return (map:getTile(column + sign(edge.outX), row + sign(edge.outY)) or 0) == 0
      end)
    end
    local part = convex.new(flat, 0)
    part.column, part.row = column, row
    if isOneWay then
      part.wayX, part.wayY, part.alone = 0, -1, carom.newRectangle(left, top, width, height)
    end
    parts[#parts + 1] = part
  end)
  return parts
end

-- A chain is its links. A concave polygon is a star, so it is a fan about its position.
local function shapeParts(piece, shape)
  local flat, parts = shape:getWorldVertices(), {}
  if shape.kind == "chain" then
    for i = 1, #flat - 2, 2 do parts[#parts + 1] = link(unpack(flat, i, i + 3)) end
  elseif piece.isStar and piece.oneWay then
    addEdges(parts, flat)
  elseif piece.isStar then
    for i = 1, #flat, 2 do
      local j = (i + 1) % #flat + 1
      local triangle = { shape.x, shape.y, flat[i], flat[i + 1], flat[j], flat[j + 1] }
      parts[#parts + 1] = convex.new(triangle, 0)
    end
  else
    parts[1] = convex.new(flat, radiusOf(shape))
    parts[1].alone = shape
  end
  return parts
end

local function partsOf(piece, shape)
  local parts = (piece.make == "newTileMap" and mapParts or shapeParts)(piece, shape)
  local cos, sin, way = math.cos(shape.angle), math.sin(shape.angle), piece.oneWay
  for _, part in ipairs(parts) do
    if way then part.wayX, part.wayY = way[1] * cos - way[2] * sin, way[1] * sin + way[2] * cos end
    part.isInert = part.outX and part.outX * part.wayX + part.outY * part.wayY <= 0
    part.shape, part.layer = shape, shape.layer
    part.isSolid = SOLID_LAYERS[part.layer] and not part.wayX or false
    part.isOneWay = SOLID_LAYERS[part.layer] and part.wayX ~= nil or false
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

local Stage = {}
Stage.__index = Stage

function Stage:listParts()
  self.parts, self.reach = {}, 0
  for _, piece in ipairs(self.level.pieces) do
    for _, part in ipairs(self.partsOf[self.shapeOf[piece]]) do
      self.parts[#self.parts + 1] = part
      self.reach = math.max(self.reach, -part.left, -part.top, part.right, part.bottom)
    end
  end
end

function Stage:measureMover()
  self.mover:setPosition(0, 0)
  local body, x, y = convex.new(self.mover:getWorldVertices(), radiusOf(self.mover)), 0, 0
  for i = 1, #body.xs do x, y = x + body.xs[i] / #body.xs, y + body.ys[i] / #body.xs end
  -- Its position stands for its centre, if that is well inside it.
  if not body.isThin and not convex.clears(convex.POINT, 0, 0, 0, 0, body, -self.unit * 1e-6) then
    x, y = 0, 0
  end
  self.body, self.centre = body, convex.new({ x, y }, 0)
end

-- Brings the world up to date with a piece, or the mover, whose place, angle or scale has changed.
function Stage:change(piece)
  if piece == self.level.mover then
    pieces.pose(self.mover, piece)
    return self:measureMover()
  end
  local shape = self.shapeOf[piece]
  for _, copy in ipairs { shape, self.solidOf[piece] } do
    copy:setPosition(piece[1], piece[2])
    pieces.pose(copy, piece)
  end
  self.partsOf[shape] = partsOf(piece, shape)
  self:listParts()
end

local function worldOf(list)
  local world = carom.newWorld()
  for _, piece in ipairs(list) do world:add(pieces.build(piece), piece.layer or "wall", piece) end
  return world
end

-- A level is { frame = , pieces = , mover = }; the frame's scale is the size of a tile. Its `twins`
-- are other lists of pieces, by name, that fill the same space.
return function(level)
  local stage = setmetatable({
    level = level, unit = level.frame.scale, world = worldOf(level.pieces),
    solids = carom.newWorld(), partsOf = {}, shapeOf = {}, solidOf = {},
  }, Stage)
  for _, shape in ipairs((stage.world:getShapes())) do
    local piece = shape.data
    stage.shapeOf[piece], stage.partsOf[shape] = shape, partsOf(piece, shape)
    if SOLID_LAYERS[shape.layer] and not piece.oneWay then
      stage.solidOf[piece] = stage.solids:add(solidCopy(piece))
    end
  end
  for name, list in pairs(level.twins or {}) do
    stage.twins = stage.twins or {}
    stage.twins[name] = worldOf(list)
  end
  stage:listParts()
  stage.mover = stage.world:add(pieces.build(level.mover))
  stage:measureMover()
  return stage
end
