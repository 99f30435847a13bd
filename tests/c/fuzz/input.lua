-- Reads choices and numbers from the fuzzer's bytes. Past the end it reads zeros.
local Input = {}
Input.__index = Input

local SCALES = { 1, 1, 1, 0.1, 2 ^ -10, 1 / 3, 1000, 2 ^ 30, 1e13, 1e-30 }
local OFFSETS = { 0, 0, 0, 0, 0, 2 ^ 20, -1e6 / 7, 1e12 }
local EXTREMES = { 1e15, -1e15, 4e14, 1e9, 1e-9, -1e-9, 1e-160, 1e-300, 2 ^ -1074, -0.0 }

function Input:ended() return self.position >= #self.bytes end

function Input:byte()
  self.position = self.position + 1
  return self.bytes:byte(self.position) or 0
end

function Input:integer(low, high) return low + self:byte() % (high - low + 1) end

function Input:oneIn(count) return self:byte() % count == count - 1 end

function Input:pick(list) return list[self:integer(1, #list)] end

-- Mostly on a coarse grid, where shapes touch exactly; sometimes a hair off it, or extreme.
function Input:offset()
  local byte = self:byte()
  if byte < 208 then return (byte % 26 - 13) * self.scale end
  if byte < 228 then return (self:byte() - 128) / 7.3 * self.scale end
  if byte < 243 then
    return self:offset() * (1 + self:integer(-4, 4) * 2 ^ -self:integer(36, 52))
  end
  return self.allowsExtremes and self:pick(EXTREMES) or (byte - 249) * 20 * self.scale
end

function Input:size() return math.abs(self:offset()) / 2 end

function Input:vector() return self:offset(), self:offset() end

function Input:point() return self.origin + self:offset(), self.origin + self:offset() end

function Input:angle()
  if self:oneIn(2) then return self:integer(-8, 8) * math.pi / 4 end
  return self:offset() / self.scale
end

return function(bytes)
  local input = setmetatable({ bytes = bytes, position = 0 }, Input)
  input.scale = input:pick(SCALES)
  input.origin = input:pick(OFFSETS)
  input.allowsExtremes = input:oneIn(3)
  return input
end
