---@meta _
-- luacheck: ignore 212 241

---@alias carom.Response
---| "slide" # Go on along the surface.
---| "touch" # Stop.
---| "bounce" # Go on, reflected.
---| "cross" # Report the hit and go on.
---| "push" # Move the other shape ahead.
---| "yield" # Give way in a crowd; anywhere else, slide.

---@alias carom.Rule
---| table<string, carom.Response> # By layer. Other layers are ignored.
---| carom.Response # The same to everything.
---| string # Slide on this layer.
---| string[] # Slide on these layers.
---| false # Meet nothing.

---@alias carom.Responses
---| carom.Rule
---| fun(shape: carom.Shape, other: carom.Shape): carom.Response?

---What blocks: all that a rule does not cross, or all that a function keeps.
---@alias carom.Solids carom.Rule | fun(shape: carom.Shape): any

---@class carom.World
local World = {}

---Says how the shapes of a layer meet others, in every call that is given no responses.
---@param layer string
---@param responses carom.Rule? nil takes the rule away
function World:setRule(layer, responses) end

---A copy of a layer's rule.
---@param layer string
---@return table<string, carom.Response>?
function World:getRule(layer) end

---@class carom.Shape
---@field sensor boolean A sensor never blocks: any response to it is `"cross"`.
---@field enabled boolean A shape that is not enabled meets nothing, and nothing meets it.
---@field parent carom.Shape? What it is attached to. Read only.
local Shape = {}

---Makes the shape follow another one of its world.
---@param parent carom.Shape
---@param x? number in the parent's frame; by default, where it is now
---@param y? number
---@param angle? number
function Shape:attach(parent, x, y, angle) end

---Lets go of the parent, and stays where it is.
function Shape:detach() end
