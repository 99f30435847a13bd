-- Rules, flags and attachments. Each is undone again, and the world must know where that left its
-- shapes. family_property_spec.lua checks what they do meanwhile.
local function follow(s)
  local child, parent = s:anyShape(), s:anyShape()
  if child == parent or child.kind == "tilemap" then return end
  child:attach(parent)
  child.sensor, child.enabled = true, false
  parent:translate(1, 0)
  child:detach()
  child.sensor, child.enabled = false, true
  s.model:checkShape(child)
  s.model:checkShape(parent)
end

local function rule(s)
  local world, layer = s.model.world, s:anyLayer()
  world:setRule(layer, { a = "bounce" })
  assert(world:getRule(layer).a == "bounce")
  world:setRule(layer, nil)
end

return { others = { follow, rule } }
