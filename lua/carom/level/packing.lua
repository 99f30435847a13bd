-- Turns the text of a tile layer into tile values: CSV, or Base64 that may be packed.
local here = (...):gsub("packing$", "")
local library = require(here .. "formats.libraries")
local read = require(here .. "read")
local syntax = require(here .. "formats.syntax")

local GZIP_HEADER, MOST_GROWTH = 10, 1032 -- bytes; and the most that deflate can save

local packing = {}

---@param text string
---@return number[]
function packing.csv(text)
  local wrong = text:match("[^%d,%s]")
  if wrong then read.fail("its CSV has %s, which is no digit or comma", read.show(wrong)) end
  local ok, values = syntax.evaluate("{" .. text .. "}")
  if values == "not enough memory" then error(values, 0) end
  if not ok then read.fail("its CSV lacks a comma or a number") end
  return values
end

-- basexx is slow and layers repeat themselves, so it is asked once about each four letters.
local decoded = setmetatable({}, { __mode = "v" })

---@param text string
---@return string bytes
local function fromBase64(text)
  text = text:gsub("%s+", "")
  if #text % 4 ~= 0 or not text:find("^[%w+/]*=?=?$") then
    read.fail("its data is damaged: it is not Base64")
  end
  local love = rawget(_G, "love")
  if love and love.data and text ~= "" then return love.data.decode("string", "base64", text) end
  local decode = library("basexx").from_base64
  local known = decoded.known or setmetatable({}, { __index = function(cache, letters)
    cache[letters] = decode(letters)
    return cache[letters]
  end })
  decoded.known = known
  return (text:gsub("....", known))
end

---@param bytes string
---@param first integer where its lowest byte is
---@param step integer
---@return number
local function wordAt(bytes, first, step)
  local word = 0
  for i = 3, 0, -1 do word = 256 * word + bytes:byte(first + i * step) end
  return word
end

---@param core table
---@param packed string
---@param isGzip boolean
---@param count integer of cells
---@return string bytes
local function inflate(core, packed, isGzip, count)
  local bytes, sum
  -- Tiled writes the plain header, with no flags.
  if #packed > (isGzip and GZIP_HEADER + 8 or 6) and (not isGzip or packed:find("^\31\139\8")) then
    bytes, sum = core.inflate(isGzip and packed:sub(GZIP_HEADER + 1) or packed,
      math.min(4 * count, MOST_GROWTH * #packed), isGzip)
  end
  if not bytes then
    read.fail("its data is damaged, or unpacks to more than the %d bytes of %d cells", 4 * count,
      count)
  elseif sum ~= (isGzip and wordAt(packed, #packed - 7, 1) or wordAt(packed, #packed, -1)) then
    read.fail("its data is damaged: the checksum is wrong")
  end
  return bytes
end

---@param core table
---@param text string
---@param compression string
---@param count integer of cells
---@return number[]
function packing.base64(core, text, compression, count)
  if compression ~= "" and compression ~= "zlib" and compression ~= "gzip" then
    read.fail("it is packed with %s, which is not read. In Tiled, set Map > Map Properties > Tile "
      .. "Layer Format to CSV or zlib", read.show(compression))
  elseif #text > 8 * count + 1024 then -- A cell takes under 6 letters however badly it packs.
    read.fail("its data is far too long for %d cells", count)
  end
  local bytes = fromBase64(text)
  if compression ~= "" then bytes = inflate(core, bytes, compression == "gzip", count) end
  if #bytes ~= 4 * count then
    read.fail("its data has %d bytes, but %d cells take %d", #bytes, count, 4 * count)
  end
  local values, byte = {}, string.byte
  for i = 1, count do
    local a, b, c, d = byte(bytes, 4 * i - 3, 4 * i)
    values[i] = a + 256 * (b + 256 * (c + 256 * d))
  end
  return values
end

return packing
