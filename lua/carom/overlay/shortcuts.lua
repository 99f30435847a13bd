-- The two functions of the overlay that are more than their signatures say.

local cast = require("ffi").cast

---@param carom table
---@param bridge carom.Bridge
---@param classic table<table, table<string, function>> by holder and name
return function(carom, bridge, classic)
  local kit, isShape, abs, type = bridge.kit, bridge.isShape, math.abs, type
  local viewFields = ("char before[%d]; %s"):format(kit.CIRCLE_VIEW_AT, kit.circleViewFields)
  local View = bridge.struct(viewFields, "*")

  -- Even an FFI call costs more than the whole test of two circles.
  for _, holder in ipairs { carom, carom.Shape } do
    local overlaps = holder.overlaps
    function holder.overlaps(a, b)
      if isShape(a) and isShape(b) then
        local p, q = cast(View, a) --[[@as any]], cast(View, b) --[[@as any]]
        if p.form == nil and q.form == nil then
          local dx, dy, reach = p.x - q.x, p.y - q.y, p.reach + q.reach
          -- The abs keeps the compiler for ARM from fusing a product into the sum.
          return abs(dx * dx) + abs(dy * dy) < reach * reach
        end
      end
      return overlaps(a, b)
    end
  end

  -- Only the classic function can serve a loop of moves.
  local advance, advanceWithResponses = carom.World.advance, classic[carom.World].advance
  function carom.World.advance(world, dt, layer, responses, out)
    if type(responses) == "nil" and type(out) == "nil" then return advance(world, dt, layer) end
    return advanceWithResponses(world, dt, layer, responses, out)
  end
end
