-- Handing over the lists that the natives leave in the channel. Each function gives nil where the
-- call must go the classic way.

local ffi = require "ffi"

local metatableOf = debug.getmetatable

local WARM_UP_LENGTH = 256

---@class carom.OverlayLists
---@field giveFound fun(count: integer, shapes: table, out?: table): table?
---@field giveHits fun(count: integer, shapes: table, out?: table): table?
---@field givePoints fun(count: integer, shapes: table, out?: table): table?
---@field giveEmpty fun(out: table): table

---@param carom table
---@param bridge carom.Bridge
---@return carom.OverlayLists
return function(carom, bridge)
  local kit, channel = bridge.kit, bridge.channel
  local slots, responseNumbers, spareRecords = channel.slots, kit.responses, kit.spareRecords
  local type, rawget, rawset = type, rawget, rawset
  local newTable = require "table.new"
  local SLOT_LIMIT = ffi.sizeof(slots) / 4

  local foundHits = {}
  for i = 1, ffi.sizeof(channel.hits) / ffi.sizeof(channel.hits[0]) do
    foundHits[i] = channel.hits[i - 1]
  end

  local responseNames = {}
  for name, number in pairs(responseNumbers) do responseNames[number] = name end

  local function copySlots(out, shapes, count, last)
    for i = 1, last do out[i] = i <= count and shapes[slots[i - 1]] or nil end
  end

  -- The compiler gives up on a loop that it meets on a short list, and may then give up on the
  -- game's loop round it. So it is shown a long one first.
  for i = 0, WARM_UP_LENGTH - 1 do slots[i] = 1 end
  local someShapes = { carom.newCircle(0, 0, 0) }
  copySlots(newTable(WARM_UP_LENGTH, 0), someShapes, WARM_UP_LENGTH, WARM_UP_LENGTH)

  local function giveFound(count, shapes, out)
    out = out or newTable(count, 0)
    local last = math.max(count, #out)
    if last > SLOT_LIMIT then return nil end
    copySlots(out, shapes, count, last)
    return out
  end

  local numbers = channel.numbers
  local NUMBER_LIMIT = ffi.sizeof(numbers) / 8

  local function copyNumbers(out, count, last)
    for i = 1, last do out[i] = i <= count and numbers[i - 1] or nil end
  end
  copyNumbers(newTable(WARM_UP_LENGTH, 0), WARM_UP_LENGTH, WARM_UP_LENGTH)

  local function givePoints(count, _, out)
    out = out or newTable(count, 0)
    local last = math.max(count, #out)
    if last > NUMBER_LIMIT then return nil end
    copyNumbers(out, count, last)
    return out
  end

  local function fillRecord(record, hit, shapes)
    record.other, record.t, record.x, record.y = shapes[hit.slot], hit.t, hit.x, hit.y
    record.nx, record.ny = hit.nx, hit.ny
    if hit.column > 0 then
      record.column, record.row = hit.column, hit.row
    elseif record.column then
      record.column, record.row = nil, nil
    end
    if hit.part > 0 then
      record.part = hit.part
    elseif record.part then
      record.part = nil
    end
    if record.mover then record.mover = nil end
    if hit.hasInside ~= 0 then
      record.inside = hit.inside ~= 0
    elseif record.inside ~= nil then
      record.inside = nil
    end
    if hit.response > 0 then
      record.response = responseNames[hit.response]
      record.touchX, record.touchY = hit.touchX, hit.touchY
      record.dirX, record.dirY = hit.dirX, hit.dirY
    elseif record.response then
      record.response = nil
      record.touchX, record.touchY, record.dirX, record.dirY = nil, nil, nil, nil
    end
  end

  -- The classic binding uses the spares too, so this count is checked before it is trusted.
  local spareCount = 0
  local function countSpares()
    if spareRecords[spareCount + 1] or spareCount > 0 and not spareRecords[spareCount] then
      spareCount = #spareRecords
    end
    return spareCount
  end

  local function takeRecord(mayReuse)
    local last = mayReuse and countSpares() or 0
    if last == 0 then return newTable(0, 14) end
    local record = spareRecords[last]
    spareRecords[last], spareCount = nil, last - 1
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

  local function shedRecord(hits, i)
    local record = hits[i]
    hits[i] = nil
    if type(record) == "table" and type(rawget(record, "other")) == "userdata" then
      rawset(record, "other", false)
      if rawget(record, "mover") then rawset(record, "mover", nil) end
      local place = countSpares() + 1
      if place <= kit.SPARE_RECORD_LIMIT then spareRecords[place], spareCount = record, place end
    end
  end

  local function copyHits(hits, shapes, count, mayReuse)
    -- The compiler gives up on loops that turn only once or twice, so those turns are written out.
    if count > 0 and not giveHit(hits, 1, shapes, mayReuse) then return nil end
    if count > 1 and not giveHit(hits, 2, shapes, mayReuse) then return nil end
    if count > 2 and not giveHit(hits, 3, shapes, mayReuse) then return nil end
    for i = 4, count do
      if not giveHit(hits, i, shapes, mayReuse) then return nil end
    end
    -- From the end, since the length of a list with a hole may leave out what follows it.
    if #hits > count then shedRecord(hits, #hits) end
    if #hits > count then shedRecord(hits, #hits) end
    while #hits > count do shedRecord(hits, #hits) end
    return hits
  end

  -- These loops are shown long lists first too.
  for _, hit in ipairs(foundHits) do hit.slot = 1 end
  for _ = 1, WARM_UP_LENGTH / #foundHits do
    copyHits(copyHits({}, someShapes, #foundHits, true), someShapes, 0, true)
  end

  local function giveHits(count, shapes, out)
    return copyHits(out or {}, shapes, count, out ~= nil)
  end

  local function giveEmpty(out)
    while #out > 0 do out[#out] = nil end
    return out
  end

  return { giveFound = giveFound, giveHits = giveHits, givePoints = givePoints,
    giveEmpty = giveEmpty }
end
