---@meta _
-- luacheck: ignore 212 241

---A world as it was at a `save`. It has no fields or methods.
---@class carom.Snapshot

---@class carom.World
local World = {}

---Records the shapes and watchers, for `restore`.
---@param snapshot? carom.Snapshot of this world; refilled and returned in place of a new one
---@return carom.Snapshot
function World:save(snapshot) end

---Puts the shapes and watchers back as they were at the `save`.
---@param snapshot carom.Snapshot
function World:restore(snapshot) end

---A hash of the shapes, in add order and without their `data`, the same on every machine.
---@param filter? carom.Filter
---@return string hash 16 hexadecimal digits
function World:hash(filter) end
