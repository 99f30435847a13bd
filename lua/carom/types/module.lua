---@meta _
-- luacheck: ignore 212 241
-- The files of this folder are for editors and type checkers. Nothing loads them.

---`{x1, y1, x2, y2, ...}`, `{{x, y}, ...}` or `{{x = , y = }, ...}`.
---@alias carom.Vertices number[]|number[][]|{ x: number, y: number }[]

---Layer names, and fields that leave out more. With no names it has all layers.
---@class carom.FilterTable
---@field [integer] string
---@field except? carom.Shape|carom.Shape[]
---@field where? fun(shape: carom.Shape): any returns true to keep a shape of those layers
---@field oneWay? boolean false leaves out one-way shapes, parts and tiles

---A layer name, a table of them, or a function that returns true to keep a shape.
---@alias carom.Filter string|carom.FilterTable|fun(shape: carom.Shape): any

---0 and `false` are empty.
---@alias carom.Tile number|string|boolean

---Solid, solid from above, empty, or the vertices of a slope within the tile.
---@alias carom.TileKind "solid"|"oneway"|false|carom.Vertices|carom.Shape

---2D collision: shapes, tests between them, and worlds that hold many.
---@class carom
---@field _VERSION string The version of carom.
---@field Shape carom.Shape The methods of every shape. A game may add its own.
---@field World carom.World The methods of every world. A game may add its own.
local carom = {}

---A circle centred on `x, y`. A radius of 0 makes a point.
---@param x number
---@param y number
---@param radius number
---@return carom.Shape
function carom.newCircle(x, y, radius) end

---A circle of radius `width / 2` at the centre of a sprite whose top-left is `x, y`.
---@param x number
---@param y number
---@param width number
---@param height number
---@return carom.Shape
function carom.newSpriteCircle(x, y, width, height) end

---A rectangle whose position is its top-left, or `ox, oy` in from there.
---@param x number
---@param y number
---@param width number
---@param height number
---@param ox? number
---@param oy? number
---@return carom.Shape
function carom.newRectangle(x, y, width, height, ox, oy) end

---All that is within `radius` of a segment. Its position is the midpoint.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius number
---@return carom.Shape
function carom.newCapsule(x1, y1, x2, y2, radius) end

---A line between two points. Its position is the midpoint.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return carom.Shape
function carom.newSegment(x1, y1, x2, y2) end

---A convex or concave polygon, wound either way. It may touch itself, but not cross itself.
---@param x number
---@param y number
---@param vertices carom.Vertices relative to `x, y`
---@param holes? carom.Vertices[] which may touch the outline and each other
---@return carom.Shape
function carom.newPolygon(x, y, vertices, holes) end

---One shape made of copies of others, which may overlap.
---@param x number
---@param y number
---@param parts carom.Shape[] placed relative to `x, y`; no compounds or tile maps
---@return carom.Shape
function carom.newCompound(x, y, parts) end

---A line through many points, with no inside.
---@param x number
---@param y number
---@param vertices carom.Vertices relative to `x, y`
---@param loop? boolean joins the last point to the first
---@return carom.Shape
function carom.newChain(x, y, vertices, loop) end

---A grid of tiles as one shape, with its top-left at `x, y`.
---@param x number
---@param y number
---@param tileWidth number
---@param tileHeight number
---@param columns integer
---@param tiles carom.Tile[]|carom.Tile[][] flat, row by row, or an array of rows
---@param kinds? table<carom.Tile, carom.TileKind>
---@param default? carom.TileKind of the values that `kinds` does not list; `"solid"` unless given
---@return carom.Shape
function carom.newTileMap(x, y, tileWidth, tileHeight, columns, tiles, kinds, default) end

---The shape of a sprite's opaque pixels: a polygon, a compound of several, or nil for none.
---@param x number where the sprite is drawn
---@param y number
---@param image carom.Image
---@param options? carom.SpriteOptions
---@return carom.Shape?
function carom.newSpriteShape(x, y, image, options) end

---Adds a level to the world, with each shape where Tiled draws it.
---@param world carom.World
---@param map string|table the path of a .tmx, .tmj, .json or .lua file, or its table
---@param options? carom.TiledOptions
---@return carom.Shape[] shapes
---@return integer n
function carom.loadTiled(world, map, options) end

---Adds the levels of an LDtk project to the world: IntGrids as tile maps, and entities as sensors.
---@param world carom.World
---@param project string|table the path of a .ldtk file, or its table
---@param options? carom.LDtkOptions
---@return carom.Shape[] shapes
---@return integer n
function carom.loadLDtk(world, project, options) end

---An empty world. It has no bounds and nothing to tune.
---@param rules? table<string, carom.Rule> by layer. With them, a layer that none names is an error.
---@return carom.World
function carom.newWorld(rules) end

---Whether two circles overlap, with no shapes made.
---@param x1 number
---@param y1 number
---@param r1 number
---@param x2 number
---@param y2 number
---@param r2 number
---@return boolean
function carom.circlesOverlap(x1, y1, r1, x2, y2, r2) end

---A velocity after it bounces off a surface. One that is already leaving is unchanged.
---@param vx number
---@param vy number
---@param nx number
---@param ny number
---@param restitution? number the share of the speed into the surface that comes back; default 1
---@return number vx
---@return number vy
function carom.reflect(vx, vy, nx, ny, restitution) end

---The sine, with the same bits on every machine.
---@param x number
---@return number
function carom.sin(x) end

---The cosine, with the same bits on every machine.
---@param x number
---@return number
function carom.cos(x) end

---The angle of a direction, from -pi to pi, with the same bits on every machine.
---@param y number
---@param x number
---@return number
function carom.atan2(y, x) end

---Draws outlines with love.graphics, in a colour for each layer, and restores the graphics state.
---@param worldOrShape carom.World|carom.Shape
---@param filter? carom.Filter
function carom.draw(worldOrShape, filter) end

---An SVG picture of the shapes, with a legend of their layers.
---@param worldOrShape carom.World|carom.Shape
---@param filter? carom.Filter
---@return string
function carom.toSVG(worldOrShape, filter) end

carom.overlaps = carom.Shape.overlaps
carom.contact = carom.Shape.contact
carom.distance = carom.Shape.distance
carom.centerDistance = carom.Shape.centerDistance
carom.sweep = carom.Shape.sweep
