-- The overlay's __index and __newindex for shapes.

---@param carom table
---@param bridge carom.Bridge
return function(carom, bridge)
  local kit, native = bridge.kit, bridge.native
  local methods, metatable = carom.Shape, kit.shapeMetatable
  local anchors = kit.anchors
  local classicIndex, classicWrite = metatable.__index, metatable.__newindex
  local getField, setField, worldKey = native.get_field, native.set_field, native.world_key
  local OWN_DATA = kit.OWN_DATA
  local rawget, type = rawget, type

  local kindNames = {}
  for name, kind in pairs(kit.kinds) do kindNames[kind] = name end

  local function readerOf(name, field, value)
    if value == kit.VALUE_OF_LUA then
      return function(shape) return classicIndex(shape, name) end
    end
    local isFlag = value == kit.VALUE_FLAG
    return function(shape)
      local number = getField(shape, field)
      if number ~= number then return nil end
      if isFlag then return number ~= 0 end
      return number
    end
  end

  local readers, numberFields, flagFields = {}, {}, {}
  for name, field in pairs(kit.fields) do
    readers[name] = readerOf(name, field.number, field.value)
    if field.writable == 1 and field.value ~= kit.VALUE_OF_LUA then
      (field.value == kit.VALUE_FLAG and flagFields or numberFields)[name] = field.number
    end
  end

  function readers.kind(shape) return kindNames[native.kind(shape)] end

  function readers.data(shape)
    local anchor = anchors[shape]
    if anchor then return anchor[OWN_DATA] end
    if native.has_own_anchor(shape) == 0 then return nil end
    return classicIndex(shape, "data")
  end

  function readers.world(shape)
    local key = worldKey(shape)
    if key == 0 then return nil end
    local store = anchors[key]
    if store then return store[kit.STORE_WORLD] end
    return classicIndex(shape, "world")
  end

  function readers.parent(shape)
    local slot = native.parent_slot(shape)
    if slot == 0 then return nil end
    local store = anchors[worldKey(shape)]
    local parent = store and store[kit.STORE_SHAPES][slot]
    -- A finalizer may have changed the family meanwhile.
    if parent and native.parent_slot(shape) == slot then return parent end
    return classicIndex(shape, "parent")
  end

  function readers.layer(shape)
    local store = anchors[worldKey(shape)]
    local label = store and store[kit.STORE_LABELS][native.layer(shape) + 1]
    if label then return label[kit.LABEL_NAME] end
    return classicIndex(shape, "layer")
  end

  function metatable.__index(shape, key)
    local method = rawget(methods, key)
    if method ~= nil then return method end
    local read = readers[key]
    if read then return read(shape) end
    return nil
  end

  function metatable.__newindex(shape, key, value)
    local field, flag = numberFields[key], flagFields[key]
    if field and type(value) == "number" and setField(shape, field, value) == 1 then return end
    if flag and type(value) == "boolean" and setField(shape, flag, value and 1 or 0) == 1 then
      return
    end
    local anchor = key == "data" and anchors[shape]
    if not anchor then return classicWrite(shape, key, value) end
    anchor[OWN_DATA] = value
    native.note_data(shape)
  end
end
