local kit = require "kit"

local graphics = love.graphics
local art = {}

art.floor = kit.sprite(1120, 700, function()
  kit.gradient(1120, 700, 0x0b1020, 0x161230)
  kit.colour(0x5a6cff, 0.07)
  for x = 0, 1120, 35 do graphics.rectangle("fill", x, 0, 1, 700) end
  for y = 0, 700, 35 do graphics.rectangle("fill", 0, y, 1120, 1) end
end)

art.enemy = kit.sprite(16, 16, function()
  kit.colour(0xb0b0b0)
  graphics.circle("fill", 8, 8, 8)
  kit.colour(0xffffff)
  graphics.circle("fill", 8, 8, 6.5)
  kit.colour(0x1a0a20)
  graphics.circle("fill", 11, 5.3, 1.7)
  graphics.circle("fill", 11, 10.7, 1.7)
end)

art.glow = kit.sprite(16, 16, function()
  for radius = 8, 2, -1 do
    kit.colour(0xffffff, 4 / radius ^ 2)
    graphics.circle("fill", 8, 8, radius)
  end
end)

local function fillWall(wall, inset)
  local points = wall:getWorldVertices()
  if wall.kind == "polygon" then
    graphics.polygon("fill", points)
    graphics.setLineWidth(4)
    if inset == 0 then graphics.polygon("line", points) end
  elseif wall.radius then
    local radius = wall.radius - inset
    for i = 1, #points, 2 do graphics.circle("fill", points[i], points[i + 1], radius) end
    graphics.setLineWidth(2 * radius)
    if wall.kind == "capsule" then graphics.line(points) end
  end
  graphics.setLineWidth(1)
end

---@param wall carom.Shape
function art.drawWall(wall)
  kit.colour(0x7f8cff)
  fillWall(wall, 0)
  kit.colour(0x252b5c)
  fillWall(wall, 2)
end

return art
