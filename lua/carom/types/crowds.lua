---@meta _
-- luacheck: ignore 212 241

---@class carom.AdvanceHit: carom.MoveHit
---@field mover carom.Shape

---@class carom
local carom = {}

---Sets the most threads that one call may use, for all the worlds of this Lua state. Results do not
---depend on it.
---@param count integer 1 for no thread but the caller's; more than 64 counts as 64
function carom.setThreads(count) end

---At first, the number of the machine's processors.
---@return integer
function carom.getThreads() end

---@class carom.World
local World = {}

---Adds `velocity * dt` to each position. With `responses` or a rule, each shape goes as by `move`,
---in add order, and what stops it corrects its velocity. Layers that "yield" go last, as one crowd.
---@param dt number
---@param layer? carom.Layers
---@param responses? carom.Responses
---@param out? table
---@return carom.AdvanceHit[] hits only with `out`
---@return integer n
function World:advance(dt, layer, responses, out) end

---Pushes the shapes of a layer apart, the lighter ones more, never into or through the solids.
---@param layer carom.Layers
---@param solids? carom.Responses|carom.Filter|false by default those of each shape's rule
---@param passes? integer by default from 4 to 32, as many as keep the crowd calm
---@return integer pairs that still overlap
function World:separate(layer, solids, passes) end
