-- Hashes values bit for bit using only exact arithmetic. Lua 5.1 has no string.pack, and the
-- runtimes do not all round "%.17g" alike.
local MODULUS_A, MODULUS_B = 2147483647, 2147483629
local HALF_MANTISSA = 67108864.0 -- 2^26

local POWERS = { { exponent = 1, value = 2.0 } } -- 2^512, 2^256, ... 2^1
while POWERS[1].exponent < 512 do
  local top = POWERS[1]
  table.insert(POWERS, 1, { exponent = top.exponent * 2, value = top.value * top.value })
end

-- Returns m and e such that x = m * 2^e and 1 <= m < 2.
local function split(x)
  local exponent = 0
  while x < 1 do
    x, exponent = x * POWERS[1].value, exponent - POWERS[1].exponent
  end
  for _, power in ipairs(POWERS) do
    if x >= power.value then x, exponent = x / power.value, exponent + power.exponent end
  end
  return x, exponent
end

local Digest = {}
Digest.__index = Digest

function Digest:addWord(word)
  self.a = (self.a * 48271 + word) % MODULUS_A
  self.b = (self.b * 69621 + word) % MODULUS_B
end

function Digest:addNumber(x)
  assert(x - x == 0, "a result is not finite")
  self:addWord(1 / x < 0 and 1 or 2) -- tells -0 from 0
  if x == 0 then return end
  local mantissa, exponent = split(math.abs(x))
  local high = math.floor(mantissa * HALF_MANTISSA)
  self:addWord(exponent + 2048)
  self:addWord(high)
  self:addWord((mantissa * HALF_MANTISSA - high) * HALF_MANTISSA)
end

function Digest:add(value)
  if type(value) == "number" then return self:addNumber(value) end
  local text = tostring(value)
  self:addWord(#text + 3)
  for i = 1, #text do self:addWord(text:byte(i)) end
end

function Digest:hex() return ("%08x%08x"):format(math.floor(self.a), math.floor(self.b)) end

return function() return setmetatable({ a = 1.0, b = 1.0 }, Digest) end
