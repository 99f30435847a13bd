-- A call with a function for its filter goes the classic way, which keeps all the rules for such a
-- function. It then calls back here once, so that the loop over the shapes is compiled.

local ffi = require "ffi"

---@param carom table
---@param bridge carom.Bridge
return function(carom, bridge)
  local kit, removalsOf = bridge.kit, bridge.native.removals
  local batch = ffi.cast(bridge.struct(kit.verdictBatchFields, "*"), kit.verdictBatch) --[[@as any]]
  local slots = batch.slots
  local responseNumbers, KEPT = kit.responses, kit.responses.slide

  -- Replaces each slot by its shape's response. Returns how many it did, and any bad answer.
  local function ask(world, shapes, count, removals, choose, mover)
    for i = 0, count - 1 do
      local shape = shapes[slots[i]]
      if removalsOf(world) ~= removals then return i, nil end
      if mover then
        local answer = choose(mover, shape)
        if answer and not responseNumbers[answer] then return i, answer end
        slots[i] = answer and responseNumbers[answer] or 0
      else
        slots[i] = choose(shape) and KEPT or 0
      end
    end
    return count, nil
  end

  -- The compiler gives up on a loop that it meets on a short list, so it is shown a long one first.
  local length = ffi.sizeof(slots) / 4
  ask(carom.newWorld(), {}, length, 0, function() end)

  kit.asker[1] = ask
end
