---@meta _
-- luacheck: ignore 212 241

---@class carom.SweepHit: carom.Hit
---@field inside boolean Whether the two overlap at the start.

---@class carom.World
local World = {}

---Up to `count` shapes, the nearest to a point first.
---@param x number
---@param y number
---@param count integer
---@param filter? carom.Filter
---@param maxDistance? number
---@param out? carom.Shape[] filled and returned in place of a new table
---@return carom.Shape[] shapes
---@return integer n
function World:queryNearest(x, y, count, filter, maxDistance, out) end

---All that `shape` would meet as it moved and turned about its position, earliest first.
---@param shape carom.Shape
---@param dx number
---@param dy number
---@param turn number in radians
---@param filter? carom.Filter
---@param out? carom.SweepHit[] filled and returned in place of a new table
---@return carom.SweepHit[] hits
---@return integer n
function World:sweepAll(shape, dx, dy, turn, filter, out) end

---The outline of what can be seen from a point, by rising angle. With the angles `from` and `to` it
---is a cone, whose first point is the eye.
---@param x number
---@param y number
---@param radius number
---@param filter? carom.Filter
---@param from? number
---@param to? number
---@param out? number[] filled and returned in place of a new table
---@return number[] outline `x1, y1, x2, y2, ...`
---@return integer n the number of points
function World:visibility(x, y, radius, filter, from, to, out) end

---The straight edges that meet an upright rectangle, running clockwise round what is solid.
---@param x number
---@param y number
---@param width number
---@param height number
---@param filter? carom.Filter
---@param out? number[] filled and returned in place of a new table
---@return number[] edges `x1, y1, x2, y2` for each
---@return integer n the number of edges
function World:queryEdges(x, y, width, height, filter, out) end
