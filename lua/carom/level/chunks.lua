-- The cells of a tile layer, as rectangles of tile values: one, or many on an infinite map.
local here = (...):gsub("chunks$", "")
local packing = require(here .. "packing")
local read = require(here .. "read")
local tiles = require(here .. "tiles")

local MOST_CELLS = 2 ^ 26 -- of a tile map
local MOST_SHAPES = 2 ^ 22 -- where each cell becomes a shape

-- Chunks go into one tile map if it is small, or at most this many times as large as they are.
local SMALL_MAP, MOST_WASTE = 2 ^ 20, 16

---@class carom.LevelChunk
---@field x number its first column, from 0
---@field y number
---@field width number
---@field height number
---@field data any tile values row by row, once it is unpacked

local chunks = {}

---The chunks of a layer, still packed, if their size is within the limit.
---@param source table
---@param orientation string
---@return carom.LevelChunk[]
function chunks.measure(source, orientation)
  local list, cells = {}, 0
  for _, chunk in ipairs(source.chunks and read.list(source, "chunks") or { source }) do
    local width, height = read.whole(chunk, "width", 0), read.whole(chunk, "height", 0)
    local x, y = read.whole(chunk, "x", -math.huge, 0), read.whole(chunk, "y", -math.huge, 0)
    if width * height > 0 then
      list[#list + 1] = { x = x, y = y, width = width, height = height, data = chunk.data }
      cells = cells + width * height
    end
  end
  local limit = orientation == "orthogonal" and MOST_CELLS or MOST_SHAPES
  if cells > limit then
    read.fail("it has %s cells; the limit is %d on a map that is %s", read.show(cells), limit,
      orientation)
  end
  return list
end

---Checks the cells of a chunk, and adds those values to the list that it has not `seen`.
---@param chunk carom.LevelChunk
---@param values number[]
---@param seen table<number, true>
---@return number[] values
function chunks.check(chunk, values, seen)
  local data, count = read.table(chunk, "data"), math.floor(chunk.width * chunk.height)
  if type(data[1]) == "table" then
    read.fail("its data is in rows, as STI leaves it. Pass a table that STI has not had")
  elseif #data ~= count then
    read.fail("its data has %d tiles, but %d x %d are %d", #data, chunk.width, chunk.height, count)
  end
  for i = 1, count do
    if not seen[data[i]] then
      local value = data[i]
      if not tiles.isValue(value) then
        read.fail("at x %d, y %d: tile value expected, got %s", chunk.x + (i - 1) % chunk.width,
          chunk.y + math.floor((i - 1) / chunk.width), read.show(value))
      end
      values[#values + 1], seen[value] = value, true
    end
  end
  return values
end

---Unpacks and checks the data of each chunk.
---@param core table
---@param list carom.LevelChunk[]
---@param source table their layer
---@return number[] values the different ones, in the order met
function chunks.unpack(core, list, source)
  local values, seen = {}, {}
  for _, chunk in ipairs(list) do
    if type(chunk.data) == "string" then
      chunk.data = source.encoding == "csv" and packing.csv(chunk.data) or packing.base64(core,
        chunk.data, read.text(source, "compression"), math.floor(chunk.width * chunk.height))
    end
    chunks.check(chunk, values, seen)
  end
  return values
end

---@param list carom.LevelChunk[]
---@return carom.LevelChunk box round them all, with no data
---@return number cells that they hold
local function boxOf(list)
  local left, top, right, bottom, cells = math.huge, math.huge, -math.huge, -math.huge, 0
  for _, chunk in ipairs(list) do
    left, right = math.min(left, chunk.x), math.max(right, chunk.x + chunk.width)
    top, bottom = math.min(top, chunk.y), math.max(bottom, chunk.y + chunk.height)
    cells = cells + chunk.width * chunk.height
  end
  return { x = left, y = top, width = right - left, height = bottom - top }, cells
end

---@param box carom.LevelChunk
---@param list carom.LevelChunk[]
local function fill(box, list)
  local data = {}
  for i = 1, box.width * box.height do data[i] = 0 end
  for _, chunk in ipairs(list) do
    local width, source = math.floor(chunk.width), chunk.data
    for row = 0, math.floor(chunk.height) - 1 do
      local from = row * width
      local to = math.floor((chunk.y - box.y + row) * box.width + chunk.x - box.x)
      for column = 1, width do data[to + column] = source[from + column] end
    end
  end
  box.data = data
end

---@param list carom.LevelChunk[]
---@param joined carom.LevelChunk[]
---@param allowance number cells that a map may have however empty it is
local function join(list, joined, allowance)
  if #list <= 1 then
    joined[#joined + 1] = list[1]
    return
  end
  local box, cells = boxOf(list)
  if box.width * box.height <= math.min(MOST_CELLS, math.max(allowance, MOST_WASTE * cells)) then
    fill(box, list)
    joined[#joined + 1] = box
    return
  end
  local axis, size = "x", "width"
  if box.height > box.width then axis, size = "y", "height" end
  local near, far = {}, {}
  for _, chunk in ipairs(list) do
    table.insert(chunk[axis] < box[axis] + box[size] / 2 and near or far, chunk)
  end
  if #far == 0 then far[1] = table.remove(near) end
  join(near, joined, 0)
  join(far, joined, 0)
end

---Joins unpacked chunks into one, or into a few where they lie far apart.
---@param list carom.LevelChunk[]
---@return carom.LevelChunk[]
function chunks.join(list)
  local joined = {}
  join(list, joined, SMALL_MAP)
  return joined
end

return chunks
