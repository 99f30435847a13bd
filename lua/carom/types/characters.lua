---@meta _
-- luacheck: ignore 212 241

---@class carom.GroundOptions
---@field upX? number Which way is up; 0, -1 by default.
---@field upY? number
---@field maxSlope? number The steepest ground, in radians; 50 degrees by default.

---@class carom.WalkOptions: carom.GroundOptions
---@field responses? carom.Responses By default it slides on everything.
---@field step? number The highest step that it takes, up or down.
---@field corner? number Its shift to clear a corner above its head, or a lip in a level dash.
---@field drop? boolean Fall through the one-way ledges that it stands on.
---@field alongSlope? boolean Measure its speed along the ground, and not level.

---@class carom.World
local World = {}

---Moves the shape by its velocity, as a character, and corrects the velocity.
---@param shape carom.Shape of any kind but a map
---@param dt number
---@param options? carom.WalkOptions
---@param out? carom.MoveHit[] filled and returned in place of a new table
---@return carom.MoveHit? ground what it stands on at the end
---@return carom.MoveHit? wall
---@return carom.MoveHit? ceiling
---@return carom.MoveHit[] hits
---@return integer n
function World:walk(shape, dt, options, out) end

---Whether the shape would be clear of all that blocks it, if it were at `x, y`.
---@param shape carom.Shape of any kind but a map
---@param x number
---@param y number
---@param responses? carom.Responses
---@return boolean
function World:fits(shape, x, y, responses) end

---What would stop the shape within that offset, and its normal.
---@param shape carom.Shape of any kind but a map
---@param dx number
---@param dy number
---@param responses? carom.Responses
---@return carom.Shape? other
---@return number nx
---@return number ny
function World:touching(shape, dx, dy, responses) end
