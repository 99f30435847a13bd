-- Returns an object that calls `action` when it is collected. Before 5.2 only userdata can.
return function(action)
  if not newproxy then return setmetatable({}, { __gc = action }) end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = action
  return proxy
end
