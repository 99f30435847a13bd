---@meta _
-- What carom.loadTiled, carom.loadLDtk and carom.newSpriteShape take and give.

---The whole tile, a shape that stops movers only from above, or one that stops none.
---@alias carom.TiledKind "solid"|"oneway"|"sensor"

---An object, entity, tile or tile layer of a level. It is the `data` of its shape.
---@class carom.TiledItem
---@field layer string the name of its layer in Tiled, or its identifier in LDtk
---@field name string of the object, or of a tile's tileset
---@field class string
---@field id integer|string of the object in the map, or of the tile in its tileset; an entity's iid
---@field properties table<string, any>
---@field layerProperties table<string, any>
---@field hasShape boolean false for a tile or tile object with no collision shape
---@field level? string the identifier of its level, in LDtk

---Gives the layer for an item, or nil to leave it out.
---@alias carom.TiledChooser fun(item: carom.TiledItem): string|false|nil, carom.TiledKind?

---@class carom.LevelOptions
---@field layers? table<string, string|false>|carom.TiledChooser what to load, into which layers
---@field read? fun(path: string): string?, string? gives a file's text, or nil and the reason
---@field x? number where the level's origin goes
---@field y? number

---@class carom.TiledOptions: carom.LevelOptions
---@field tileset? fun(entry: table): table returns the Lua export of a tileset that is not embedded

---@class carom.LDtkOptions: carom.LevelOptions
---@field level? string|integer the one level to load, at the origin: its identifier, or its number

---LÖVE's ImageData, or anything with these two of its methods.
---@class carom.Image
---@field getDimensions fun(self: any): integer, integer
---@field getPixel fun(self: any, x: integer, y: integer): number, number, number, number

---@class carom.SpriteOptions
---@field threshold? number a pixel is opaque if its alpha, 0 to 1, is above this; default 0.5
---@field tolerance? number how far the outline may stray from the pixels; default 0
---@field region? integer[] `{x, y, width, height}` of a sheet
---@field ox? number the origin, as in love.graphics.draw
---@field oy? number
