-- Makes shapes, outlines and tiles from the fuzzer's input.
local carom = require "carom"

local shapes = {}

local TILES = { 0, 0, 0, 1, 1, 1, 2, 3, 4, false, "wall", 0x80000003, 0x60000003, 0x40000004 }

function shapes.outline(input)
  local form, vertices = input:integer(1, 3), {}
  for _ = 1, input:integer(2, input:oneIn(8) and 40 or 6) do
    local x, y = input:vector()
    if form == 1 then
      vertices[#vertices + 1], vertices[#vertices + 2] = x, y
    else
      vertices[#vertices + 1] = form == 2 and { x, y } or { x = x, y = y }
    end
  end
  return vertices
end

function shapes.tile(input) return input:pick(TILES) end

local function newMap(input, x, y)
  local width, height = input:size(), input:size()
  local columns, tiles, slope = input:integer(1, 9), {}, {}
  for i = 1, columns * input:integer(1, 6) do tiles[i] = shapes.tile(input) end
  if input:oneIn(3) then
    for i = 1, input:integer(3, 5) do
      slope[i] = { width * input:integer(0, 4) / 4, height * input:integer(0, 4) / 4 }
    end
  else
    slope = { 0, height / 2, width, height / 4, width, height, 0, height }
  end
  local kinds = { [2] = "oneway", [3] = { 0, height, width, height, width, 0 }, [4] = slope }
  return carom.newTileMap(x, y, width, height, columns, tiles, kinds)
end

local function newCircle(input, x, y) return carom.newCircle(x, y, input:size()) end
local function newBox(input, x, y) return carom.newRectangle(x, y, input:size(), input:size()) end
local function newPolygon(input, x, y) return carom.newPolygon(x, y, shapes.outline(input)) end

local CONSTRUCTORS = {
  newCircle, newCircle, newBox, newBox, newPolygon, newPolygon, newMap,
  function(input, x, y)
    return carom.newRectangle(x, y, input:size(), input:size(), input:vector())
  end,
  function(input, x, y) return carom.newSegment(x, y, input:point()) end,
  function(input, x, y)
    local x2, y2 = input:point()
    return carom.newCapsule(x, y, x2, y2, input:size())
  end,
  function(input, x, y) return carom.newChain(x, y, shapes.outline(input), input:oneIn(2)) end,
}

function shapes.new(input) return input:pick(CONSTRUCTORS)(input, input:point()) end

return shapes
