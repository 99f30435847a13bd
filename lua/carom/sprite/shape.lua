-- carom.newSpriteShape.
local here = (...):gsub("shape$", "")
local arguments = require((here:gsub("sprite%.$", "arguments")))
local simplify = require(here .. "simplify")
local trace = require(here .. "trace")

local refuse, show = arguments.refuse, arguments.show

local X, Y = { position = 1, name = "x" }, { position = 2, name = "y" }
local IMAGE, OPTIONS = { position = 3, name = "image" }, { position = 4, name = "options" }
local OPTION_NAMES = { "threshold", "tolerance", "region", "ox", "oy" }

local LONGEST_SIDE, MOST_ISLANDS, MOST_HOLES = 8192, 1024, 10000

---@param value any
---@return integer?
local function toCount(value)
  local number = arguments.toNumber(value)
  return number and number >= 0 and number % 1 == 0 and math.floor(number) or nil
end

---@param image any
---@return integer width
---@return integer height
local function checkImage(image)
  local ok, hasMethods = pcall(function() return image.getDimensions and image.getPixel end)
  if not (ok and hasMethods) then
    refuse(IMAGE, "ImageData, as from love.image.newImageData, expected, got %s with no "
      .. "getDimensions and getPixel", type(image))
  end
  local givenWidth, givenHeight = image:getDimensions()
  local width, height = toCount(givenWidth), toCount(givenHeight)
  if not (width and height) then
    refuse(IMAGE, "getDimensions gave %s and %s", show(givenWidth), show(givenHeight))
  end
  return width --[[@as integer]], height --[[@as integer]]
end

---@param given any
---@param width integer of the image
---@param height integer
---@return integer[]
local function checkRegion(given, width, height)
  if given == nil then return { 0, 0, width, height } end
  if type(given) ~= "table" then refuse(OPTIONS, "region: table expected, got %s", type(given)) end
  local region = {}
  for i, key in ipairs { "x", "y", "width", "height" } do
    local value = rawget(given, i) or rawget(given, key)
    region[i] = toCount(value)
      or refuse(OPTIONS, "region: %s must be a whole number from 0, got %s", key, show(value))
  end
  if region[1] + region[3] > width or region[2] + region[4] > height then
    refuse(OPTIONS, "region: it reaches to %d, %d, outside the image of %d x %d",
      region[1] + region[3], region[2] + region[4], width, height)
  end
  return region
end

---@param carom carom
---@param island carom.SpriteIsland
---@param tolerance number
---@param ox number
---@param oy number
---@return carom.Shape
local function newIsland(carom, island, tolerance, ox, oy)
  local name = ("the island at %d, %d"):format(island[1][1], island[1][2])
  if #island - 1 > MOST_HOLES then
    refuse(IMAGE, "%s has %d holes; the limit is %d", name, #island - 1, MOST_HOLES)
  end
  if tolerance > 0 then island = simplify(island, tolerance) end
  for _, points in ipairs(island) do
    for i = 2, #points, 2 do points[i - 1], points[i] = points[i - 1] - ox, points[i] - oy end
  end
  local outline = table.remove(island, 1)
  local ok, result = pcall(carom.newPolygon, 0, 0, outline, island)
  if not ok then
    local isLimit = tostring(result):find("too many")
    arguments.blame(IMAGE, name .. (isLimit and " needs a higher 'tolerance': " or ": "), result)
  end
  return result
end

return arguments.guard("newSpriteShape", function(core, x, y, image, options)
  x, y = arguments.number(X, x), arguments.number(Y, y)
  local width, height = checkImage(image)
  options = arguments.options(core, OPTIONS, options, OPTION_NAMES)
  local function option(key, default)
    return options[key] == nil and default or arguments.number(OPTIONS, options[key], key)
  end
  local threshold, tolerance = option("threshold", 0.5), option("tolerance", 0)
  local ox, oy = option("ox", 0), option("oy", 0)
  if threshold < 0 or threshold >= 1 then
    refuse(OPTIONS, "threshold: must be from 0 to below 1, as alpha is from 0 to 1, got %s",
      show(threshold))
  elseif tolerance < 0 then
    refuse(OPTIONS, "tolerance: must not be negative, got %s", show(tolerance))
  end
  local region = checkRegion(options.region, width, height)
  if math.max(region[3], region[4]) > LONGEST_SIDE then
    refuse(IMAGE, "%d x %d pixels are too many; the limit is %d on a side", region[3], region[4],
      LONGEST_SIDE)
  end

  local islands, fault = trace(image, region, threshold)
  if not islands then return refuse(IMAGE, "%s", fault) end
  if #islands > MOST_ISLANDS then
    refuse(IMAGE, "it has %d islands of opaque pixels; the limit is %d", #islands, MOST_ISLANDS)
  end
  local carom, parts = core.carom, {}
  for i, island in ipairs(islands) do parts[i] = newIsland(carom, island, tolerance, ox, oy) end
  local shape = parts[2] and carom.newCompound(0, 0, parts) or parts[1]
  if shape then shape:setPosition(x, y) end
  return shape
end)
