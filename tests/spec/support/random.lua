-- A seeded generator that gives the same numbers on every Lua, which math.random does not.
-- It is Lehmer's, whose products stay below 2^53 and so are exact in doubles.
local MODULUS, MULTIPLIER = 2147483647, 48271

local Random = {}
Random.__index = Random

-- A number above 0 and below 1.
function Random:unit()
  self.state = self.state * MULTIPLIER % MODULUS
  return self.state / MODULUS
end

-- The abs keeps a JIT for ARM from fusing the product into the sum. OpenResty's does so when the
-- sum is then negated, even with fusing off.
function Random:between(low, high)
  local offset = math.abs((high - low) * self:unit())
  return low <= high and low + offset or low - offset
end

function Random:integer(low, high) return low + math.floor(self:unit() * (high - low + 1)) end

function Random:chance(probability) return self:unit() < probability end

function Random:pick(list) return list[self:integer(1, #list)] end

return function(seed)
  local random = setmetatable({ state = seed % (MODULUS - 1) + 1.0 }, Random)
  -- Small seeds give small first numbers.
  for _ = 1, 3 do random:unit() end
  return random
end
