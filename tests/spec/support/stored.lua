-- Writes the stored format as docs/format.md describes it, with only what every Lua has.
local floor, char = math.floor, string.char

local stored = { HEAD = 21, TAIL = 4 }

local function little(whole, size)
  if size == 0 then return "" end
  return char(whole % 256) .. little(floor(whole / 256), size - 1)
end

function stored.count(whole)
  return whole < 128 and char(whole) or char(whole % 128 + 128) .. stored.count(floor(whole / 128))
end

local function number(value)
  local size, exponent = math.abs(value), 1023
  if value ~= value then return "\0\0\0\0\0\0\248\127" end
  if size == math.huge then size, exponent = 1, 2047 end
  if size == 0 then size, exponent = 1, 0 end
  while size >= 2 do size, exponent = size / 2, exponent + 1 end
  while size < 1 do size, exponent = size * 2, exponent - 1 end
  local top = floor((size - 1) * 16)
  return little(((size - 1) * 16 - top) * 2 ^ 48, 6)
    .. little((value < 0 and 32768 or 0) + exponent * 16 + top, 2)
end

function stored.numbers(first, ...) return first and number(first) .. stored.numbers(...) or "" end

local XOR = { [0] = 0 } -- of two bytes, by 256 * a + b
for i = 1, 65535 do
  local a, b = floor(i / 256), i % 256
  XOR[i] = (a + b) % 2 + 2 * XOR[256 * floor(a / 2) + floor(b / 2)]
end

-- The four bytes of the remainder of each byte, the lowest first.
local REMAINDERS, POLYNOMIAL = {}, { 0x20, 0x83, 0xB8, 0xED }
for byte = 0, 255 do
  local crc = { byte, 0, 0, 0, 0 }
  for _ = 1, 8 do
    local isOdd = crc[1] % 2 == 1
    for i = 1, 4 do
      local shifted = floor(crc[i] / 2) + crc[i + 1] % 2 * 128
      crc[i] = XOR[256 * shifted + (isOdd and POLYNOMIAL[i] or 0)]
    end
  end
  REMAINDERS[byte] = crc
end

function stored.crc32(bytes)
  local a, b, c, d = 255, 255, 255, 255
  for i = 1, #bytes do
    local r = REMAINDERS[XOR[256 * a + bytes:byte(i)]]
    a, b, c, d = XOR[256 * b + r[1]], XOR[256 * c + r[2]], XOR[256 * d + r[3]], r[4]
  end
  return char(255 - a, 255 - b, 255 - c, 255 - d)
end

-- Puts a world's own bytes into an envelope with the right length and checksum.
function stored.seal(world, version, hadData)
  local summed = little(version or 1, 4) .. char(hadData and 1 or 0) .. world
  return "\137carom\r\n" .. little(stored.HEAD + #world + stored.TAIL, 8) .. summed
    .. stored.crc32(summed)
end

function stored.unseal(bytes) return bytes:sub(stored.HEAD + 1, -stored.TAIL - 1) end

return stored
