-- The overlay's loops over pairs. As in the classic ones, each has a copy of its pairs, and goes
-- back to its world for reuse when it has run out.

local ffi = require "ffi"

---@param carom table
---@param bridge carom.Bridge
return function(carom, bridge)
  local kit, storeOf, filterOf = bridge.kit, bridge.storeOf, bridge.filters.filterOf
  local channel, takeTicket = bridge.channel, bridge.takeTicket
  local findPairs, stillHas, removalsOf =
    bridge.native.find_pairs, bridge.native.still_has, bridge.native.removals
  local Cursor = bridge.struct(kit.cursorFields)

  -- Returns a function that makes a loop's iterator, or nil if the classic one must.
  local function starter(isSwept)
    -- A pair is two handles in the room of one double, and a swept one has five doubles more.
    local stride = (isSwept and kit.SWEPT_PAIR_SIZE or kit.PAIR_SIZE) / 8
    local sparesSlot = kit.STORE_SLOTS + (isSwept and 2 or 1)

    local function newLoop(world, shapes, spares)
      local cursor, isRunning = Cursor(), false
      local found, handles
      local start

      local function finish()
        if isRunning then spares[#spares + 1] = start end
        isRunning = false
        return nil
      end

      local function iterate()
        local at = cursor.next
        if at >= cursor.count then return finish() end
        cursor.next = at + 1
        at = at * stride
        local first, second = handles[2 * at], handles[2 * at + 1]
        local a, b = shapes[first + 1], shapes[second + 1]
        -- Checked after the shapes are read, since a finalizer could remove one at any point.
        if removalsOf(world) ~= cursor.removals and stillHas(cursor, world, first, second) == 0 then
          return iterate()
        end
        if not isSwept then return a, b end
        return a, b, found[at + 1], found[at + 2], found[at + 3], found[at + 4], found[at + 5]
      end

      function start(first, second, dt, ticket)
        local count =
          findPairs(channel, world, ticket, first, second, isSwept and 1 or 0, dt, cursor, found)
        if count > cursor.capacity then
          local capacity = math.floor(count * 1.25) + 8
          found = ffi.new("double[?]", capacity * stride)
          handles = ffi.cast("int32_t *", found)
          cursor.capacity = capacity
          return start(first, second, dt, ticket)
        end
        isRunning = true
        if count < 0 then return finish() end
        return iterate
      end
      return start
    end

    return function(world, dt, nameA, nameB)
      local ticket, store = takeTicket(), storeOf(world)
      if not store or (type(nameA) == "nil" and type(nameB) ~= "nil") then return nil end
      local first, second = filterOf(store, nameA, 0), filterOf(store, nameB, 1)
      if not (first and second) then return nil end

      local spares = store[sparesSlot] or {}
      store[sparesSlot] = spares
      local start = spares[#spares]
      if start then
        spares[#spares] = nil
      else
        start = newLoop(world, store[kit.STORE_SHAPES], spares)
      end
      return start(first, second, dt, ticket)
    end
  end

  local startPlain, startSwept = starter(false), starter(true)
  local collisions, sweptCollisions = carom.World.collisions, carom.World.sweptCollisions

  function carom.World.collisions(world, nameA, nameB)
    local iterator = startPlain(world, 0, nameA, nameB)
    if iterator then return iterator end
    return collisions(world, nameA, nameB)
  end

  function carom.World.sweptCollisions(world, dt, nameA, nameB)
    local iterator = type(dt) == "number" and startSwept(world, dt, nameA, nameB)
    if iterator then return iterator end
    return sweptCollisions(world, dt, nameA, nameB)
  end
end
