-- The overlay's functions for the calls of src/api/calls.h.

local ffi = require "ffi"

local metatableOf = debug.getmetatable

---@param carom table
---@param bridge carom.Bridge
---@param prefix string
return function(carom, bridge, prefix)
  local kit, type = bridge.kit, type
  local sourceOf = require(prefix .. ".overlay.source")
  local lists = require(prefix .. ".overlay.lists")(carom, bridge)

  -- What the code of source.lua refers to, beside what differs from call to call.
  local shared = {
    type = type, channel = bridge.channel, finish = bridge.native.finish,
    takeTicket = bridge.takeTicket, storeOf = bridge.storeOf, isShape = bridge.isShape,
    isPlainTable = function(value) return type(value) == "table" and metatableOf(value) == nil end,
    filterOf = bridge.filters.filterOf, hasOnly = bridge.filters.hasOnly, NO_OPTIONS = {},
    giveFound = lists.giveFound, giveHits = lists.giveHits, giveEmpty = lists.giveEmpty,
    givePoints = lists.givePoints,
    STORE_SHAPES = kit.STORE_SHAPES, NATIVE_MISS = kit.NATIVE_MISS,
    NATIVE_COMMITTED = kit.NATIVE_COMMITTED,
  }
  local prelude = "local shared, classic, native, result, knownOptions = ... "
  for name in pairs(shared) do prelude = ("%slocal %s = shared.%s "):format(prelude, name, name) end

  local holders = {
    [kit.HOLDER_MODULE] = { carom }, [kit.HOLDER_SHAPE] = { carom.Shape },
    [kit.HOLDER_SHAPE_AND_MODULE] = { carom, carom.Shape }, [kit.HOLDER_WORLD] = { carom.World },
  }

  local resultPlace = ffi.cast("char *", kit.channel) --[[@as any]] + kit.RESULT_AT
  for _, call in ipairs(kit.calls) do
    local source, options = sourceOf(call.signature)
    local make = kit.compile(prelude .. source, "=carom." .. call.name)
    local result = ffi.cast(bridge.struct(call.resultFields, "*"), resultPlace)
    for _, holder in ipairs(holders[call.holder]) do
      holder[call.name] =
        make(shared, holder[call.name], bridge.native[call.native], result, options)
    end
  end
end
