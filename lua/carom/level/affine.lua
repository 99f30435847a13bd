-- Affine maps of the plane.
local affine = {}

---`{a, b, c, d, e, f}` takes `x, y` to `a * x + c * y + e, b * x + d * y + f`.
---@alias carom.Affine number[]

---@type carom.Affine
affine.IDENTITY = { 1, 0, 0, 1, 0, 0 }

---@param m carom.Affine
---@param x number
---@param y number
---@return number x
---@return number y
function affine.apply(m, x, y) return m[1] * x + m[3] * y + m[5], m[2] * x + m[4] * y + m[6] end

---The map that applies `inner` and then `outer`.
---@param outer carom.Affine
---@param inner carom.Affine
---@return carom.Affine
function affine.compose(outer, inner)
  local a, b, c, d = outer[1], outer[2], outer[3], outer[4]
  return {
    a * inner[1] + c * inner[2], b * inner[1] + d * inner[2],
    a * inner[3] + c * inner[4], b * inner[3] + d * inner[4],
    affine.apply(outer, inner[5], inner[6]),
  }
end

local QUARTER_TURNS = { [0] = { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }

---@param degrees number
---@return number radians a multiple of `math.pi / 2` for a quarter turn, as shapes need to be exact
function affine.radians(degrees) return degrees / 180 * math.pi end

---Exact for quarter turns, and the same on every machine.
---@param carom carom
---@param degrees number
---@return number cos
---@return number sin
function affine.direction(carom, degrees)
  local exact = degrees % 90 == 0 and QUARTER_TURNS[degrees / 90 % 4]
  if exact then return exact[1], exact[2] end
  local angle = affine.radians(degrees)
  return carom.cos(angle), carom.sin(angle)
end

---Turns about the origin, and then shifts by `x, y`.
---@param carom carom
---@param degrees number
---@param x number
---@param y number
---@return carom.Affine
function affine.turn(carom, degrees, x, y)
  local cos, sin = affine.direction(carom, degrees)
  return { cos, sin, 0 - sin, cos, x, y }
end

return affine
