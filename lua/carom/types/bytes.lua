---@meta _
-- luacheck: ignore 212 241

---The `data` of a world's shapes, in add order, for the game to store beside the bytes.
---@class carom.Values
---@field [integer] any
---@field n? integer the count of shapes
---@field parts? table<integer, table<integer, any>> that of compounds' parts, by shape and part

---@class carom.World
local World = {}

---The shapes and rules as a string, the same on every machine. Watchers are left out.
---@return string bytes
---@return carom.Values values
function World:serialize() end

---@class carom
local carom = {}

---Makes a world from the bytes of `serialize`. Bad bytes raise an error that says what is wrong.
---@param bytes string
---@param values? carom.Values|false needed if some shape had data; `false` drops that
---@return carom.World world
---@return carom.Shape[] shapes in add order
function carom.deserialize(bytes, values) end
