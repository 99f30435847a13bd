-- Where Tiled draws the cells and the objects of a map, for each orientation.
local here = (...):gsub("grid$", "")
local affine = require(here .. "affine")
local read = require(here .. "read")

local floor = math.floor

---@class carom.LevelGrid
---@field orientation string
---@field width number of a cell
---@field height number
---@field corner fun(column: number, row: number): number, number the bottom-left of a cell, from 0
---@field cell? number[] the outline of a cell that is not a rectangle, from that corner
---@field skew carom.Affine from the coordinates of objects to the picture, but for `originX`
---@field originX number

local ORIENTATIONS = {}

function ORIENTATIONS.orthogonal(_, width, height)
  return { corner = function(column, row) return column * width, (row + 1) * height end }
end

function ORIENTATIONS.isometric(map, width, height)
  local originX = floor(read.whole(map, "height", 0) * width / 2)
  local slant = width / height / 2
  return {
    corner = function(column, row)
      return originX + (column - row - 1) * width / 2, (column + row + 2) * height / 2
    end,
    cell = { width / 2, -height, width, -height / 2, width / 2, 0, 0, -height / 2 },
    skew = { slant, 0.5, -slant, 0.5, 0, 0 },
    originX = originX,
  }
end

function ORIENTATIONS.oblique(map, width, height)
  local skewX, skewY = read.number(map, "skewx", 0), read.number(map, "skewy", 0)
  return {
    corner = function(column, row)
      return column * width + (row + 1) * skewX, (row + 1) * height + column * skewY
    end,
    cell = { 0, 0, -skewX, -height, width - skewX, skewY - height, width, skewY },
    skew = { 1, skewY / width, skewX / height, 1, 0, 0 },
  }
end

-- Every other row or column is shifted by half a cell. Tiled rounds that half down.
local function staggered(map, width, height, side)
  local shiftsColumns = read.choice(map, "staggeraxis", { x = true, y = false }, "y")
  local shifted = read.choice(map, "staggerindex", { odd = 1, even = 0 }, "odd")
  local sideX, sideY = shiftsColumns and side or 0, shiftsColumns and 0 or side
  local slopeX, slopeY = floor((width - sideX) / 2), floor((height - sideY) / 2)
  local stepX, stepY = slopeX + sideX, slopeY + sideY
  local right, top = stepX + slopeX, -stepY - slopeY
  return {
    corner = function(column, row)
      if shiftsColumns then
        return column * stepX, (2 * row + (column % 2 == shifted and 1 or 0)) * stepY - top
      end
      return (2 * column + (row % 2 == shifted and 1 or 0)) * stepX, row * stepY - top
    end,
    -- An octagon, of which two sides or four have no length.
    cell = {
      slopeX, top, stepX, top, right, -stepY, right, -slopeY,
      stepX, 0, slopeX, 0, 0, -slopeY, 0, -stepY,
    },
  }
end

function ORIENTATIONS.staggered(map, width, height) return staggered(map, width, height, 0) end

function ORIENTATIONS.hexagonal(map, width, height)
  return staggered(map, width, height, read.number(map, "hexsidelength", 0))
end

---@param map table
---@return carom.LevelGrid
return function(map)
  local new = read.choice(map, "orientation", ORIENTATIONS)
  local width, height = read.positive(map, "tilewidth"), read.positive(map, "tileheight")
  local grid = new(map, width, height)
  grid.orientation, grid.width, grid.height = map.orientation, width, height
  grid.skew, grid.originX = grid.skew or affine.IDENTITY, grid.originX or 0
  return grid
end
