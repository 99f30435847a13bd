-- Moving whole layers against others. The world must know where that left their shapes.
local carom = require "carom"

local function advance(s)
  local crowd = {}
  for _ = 1, 6 do
    local shape = s:anyShape()
    if shape.kind == "circle" or shape.kind == "rectangle" then
      crowd[#crowd + 1], shape.layer = shape, "crowd"
    end
  end
  local responses = { a = "bounce", c = "slide", crowd = s.random:chance(0.5) and "yield" }
  s.model.world:advance(1, "crowd", responses, {})
  for _, shape in ipairs(crowd) do
    s.model:checkShape(shape)
    shape.layer = s:anyLayer()
  end
end

local function setWeight(s) s:anyShape().weight = s.random:between(0.5, 4) end

local function changeThreads() carom.setThreads(carom.getThreads() % 8 + 1) end

return { changes = { setWeight, changeThreads }, others = { advance } }
