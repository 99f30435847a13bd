---@meta _
-- luacheck: ignore 212 241

---@class carom.SolidOptions: carom.GroundOptions
---@field movers? carom.Filter What it pushes and carries; by default, as their rules say.
---@field solids? carom.Solids What those are never pushed into; by default, as their rules say.
---@field carries? boolean Whether it takes its riders along; true by default.
---@field force? boolean Whether it goes on into a mover that it crushes.
---@field corner? number A mover that is caught by no more than this slips aside.
---@field hits? carom.AdvanceHit[] Filled with what the movers cross, with `mover` in each record.

---@class carom.World
local World = {}

---Moves the shape, and pushes and carries the movers that it meets. It stops at a crush.
---@param shape carom.Shape in this world
---@param x number
---@param y number
---@param angle? number nil keeps it
---@param options? carom.SolidOptions
---@param out? carom.Shape[] filled and returned in place of a new table
---@return carom.Shape[] crushed the movers that had nowhere to go
---@return integer n
function World:moveSolid(shape, x, y, angle, options, out) end
