---@meta _
-- luacheck: ignore 212 241

---@class carom.Hit
---@field other carom.Shape
---@field t number The fraction of the ray or motion used up.
---@field x number The point of contact.
---@field y number
---@field nx number The normal, pointing away from `other`.
---@field ny number
---@field column integer? The tile, if `other` is a tile map.
---@field row integer?
---@field part integer? The index of the part, if `other` is a compound.

---@class carom.MoveHit: carom.Hit
---@field response carom.Response
---@field touchX number The mover's position at the hit.
---@field touchY number
---@field dirX number The mover's unit direction after the response; 0, 0 if it stopped.
---@field dirY number
---@field inside boolean Whether the two overlapped at the start.

---@class carom.Watcher
local Watcher = {}

---Loops over what changed since the last poll, exits first: `for event, a, b in ...`.
---@return fun(): "enter"|"exit", carom.Shape, carom.Shape
function Watcher:poll() end

---A layer, or several that act as one.
---@alias carom.Layers string | string[]

---Holds shapes in named layers and finds those that meet.
---@class carom.World
local World = {}

---Adds the shape, taking it out of any other world. A nil layer or data keeps the current one.
---@param shape carom.Shape
---@param layer? string
---@param data? any
---@return carom.Shape shape
function World:add(shape, layer, data) end

---Takes a shape out, with all that is attached to it.
---@param shape carom.Shape
---@return boolean removed false if it was not there
function World:remove(shape) end

---Whether the shape is in this world.
---@param shape carom.Shape
---@return boolean
function World:has(shape) end

---The number of shapes in the world, or in one layer.
---@param layer? carom.Layers
---@return integer
function World:count(layer) end

---Removes every shape.
function World:clear() end

---Loops over the overlapping pairs of the world, of one layer, or across two: `for a, b in ...`.
---@param layerA? carom.Layers
---@param layerB? carom.Layers
---@return fun(): carom.Shape, carom.Shape
function World:collisions(layerA, layerB) end

---Loops over the pairs that would overlap within `dt` at their velocities, earliest first:
---`for a, b, t, x, y, nx, ny in ...`.
---@param dt number
---@param layerA? carom.Layers
---@param layerB? carom.Layers
---@return fun(): carom.Shape, carom.Shape, number, number, number, number, number
function World:sweptCollisions(dt, layerA, layerB) end

---The positions of a layer's shapes, in the order they were added.
---@param layer carom.Layers
---@param out? number[] filled and returned in place of a new table
---@return number[] positions `{x1, y1, x2, y2, ...}`
---@return integer n the number of shapes
function World:getPositions(layer, out) end

---Places a layer's shapes, in the order they were added.
---@param layer carom.Layers
---@param positions number[] `{x1, y1, x2, y2, ...}`
function World:setPositions(layer, positions) end

---Watches for pairs that start or stop overlapping, within one layer or across two.
---@param layerA carom.Layers
---@param layerB? carom.Layers
---@return carom.Watcher
function World:newWatcher(layerA, layerB) end

---Moves the shape toward the goal, responding to what it meets on the way.
---@param shape carom.Shape of any kind but a map
---@param goalX number
---@param goalY number
---@param responses? carom.Responses by default it slides on everything
---@param out? carom.MoveHit[] filled and returned in place of a new table
---@return number x
---@return number y
---@return carom.MoveHit[] hits
---@return integer n
function World:move(shape, goalX, goalY, responses, out) end

---What `move` would return. The shape stays where it is.
---@param shape carom.Shape of any kind but a map
---@param goalX number
---@param goalY number
---@param responses? carom.Responses by default it slides on everything
---@param out? carom.MoveHit[] filled and returned in place of a new table
---@return number x
---@return number y
---@return carom.MoveHit[] hits
---@return integer n
function World:check(shape, goalX, goalY, responses, out) end

---Moves the shape to a free place nearby.
---@param shape carom.Shape of any kind but a map
---@param solids? carom.Solids by default, those of its rule
---@return number x
---@return number y
---@return boolean free
function World:pushOut(shape, solids) end
