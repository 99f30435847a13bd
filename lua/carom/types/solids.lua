---@meta _
-- luacheck: ignore 212 241

---@class carom.SolidOptions: carom.GroundOptions
---@field movers carom.Filter The shapes that it pushes and carries.
---@field solids? carom.Filter What those are never pushed into; all the rest by default.
---@field carries? boolean Whether it takes its riders along; true by default.

---@class carom.World
local World = {}

---Puts the shape there, and pushes and carries the movers that it meets.
---@param shape carom.Shape in this world
---@param x number
---@param y number
---@param angle number? nil keeps it
---@param options carom.SolidOptions
---@param out? carom.Shape[] filled and returned in place of a new table
---@return carom.Shape[] crushed the movers that had nowhere to go
---@return integer n
function World:moveSolid(shape, x, y, angle, options, out) end
