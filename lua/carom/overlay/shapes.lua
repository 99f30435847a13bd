-- The overlay's methods of shapes, and the tests that need no world.

---@param carom table
---@param bridge carom.Bridge
return function(carom, bridge)
  local native, channel, numbers = bridge.native, bridge.channel, bridge.channel.numbers
  local isShape, areNumbers, takeTicket = bridge.isShape, bridge.areNumbers, bridge.takeTicket
  local kit, getField, cast, abs = bridge.kit, native.get_field, require("ffi").cast, math.abs
  local viewFields = ("char before[%d]; %s"):format(kit.SHAPE_VIEW_AT, kit.shapeFields)
  local View = bridge.struct(viewFields, "*")

  local wrappers = {}

  local function getter(first, second)
    return function(classic)
      return function(shape)
        if isShape(shape) then return getField(shape, first), getField(shape, second) end
        return classic(shape)
      end
    end
  end
  wrappers.getPosition = getter(kit.fields.x, kit.fields.y)
  wrappers.getVelocity = getter(kit.fields.vx, kit.fields.vy)

  local function setter(set)
    return function(classic)
      return function(shape, x, y)
        if isShape(shape) and areNumbers(x, y) and set(shape, x, y) == 0 then return end
        return classic(shape, x, y)
      end
    end
  end
  wrappers.setPosition = setter(native.set_position)
  wrappers.translate = setter(native.translate)
  wrappers.setVelocity = setter(native.set_velocity)

  function wrappers.getBounds(classic)
    return function(shape)
      local ticket = takeTicket()
      if isShape(shape) then
        native.bounds(channel, shape)
        local x, y, width, height = numbers[0], numbers[1], numbers[2], numbers[3]
        if channel.ticket == ticket then return x, y, width, height end
      end
      return classic(shape)
    end
  end

  function wrappers.overlaps(classic)
    return function(a, b)
      if isShape(a) and isShape(b) then
        -- Even an FFI call costs more than the whole test.
        local p, q = cast(View, a) --[[@as any]], cast(View, b) --[[@as any]]
        if p.form == nil and q.form == nil then
          local dx, dy, reach = p.x - q.x, p.y - q.y, p.reach + q.reach
          -- The abs keeps the compiler for ARM from fusing a product into the sum.
          return abs(dx * dx) + abs(dy * dy) < reach * reach
        end
        local result = native.overlaps(a, b)
        if result >= 0 then return result == 1 end
      end
      return classic(a, b)
    end
  end

  function wrappers.centerDistance(classic)
    return function(a, b)
      local distance = isShape(a) and isShape(b) and native.center_distance(a, b) or -1
      if distance >= 0 then return distance end
      return classic(a, b)
    end
  end

  function wrappers.contains(classic)
    return function(shape, x, y)
      local result = isShape(shape) and areNumbers(x, y) and native.contains(shape, x, y) or -1
      if result >= 0 then return result == 1 end
      return classic(shape, x, y)
    end
  end

  function wrappers.contact(classic)
    return function(a, b)
      local ticket = takeTicket()
      local result = isShape(a) and isShape(b) and native.contact(channel, a, b)
      if result == 0 then return nil end
      local depth, x, y, nx, ny = numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]
      if result == 1 and channel.ticket == ticket then return nx, ny, depth, x, y end
      return classic(a, b)
    end
  end

  -- The five numbers of a call, nil for a miss, or else what the classic function makes of it.
  local function fiveNumbers(result, ticket, classic, a, b, c, d, e, f)
    if result == 0 then return nil end
    local t, x, y, nx, ny = numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]
    if result == 1 and channel.ticket == ticket then return t, x, y, nx, ny end
    return classic(a, b, c, d, e, f)
  end

  function wrappers.distance(classic)
    return function(a, b)
      local ticket = takeTicket()
      local result = isShape(a) and isShape(b) and native.distance(channel, a, b)
      return fiveNumbers(result, ticket, classic, a, b)
    end
  end

  function wrappers.sweep(classic)
    return function(a, b, dx, dy, bdx, bdy)
      local ticket = takeTicket()
      if type(bdx) == "nil" and type(bdy) == "nil" then bdx, bdy = 0, 0 end
      local result = isShape(a) and isShape(b) and areNumbers(dx, dy) and areNumbers(bdx, bdy)
        and native.sweep(channel, a, b, dx, dy, bdx, bdy)
      return fiveNumbers(result, ticket, classic, a, b, dx, dy, bdx, bdy)
    end
  end

  function wrappers.raycast(classic)
    return function(shape, x1, y1, x2, y2)
      local ticket = takeTicket()
      local result = isShape(shape) and areNumbers(x1, y1) and areNumbers(x2, y2)
        and native.raycast(channel, shape, x1, y1, x2, y2)
      return fiveNumbers(result, ticket, classic, shape, x1, y1, x2, y2)
    end
  end

  function wrappers.circlesOverlap(classic)
    return function(x1, y1, r1, x2, y2, r2)
      local result = areNumbers(x1, y1) and areNumbers(x2, y2) and areNumbers(r1, r2)
        and native.circles_overlap(x1, y1, r1, x2, y2, r2) or -1
      if result >= 0 then return result == 1 end
      return classic(x1, y1, r1, x2, y2, r2)
    end
  end

  function wrappers.reflect(classic)
    return function(vx, vy, nx, ny, restitution)
      local ticket = takeTicket()
      if type(restitution) == "nil" then restitution = 1 end
      if areNumbers(vx, vy) and areNumbers(nx, ny) and areNumbers(restitution, 0)
        and native.reflect(channel, vx, vy, nx, ny, restitution) == 1 then
        local x, y = numbers[0], numbers[1]
        if channel.ticket == ticket then return x, y end
      end
      return classic(vx, vy, nx, ny, restitution)
    end
  end

  bridge.replace(carom, wrappers)
  bridge.replace(carom.Shape, wrappers)
end
