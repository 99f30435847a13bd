-- The overlay's getPositions and setPositions. The numbers cross in an array of doubles, which
-- compiled code copies faster than C can reach into a table.

local ffi = require "ffi"

local metatableOf = debug.getmetatable

local WARM_UP_LENGTH = 256

---@param carom table
---@param bridge carom.Bridge
return function(carom, bridge)
  local native, channel, takeTicket = bridge.native, bridge.channel, bridge.takeTicket
  local storeOf, filterOf = bridge.storeOf, bridge.filters.filterOf
  local countLayers = native.count_layers
  local getPlaces, setPlaces = native.get_places, native.set_places
  local classicGet, classicSet = carom.World.getPositions, carom.World.setPositions
  local type, newTable, Numbers = type, require "table.new", ffi.typeof("double[?]")

  -- By a world's store. One that is in use is taken out, as a finalizer could make a call too.
  local spares = setmetatable({}, { __mode = "k" })

  local function takeBuffer(store, length)
    local buffer = spares[store]
    spares[store] = false
    if buffer and buffer.room >= length then return buffer end
    local room = math.floor(length * 1.25) + 8
    return { room = room, numbers = Numbers(room) }
  end

  local function copyOut(numbers, out, length)
    for i = 1, length, 2 do out[i], out[i + 1] = numbers[i - 1], numbers[i] end
  end

  local function copyIn(positions, numbers, length)
    for i = 1, length, 2 do
      local x, y = positions[i], positions[i + 1]
      if type(x) ~= "number" or type(y) ~= "number" then return false end
      numbers[i - 1], numbers[i] = x, y
    end
    return true
  end

  -- As in lists.lua, the compiler is shown long lists first.
  local someNumbers, somePositions = Numbers(WARM_UP_LENGTH), newTable(WARM_UP_LENGTH, 0)
  copyOut(someNumbers, somePositions, WARM_UP_LENGTH)
  copyIn(somePositions, someNumbers, WARM_UP_LENGTH)

  -- Gives the world's store, the filter, its ticket and the number of shapes; nil if one is amiss.
  local function begin(world, layer, list)
    local ticket, store = takeTicket(), storeOf(world)
    if not store or type(layer) == "nil" or metatableOf(list) ~= nil then return nil end
    local filter = filterOf(store, layer, 0)
    local count = filter and countLayers(channel, world, ticket, filter)
    if not count or count < 0 then return nil end
    return store, filter, ticket, count
  end

  function carom.World.getPositions(world, layer, out)
    local store, filter, ticket, count = begin(world, layer, out)
    if store and (type(out) == "nil" or type(out) == "table") then
      local buffer, list = takeBuffer(store, 2 * count), out or newTable(2 * count, 0)
      local isDone = getPlaces(channel, world, ticket, filter, buffer.numbers, count) == 0
      if isDone then copyOut(buffer.numbers, list, 2 * count) end
      spares[store] = buffer
      if isDone then
        while #list > 2 * count do list[#list] = nil end
        return list, count
      end
    end
    return classicGet(world, layer, out)
  end

  function carom.World.setPositions(world, layer, positions)
    local store, filter, ticket, count = begin(world, layer, positions)
    if store and type(positions) == "table" and #positions == 2 * count then
      local buffer = takeBuffer(store, 2 * count)
      local isDone = copyIn(positions, buffer.numbers, 2 * count)
        and setPlaces(channel, world, ticket, filter, buffer.numbers, count) == 0
      spares[store] = buffer
      if isDone then return end
    end
    return classicSet(world, layer, positions)
  end
end
