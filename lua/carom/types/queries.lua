---@meta _
-- luacheck: ignore 212 241

---@class carom.World
local World = {}

---The shapes, in the order they were added.
---@param filter? carom.Filter
---@param out? carom.Shape[] filled and returned in place of a new table
---@return carom.Shape[] shapes
---@return integer n
function World:getShapes(filter, out) end

---The shapes that contain a point.
---@param x number
---@param y number
---@param filter? carom.Filter
---@param out? carom.Shape[] filled and returned in place of a new table
---@return carom.Shape[] shapes
---@return integer n
function World:queryPoint(x, y, filter, out) end

---The shapes that overlap a circle.
---@param x number
---@param y number
---@param radius number
---@param filter? carom.Filter
---@param out? carom.Shape[] filled and returned in place of a new table
---@return carom.Shape[] shapes
---@return integer n
function World:queryCircle(x, y, radius, filter, out) end

---The shapes that overlap an upright rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param filter? carom.Filter
---@param out? carom.Shape[] filled and returned in place of a new table
---@return carom.Shape[] shapes
---@return integer n
function World:queryRectangle(x, y, width, height, filter, out) end

---The other shapes that overlap a shape, which need not be in the world.
---@param shape carom.Shape
---@param filter? carom.Filter
---@param out? carom.Shape[] filled and returned in place of a new table
---@return carom.Shape[] shapes
---@return integer n
function World:queryShape(shape, filter, out) end

---The shape whose outline is nearest to a point, or nil.
---@param x number
---@param y number
---@param filter? carom.Filter
---@param maxDistance? number
---@return carom.Shape? shape
---@return number distance 0 inside it
function World:nearest(x, y, filter, maxDistance) end

---The first shape that the ray from `x1, y1` to `x2, y2` enters, or nil.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? carom.Filter
---@return carom.Shape? shape
---@return number t from 0 to 1
---@return number x
---@return number y
---@return number nx
---@return number ny
function World:raycast(x1, y1, x2, y2, filter) end

---Every shape that the ray enters, nearest first.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? carom.Filter
---@param out? carom.Hit[] filled and returned in place of a new table
---@return carom.Hit[] hits
---@return integer n
function World:raycastAll(x1, y1, x2, y2, filter, out) end

---The first shape that `shape` would hit if it moved by `dx, dy`, or nil. Nothing is moved.
---@param shape carom.Shape
---@param dx number
---@param dy number
---@param filter? carom.Filter
---@return carom.Shape? other
---@return number t from 0 to 1
---@return number x
---@return number y
---@return number nx
---@return number ny
function World:sweep(shape, dx, dy, filter) end
