-- What the parts of the overlay share: the C functions, their buffer, and the checks.
-- All types are anonymous, because the names in ffi.cdef are global to the Lua state. Arguments are
-- tested for nil by their type, because a null pointer equals nil. Casts, and references to structs
-- in arrays, are made once, because they are garbage wherever the interpreter runs them.

local ffi = require "ffi"

-- Unlike getmetatable, this cannot be fooled by a __metatable field.
local metatableOf = debug.getmetatable

---@class carom.Bridge
---@field kit table what the binary gave
---@field native table<string, any> the C functions, by name
---@field channel any where they leave their results
---@field filters carom.OverlayFilters added by install.lua
---@field struct fun(fields: string, suffix?: string): any
---@field isShape fun(value: any): boolean
---@field storeOf fun(world: any): table?
---@field takeTicket fun(): number

---@param kit table
---@return carom.Bridge
return function(kit)
  local shapeMetatable, worldMetatable = kit.shapeMetatable, kit.worldMetatable
  local anchors = kit.anchors

  local function struct(fields, suffix)
    return ffi.typeof("struct { " .. fields .. " } " .. (suffix or ""))
  end

  local native, nativeFields = {}, kit.helperFields
  for _, call in ipairs(kit.calls) do nativeFields = nativeFields .. call.declaration end
  local functions = ffi.cast(struct(nativeFields, "*"), kit.natives) --[[@as any]]
  for name in nativeFields:gmatch("%(%s*%*%s*([%w_]+)%s*%)") do
    native[name] = functions[name]
  end

  local channel = ffi.cast(struct(kit.channelFields, "*"), kit.channel) --[[@as any]]

  return {
    kit = kit,
    native = native,
    channel = channel,
    struct = struct,
    isShape = function(value) return metatableOf(value) == shapeMetatable end,

    -- Nil also for a world that only a finalizer can still reach.
    storeOf = function(world)
      return metatableOf(world) == worldMetatable and anchors[world] or nil
    end,

    -- A finalizer can run between any two lines, and use the channel too. What a call has read from
    -- it is good only if the channel still has that call's ticket.
    takeTicket = function()
      local ticket = channel.ticket + 1
      channel.ticket = ticket
      return ticket
    end,
  }
end
