-- The overlay's queries, casts and moves. Filters that are functions go the classic way.

local ffi = require "ffi"

local metatableOf = debug.getmetatable

local WARM_UP_LENGTH = 256

---@param carom table
---@param bridge carom.Bridge
return function(carom, bridge)
  local kit, native, channel = bridge.kit, bridge.native, bridge.channel
  local isShape, areNumbers, storeOf, layerOf, takeTicket =
    bridge.isShape, bridge.areNumbers, bridge.storeOf, bridge.layerOf, bridge.takeTicket
  local slots, numbers, removalsOf = channel.slots, channel.numbers, native.removals
  local responseNumbers, spareRecords = kit.responses, kit.spareRecords
  local STORE_SHAPES = kit.STORE_SHAPES
  local type, next, rawget, rawset = type, next, rawget, rawset
  local newTable = require "table.new"
  local SLOT_LIMIT = ffi.sizeof(slots) / 4

  local foundHits = {}
  for i = 1, ffi.sizeof(channel.hits) / ffi.sizeof(channel.hits[0]) do
    foundHits[i] = channel.hits[i - 1]
  end

  local responseNames = {}
  for name, number in pairs(responseNumbers) do responseNames[number] = name end

  local function buildFilter(store, names, hasResponses)
    if next(names) == nil then return nil end
    local built = native.begin_filter(channel, hasResponses and 1 or 0)
    for key, value in next, names do
      if type(key) == "number" and type(value) == "string" then
        native.allow(channel, layerOf(store, value), responseNumbers.slide)
      elseif hasResponses and type(key) == "string" and responseNumbers[value] then
        native.allow(channel, layerOf(store, key), responseNumbers[value])
      else
        return nil
      end
    end
    return built
  end

  local function isPlainTable(value) return type(value) == "table" and metatableOf(value) == nil end

  -- Starts a call. Gives the filter as the C functions take it, or nil for the classic way.
  local function begin(world, filter, out, hasResponses)
    local ticket, store = takeTicket(), storeOf(world)
    if not store or (type(out) ~= "nil" and not isPlainTable(out)) then return nil end
    local layer
    if type(filter) == "table" then
      layer = buildFilter(store, filter, hasResponses)
    else
      layer = layerOf(store, filter)
    end
    return layer, store[STORE_SHAPES], ticket + removalsOf(world)
  end

  -- Whether no finalizer has used the channel, or removed a shape, since `begin` gave this stamp.
  local function isUndisturbed(world, stamp) return channel.ticket + removalsOf(world) == stamp end

  local function copySlots(out, shapes, count, last)
    for i = 1, last do out[i] = i <= count and shapes[slots[i - 1]] or nil end
  end

  -- The compiler gives up on a loop that it meets on a short list, and may then give up on the
  -- game's loop round it. So it is shown a long one first.
  for i = 0, WARM_UP_LENGTH - 1 do slots[i] = 1 end
  local someShapes = { carom.newCircle(0, 0, 0) }
  copySlots(newTable(WARM_UP_LENGTH, 0), someShapes, WARM_UP_LENGTH, WARM_UP_LENGTH)

  local function giveList(count, world, shapes, stamp, out)
    if count < 0 then return nil end
    out = out or newTable(count, 0)
    local last = math.max(count, #out)
    if last > SLOT_LIMIT then return nil end
    copySlots(out, shapes, count, last)
    return isUndisturbed(world, stamp) and out
  end

  local function fillRecord(record, hit, shapes)
    record.other, record.t, record.x, record.y = shapes[hit.slot], hit.t, hit.x, hit.y
    record.nx, record.ny = hit.nx, hit.ny
    if hit.column > 0 then
      record.column, record.row = hit.column, hit.row
    elseif record.column then
      record.column, record.row = nil, nil
    end
    if hit.response > 0 then
      record.response, record.inside = responseNames[hit.response], hit.inside ~= 0
      record.touchX, record.touchY = hit.touchX, hit.touchY
      record.dirX, record.dirY = hit.dirX, hit.dirY
    elseif record.response then
      record.response, record.inside = nil, nil
      record.touchX, record.touchY, record.dirX, record.dirY = nil, nil, nil, nil
    end
  end

  local function takeRecord(mayReuse)
    local last = mayReuse and #spareRecords or 0
    if last == 0 then return newTable(0, 14) end
    local record = spareRecords[last]
    spareRecords[last] = nil
    return record
  end

  local function giveHit(hits, i, shapes, mayReuse)
    local record = hits[i]
    if type(record) ~= "table" then
      record = takeRecord(mayReuse)
      hits[i] = record
    end
    if metatableOf(record) ~= nil then return false end
    fillRecord(record, foundHits[i], shapes)
    return true
  end

  local function shedLastRecord(hits)
    local record = hits[#hits]
    hits[#hits] = nil
    if type(record) == "table" and type(rawget(record, "other")) == "userdata" then
      rawset(record, "other", false)
      if #spareRecords < kit.SPARE_RECORD_LIMIT then spareRecords[#spareRecords + 1] = record end
    end
  end

  local function giveHits(count, world, shapes, stamp, out)
    if count < 0 then return nil end
    local hits, mayReuse = out or {}, out ~= nil
    -- The compiler gives up on loops that turn only once or twice, so those turns are written out.
    if count > 0 and not giveHit(hits, 1, shapes, mayReuse) then return nil end
    if count > 1 and not giveHit(hits, 2, shapes, mayReuse) then return nil end
    if count > 2 and not giveHit(hits, 3, shapes, mayReuse) then return nil end
    for i = 4, count do
      if not giveHit(hits, i, shapes, mayReuse) then return nil end
    end
    if #hits > count then shedLastRecord(hits) end
    if #hits > count then shedLastRecord(hits) end
    while #hits > count do shedLastRecord(hits) end
    return isUndisturbed(world, stamp) and hits
  end

  -- The first hit of a cast, nil for a miss, or else what the classic function makes of it.
  local function giveFirst(count, shapes, stamp, classic, world, a, b, c, d, e)
    if count == 1 then
      local hit = foundHits[1]
      local other, t, x, y, nx, ny = shapes[hit.slot], hit.t, hit.x, hit.y, hit.nx, hit.ny
      if isUndisturbed(world, stamp) then return other, t, x, y, nx, ny end
    elseif count == 0 and isUndisturbed(world, stamp) then
      return nil
    end
    return classic(world, a, b, c, d, e)
  end

  local wrappers = {}

  function wrappers.has(classic)
    return function(world, shape)
      if storeOf(world) and isShape(shape) then return native.has(world, shape) == 1 end
      return classic(world, shape)
    end
  end

  function wrappers.count(classic)
    return function(world, name)
      local store = storeOf(world)
      local layer = store and layerOf(store, name)
      if layer then return native.count(world, layer) end
      return classic(world, name)
    end
  end

  function wrappers.advance(classic)
    return function(world, dt, name)
      local store = storeOf(world)
      local layer = store and layerOf(store, name)
      if layer and type(dt) == "number" and native.advance(world, dt, layer) == 0 then return end
      return classic(world, dt, name)
    end
  end

  local function queryCircle(world, x, y, radius, filter, out)
    local layer, shapes, stamp = begin(world, filter, out)
    if not (layer and areNumbers(x, y) and type(radius) == "number") then return nil end
    local count = native.query_circle(channel, world, layer, x, y, radius)
    return giveList(count, world, shapes, stamp, out), count
  end

  function wrappers.queryCircle(classic)
    return function(world, x, y, radius, filter, out)
      local list, count = queryCircle(world, x, y, radius, filter, out)
      if list then return list, count end
      return classic(world, x, y, radius, filter, out)
    end
  end

  function wrappers.queryPoint(classic)
    return function(world, x, y, filter, out)
      local list, count = queryCircle(world, x, y, 0, filter, out)
      if list then return list, count end
      return classic(world, x, y, filter, out)
    end
  end

  function wrappers.queryRectangle(classic)
    return function(world, x, y, width, height, filter, out)
      local layer, shapes, stamp = begin(world, filter, out)
      if layer and areNumbers(x, y) and areNumbers(width, height) then
        local count = native.query_rectangle(channel, world, layer, x, y, width, height)
        local list = giveList(count, world, shapes, stamp, out)
        if list then return list, count end
      end
      return classic(world, x, y, width, height, filter, out)
    end
  end

  function wrappers.queryShape(classic)
    return function(world, shape, filter, out)
      local layer, shapes, stamp = begin(world, filter, out)
      if layer and isShape(shape) then
        local count = native.query_shape(channel, world, layer, shape)
        local list = giveList(count, world, shapes, stamp, out)
        if list then return list, count end
      end
      return classic(world, shape, filter, out)
    end
  end

  function wrappers.nearest(classic)
    return function(world, x, y, filter, limit)
      local layer, shapes, stamp = begin(world, filter)
      if shapes and layer and areNumbers(x, y)
        and (type(limit) == "nil" or type(limit) == "number") then
        local count = native.nearest(channel, world, layer, x, y, limit or 0, limit and 1 or 0)
        local other, distance = shapes[foundHits[1].slot], foundHits[1].t
        if count >= 0 and isUndisturbed(world, stamp) then
          if count == 0 then return nil end
          return other, distance
        end
      end
      return classic(world, x, y, filter, limit)
    end
  end

  function wrappers.raycast(classic)
    return function(world, x1, y1, x2, y2, filter)
      local layer, shapes, stamp = begin(world, filter)
      local count = layer and areNumbers(x1, y1) and areNumbers(x2, y2)
        and native.cast_ray(channel, world, layer, x1, y1, x2, y2, 0)
      return giveFirst(count, shapes, stamp, classic, world, x1, y1, x2, y2, filter)
    end
  end

  function wrappers.sweep(classic)
    return function(world, shape, dx, dy, filter)
      local layer, shapes, stamp = begin(world, filter)
      local count = layer and isShape(shape) and areNumbers(dx, dy)
        and native.cast_shape(channel, world, layer, shape, dx, dy)
      return giveFirst(count, shapes, stamp, classic, world, shape, dx, dy, filter)
    end
  end

  function wrappers.raycastAll(classic)
    return function(world, x1, y1, x2, y2, filter, out)
      local layer, shapes, stamp = begin(world, filter, out)
      if layer and areNumbers(x1, y1) and areNumbers(x2, y2) then
        local count = native.cast_ray(channel, world, layer, x1, y1, x2, y2, 1)
        local hits = giveHits(count, world, shapes, stamp, out)
        if hits then return hits, count end
      end
      return classic(world, x1, y1, x2, y2, filter, out)
    end
  end

  local function mover(moves)
    return function(classic)
      return function(world, shape, goalX, goalY, responses, out)
        local layer, shapes, stamp = begin(world, responses, out, true)
        if layer and isShape(shape) and areNumbers(goalX, goalY) then
          local count = native.check(channel, world, layer, shape, goalX, goalY)
          local x, y = numbers[0], numbers[1]
          local hits = giveHits(count, world, shapes, stamp, out)
          if hits then
            if moves then native.set_position(shape, x, y) end
            return x, y, hits, count
          end
        end
        return classic(world, shape, goalX, goalY, responses, out)
      end
    end
  end
  wrappers.move, wrappers.check = mover(true), mover(false)

  bridge.replace(carom.World, wrappers)
end
