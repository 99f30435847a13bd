-- Sorts the shapes of a tile, by their marks, into those that block and those that are sensors.
local here = (...):gsub("plans$", "")
local affine = require(here .. "affine")
local figures = require(here .. "figures")
local marks = require(here .. "marks")
local read = require(here .. "read")

local NONE = {}

---Shapes of a tile that become one shape.
---@class carom.LevelParts
---@field [integer] carom.LevelDrawn
---@field oneWay table<integer, true> by index
---@field isOneWay boolean whether all are
---@field isWhole boolean whether it is the tile's picture, and not shapes drawn on it
---@field made table<number, any> what a cell gets, by tile value, of those made so far

---@class carom.LevelPlan
---@field solid? carom.LevelParts
---@field sensor? carom.LevelParts
---@field isMarked? boolean whether any of them is marked solid or one-way

local plans = {}

---@param tile carom.LevelTile
---@param mark carom.LevelMark?
---@param kind carom.TiledKind?
---@param offIs "sensor"|"off"
---@return carom.LevelPlan
local function newPlan(tile, mark, kind, offIs)
  local plan, list = {}, tile.drawn
  local isWhole = kind == "solid" or #list == 0
  if isWhole then
    local figure = { shape = "rectangle", width = tile.width, height = tile.height }
    list = { { figure = figure, place = affine.IDENTITY, class = "", properties = NONE } }
  else
    mark = marks.of(read.text(tile.group, "class"), tile.group.properties or NONE, mark)
  end
  for _, drawn in ipairs(list) do
    ---@type carom.LevelMark?
    local own = kind or marks.of(drawn.class, drawn.properties, mark)
    if own == "off" then own = offIs end
    if own ~= "off" then
      local role = own == "sensor" and "sensor" or "solid"
      local parts = plan[role] or { oneWay = {}, isOneWay = true, isWhole = isWhole, made = {} }
      parts[#parts + 1] = drawn
      parts.oneWay[#parts] = own == "oneway" or nil
      parts.isOneWay = parts.isOneWay and own == "oneway"
      plan[role], plan.isMarked = parts, plan.isMarked or marks.blocks(own)
    end
  end
  return plan
end

---What becomes of a tile's shapes, or of its whole picture if it has none.
---@param tile carom.LevelTile
---@param mark carom.LevelMark? of the tile, for those with none of their own
---@param kind carom.TiledKind? from the option `layers`, which outweighs every mark
---@param offIs "sensor"|"off" what a shape is that is marked as not solid
---@return carom.LevelPlan
function plans.of(tile, mark, kind, offIs)
  local key = (kind and "=" .. kind or mark or "") .. offIs
  tile.plans[key] = tile.plans[key] or newPlan(tile, mark, kind, offIs)
  return tile.plans[key]
end

---@param carom carom
---@param parts carom.LevelParts
---@param placement carom.Affine
---@param upX number the side from which a one-way part stops movers
---@param upY number
---@return carom.Shape
function plans.shape(carom, parts, placement, upX, upY)
  local shapes = {}
  for i, drawn in ipairs(parts) do
    local first = #shapes + 1
    figures.add(carom, shapes, drawn.figure,
      parts.isWhole and placement or affine.compose(placement, drawn.place))
    if parts.oneWay[i] and not parts.isOneWay then
      for j = first, #shapes do shapes[j]:setOneWay(upX, upY) end
    end
  end
  local shape = figures.join(carom, shapes)
  if parts.isOneWay then shape:setOneWay(upX, upY) end
  return shape
end

return plans
