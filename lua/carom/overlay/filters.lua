-- Filters and options, as the natives take them. Each function gives nil or false where the call
-- must go the classic way.

local metatableOf = debug.getmetatable

---@class carom.OverlayFilters
---@field filterOf fun(store: table, value: any, nth: integer, ...: any): integer?
---@field hasOnly fun(options: any, known: table<string, true>): boolean

---@param bridge carom.Bridge
---@return carom.OverlayFilters
return function(bridge)
  local kit, channel = bridge.kit, bridge.channel
  local beginFilter, allow = bridge.native.begin_filter, bridge.native.allow
  local NO_FILTER, BUILT_FILTER, UNUSED_LAYER = kit.NO_FILTER, kit.BUILT_FILTER, kit.UNUSED_LAYER
  local MEETS_NOTHING, BARE_RESPONSE = kit.MEETS_NOTHING, kit.BARE_RESPONSE
  local STORE_NUMBERS, responseNumbers = kit.STORE_NUMBERS, kit.responses
  local SLIDE = responseNumbers.slide
  local type, next, rawget, isShape = type, next, rawget, bridge.isShape
  local except, omitOneWay = bridge.native.except, bridge.native.omit_one_way

  -- Leaves out the shape that follows `after`. Gives its key; nil at the end; false if bad.
  local function exceptNext(shapes, nth, world, after)
    local key, shape = next(shapes, after)
    if type(key) == "nil" then return nil end
    if type(key) ~= "number" or not isShape(shape) then return false end
    except(channel, nth, world, shape)
    return key
  end

  local function takeField(name, value, nth, world)
    if name == "oneWay" and type(value) == "boolean" then
      if not value then omitOneWay(channel, nth) end
      return true
    elseif name ~= "except" then
      return false
    elseif isShape(value) then
      except(channel, nth, world, value)
      return true
    elseif type(value) ~= "table" then
      return false
    end
    -- The compiler gives up on loops that turn only a few times, so those turns are written out.
    local key = exceptNext(value, nth, world, nil)
    key = key and exceptNext(value, nth, world, key)
    key = key and exceptNext(value, nth, world, key)
    key = key and exceptNext(value, nth, world, key)
    while key do key = exceptNext(value, nth, world, key) end
    return key == nil
  end

  -- Adds the entry that follows `after` to the filter. Gives its key; nil at the end; false if bad.
  local function allowNext(layers, names, nth, hasResponses, world, after)
    local key, value = next(names, after)
    if type(key) == "nil" then return nil end
    if type(key) == "number" and type(value) == "string" then
      allow(channel, nth, layers[value] or UNUSED_LAYER, SLIDE)
    elseif hasResponses and type(key) == "string" and responseNumbers[value] then
      allow(channel, nth, layers[key] or UNUSED_LAYER, responseNumbers[value])
    elseif not (world and takeField(key, value, nth, world)) then
      return false
    end
    return key
  end

  local function buildFilter(layers, names, nth, hasResponses, world)
    beginFilter(channel, nth, hasResponses and 1 or 0)
    local key = allowNext(layers, names, nth, hasResponses, world, nil)
    if not key then return nil end
    -- Written out for the same reason.
    key = allowNext(layers, names, nth, hasResponses, world, key)
    key = key and allowNext(layers, names, nth, hasResponses, world, key)
    key = key and allowNext(layers, names, nth, hasResponses, world, key)
    key = key and allowNext(layers, names, nth, hasResponses, world, key)
    while key do key = allowNext(layers, names, nth, hasResponses, world, key) end
    return key == nil and BUILT_FILTER or nil
  end

  -- `nth` counts the call's filters from 0. `world` is given where named fields are allowed.
  local function filterOf(store, value, nth, hasResponses, world)
    if type(value) == "nil" then return NO_FILTER end
    if type(value) == "string" then
      local response = hasResponses and responseNumbers[value]
      return response and BARE_RESPONSE - response or store[STORE_NUMBERS][value] or UNUSED_LAYER
    end
    if hasResponses and type(value) == "boolean" then return not value and MEETS_NOTHING or nil end
    -- A function in `where` goes the classic way, as any other does.
    if type(value) ~= "table" or world and rawget(value, "where") then return nil end
    return buildFilter(store[STORE_NUMBERS], value, nth, hasResponses, world)
  end

  -- Gives the key that follows `key`; nil at the end; false if `key` is no option.
  local function stepPast(options, known, key) return known[key] == true and next(options, key) end

  local function hasOnly(options, known)
    if type(options) ~= "table" or metatableOf(options) ~= nil then return false end
    local key = next(options)
    if key == false then return false end
    -- Written out for the same reason. A table with more keys goes the classic way.
    key = key and stepPast(options, known, key)
    key = key and stepPast(options, known, key)
    key = key and stepPast(options, known, key)
    key = key and stepPast(options, known, key)
    key = key and stepPast(options, known, key)
    key = key and stepPast(options, known, key)
    key = key and stepPast(options, known, key)
    key = key and stepPast(options, known, key)
    return type(key) == "nil"
  end

  return { filterOf = filterOf, hasOnly = hasOnly }
end
