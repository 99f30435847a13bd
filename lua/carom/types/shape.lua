---@meta _
-- luacheck: ignore 212 241

---@alias carom.Kind "circle"|"rectangle"|"capsule"|"segment"|"polygon"|"chain"
---| "compound"|"tilemap"

---A shape of any kind. Writing a field takes effect at once, in its world too.
---@class carom.Shape
---@field x number The position, across.
---@field y number The position, down.
---@field angle number In radians, about the position, as in `love.graphics.rotate`.
---@field scale number Uniform, about the position.
---@field flipX boolean Mirrors the shape about its position, before it is turned.
---@field flipY boolean Mirrors the shape upside down.
---@field radius number Of a circle or capsule, before scaling.
---@field width number Of a rectangle, before scaling.
---@field height number Of a rectangle, before scaling.
---@field length number Between the ends of a capsule, before scaling.
---@field vx number The velocity across, for `walk`, `advance` and `sweptCollisions`.
---@field vy number The velocity down.
---@field weight number In a crowd, the lighter shape gives way more. Above 0, and 1 at first.
---@field layer string The name of its layer, `"default"` at first.
---@field data any Yours: usually the game's entity.
---@field kind carom.Kind What kind of shape it is. Read only.
---@field world carom.World? The world that holds it. Read only.
---@field ox number A rectangle's origin, in from its left. It keeps its share of a new size.
---@field oy number The origin, down from the top.
---@field loop boolean Whether a chain is closed. Read only.
---@field columns integer A tile map's width, in tiles. Read only.
---@field rows integer A tile map's height, in tiles. Read only.
---@field tileWidth number The width of a map's tiles. Read only.
---@field tileHeight number The height of a map's tiles. Read only.
local Shape = {}

---Where the shape is.
---@return number x
---@return number y
function Shape:getPosition() end

---Puts the shape at `x, y`, whatever is in the way.
---@param x number
---@param y number
function Shape:setPosition(x, y) end

---Shifts the shape, whatever is in the way.
---@param dx number
---@param dy number
function Shape:translate(dx, dy) end

---The velocity, in units for each unit of `dt`.
---@return number vx
---@return number vy
function Shape:getVelocity() end

---Sets the velocity, by which `walk` and `advance` move the shape.
---@param vx number
---@param vy number
function Shape:setVelocity(vx, vy) end

---The smallest upright box around the shape.
---@return number x
---@return number y
---@return number width
---@return number height
function Shape:getBounds() end

---The vertices of a polygon or chain, relative to its position.
---@return number[] vertices `{x1, y1, x2, y2, ...}`
function Shape:getVertices() end

---Gives a polygon or chain a new outline.
---@param vertices carom.Vertices relative to the position
---@param holes? carom.Vertices[] of a polygon, which otherwise has none afterwards
function Shape:setVertices(vertices, holes) end

---The holes of a polygon, relative to its position.
---@return number[][] holes each `{x1, y1, x2, y2, ...}`
function Shape:getHoles() end

---Copies of a compound's parts, as they were given.
---@return carom.Shape[]
function Shape:getParts() end

---The indices of the parts of a compound that a shape overlaps, in rising order.
---@param shape carom.Shape
---@param out? integer[] filled and returned in place of a new table
---@return integer[] indices
---@return integer n
function Shape:queryParts(shape, out) end

---The shape's points after turning, scaling and placing, ready for love.graphics.
---@param out? number[] filled and returned in place of a new table
---@return number[] points `{x1, y1, x2, y2, ...}`
function Shape:getWorldVertices(out) end

---Makes the shape stop movers only on the side that faces `nx, ny`. No arguments undo it.
---@param nx? number
---@param ny? number
function Shape:setOneWay(nx, ny) end

---The unit direction that `setOneWay` was given, before any turn or flip, or nil.
---@return number? nx
---@return number ny
function Shape:getOneWay() end

---Gives a circle the centre and radius that `carom.newSpriteCircle` would.
---@param x number
---@param y number
---@param width number
---@param height number
function Shape:fitSprite(x, y, width, height) end

---A copy that is in no world.
---@return carom.Shape
function Shape:clone() end

---The value of a map's tile, counted from 1, or nil outside the map.
---@param column integer
---@param row integer
---@return carom.Tile?
function Shape:getTile(column, row) end

---Changes a map's tile, counted from 1.
---@param column integer
---@param row integer
---@param value carom.Tile
function Shape:setTile(column, row, value) end

---Changes the tiles of a block, as far as it lies in the map.
---@param column integer
---@param row integer
---@param width integer
---@param height integer
---@param value carom.Tile
function Shape:fillTiles(column, row, width, height, value) end

---The tiles of a map that a shape overlaps, row by row; with `dx, dy`, those that it would pass
---through, in the order met.
---@param shape carom.Shape
---@param dx? number
---@param dy? number
---@param out? integer[] filled and returned in place of a new table
---@return integer[] tiles `{column1, row1, column2, row2, ...}`
---@return integer n the number of tiles
function Shape:queryTiles(shape, dx, dy, out) end

---The tile of a map that a point falls in. It may be outside the map.
---@param x number
---@param y number
---@return integer column
---@return integer row
function Shape:toTile(x, y) end

---Whether the shapes overlap. Touching is not overlapping.
---@param other carom.Shape
---@return boolean
function Shape:overlaps(other) end

---How the shapes overlap, or nil if they do not. Moving this one by `nx * depth, ny * depth` parts
---two convex shapes.
---@param other carom.Shape
---@return number? nx
---@return number ny
---@return number depth
---@return number x on the outline of `other`
---@return number y
function Shape:contact(other) end

---The gap between the shapes, 0 if they meet, and the closest point of each.
---@param other carom.Shape
---@return number gap
---@return number ax on this shape
---@return number ay
---@return number bx on `other`
---@return number by
function Shape:distance(other) end

---The distance between the centres of two circles.
---@param other carom.Shape
---@return number
function Shape:centerDistance(other) end

---When this shape, moving by `dx, dy`, would start to overlap the other, or nil. Neither is moved.
---@param other carom.Shape
---@param dx number
---@param dy number
---@param bdx? number the motion of `other`
---@param bdy? number
---@return number? t from 0 to 1
---@return number x the point of contact
---@return number y
---@return number nx
---@return number ny
function Shape:sweep(other, dx, dy, bdx, bdy) end

---Whether the point is inside. The outline is outside.
---@param x number
---@param y number
---@return boolean
function Shape:contains(x, y) end

---Where the ray from `x1, y1` to `x2, y2` enters the shape, or nil.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number? t from 0 to 1
---@return number x
---@return number y
---@return number nx
---@return number ny
function Shape:raycast(x1, y1, x2, y2) end
