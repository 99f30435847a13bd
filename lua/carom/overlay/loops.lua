-- The overlay's loops over pairs. As in the classic ones, each has a copy of its pairs, and goes
-- back to its world for reuse when it has run out.

local ffi = require "ffi"

---@param carom table
---@param bridge carom.Bridge
return function(carom, bridge)
  local kit, storeOf, layerOf = bridge.kit, bridge.storeOf, bridge.layerOf
  local findPairs, nextPair = bridge.native.find_pairs, bridge.native.next_pair
  local Cursor = bridge.struct(kit.cursorFields)

  -- Returns a function that makes a loop's iterator, or nil if the classic one must.
  local function starter(isSwept)
    local fields = isSwept and kit.sweptPairFields or kit.pairFields
    local Pairs, pairSize = bridge.struct(fields, "[?]"), ffi.sizeof(bridge.struct(fields))
    local sparesSlot = kit.STORE_SLOTS + (isSwept and 2 or 1)

    local function newLoop(world, shapes, spares)
      local cursor, found, isRunning = Cursor(), Pairs(0), false
      local start

      local function finish()
        if isRunning then spares[#spares + 1] = start end
        isRunning = false
        return nil
      end

      local function plain()
        local at = nextPair(world, cursor, found, pairSize)
        if at < 0 then return finish() end
        local pair = found[at]
        return shapes[pair.a + 1], shapes[pair.b + 1]
      end

      local function swept()
        local at = nextPair(world, cursor, found, pairSize)
        if at < 0 then return finish() end
        local pair = found[at]
        return shapes[pair.a + 1], shapes[pair.b + 1], pair.t, pair.x, pair.y, pair.nx, pair.ny
      end

      function start(first, second, dt)
        local count = findPairs(world, first, second, isSwept and 1 or 0, dt, cursor, found)
        if count > cursor.capacity then
          local capacity = math.floor(count * 1.25) + 8
          found = Pairs(capacity)
          cursor.capacity = capacity
          return start(first, second, dt)
        end
        isRunning = true
        if count < 0 then return finish() end
        return isSwept and swept or plain
      end
      return start
    end

    return function(world, dt, nameA, nameB)
      local store = storeOf(world)
      if not store or (nameA == nil and nameB ~= nil) then return nil end
      local first = layerOf(store, nameA)
      local second = first
      if nameB ~= nil then second = layerOf(store, nameB) end
      if not (first and second) then return nil end

      local spares = store[sparesSlot] or {}
      store[sparesSlot] = spares
      local start = spares[#spares]
      if start then
        spares[#spares] = nil
      else
        start = newLoop(world, store[kit.STORE_SHAPES], spares)
      end
      return start(first, second, dt)
    end
  end

  local startPlain, startSwept = starter(false), starter(true)
  local wrappers = {}

  function wrappers.collisions(classic)
    return function(world, nameA, nameB)
      local iterator = startPlain(world, 0, nameA, nameB)
      if iterator then return iterator end
      return classic(world, nameA, nameB)
    end
  end

  function wrappers.sweptCollisions(classic)
    return function(world, dt, nameA, nameB)
      local iterator = type(dt) == "number" and startSwept(world, dt, nameA, nameB)
      if iterator then return iterator end
      return classic(world, dt, nameA, nameB)
    end
  end

  bridge.replace(carom.World, wrappers)
end
