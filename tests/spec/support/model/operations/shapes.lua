-- Changing one shape that is in the world.
local OUTLINES = {
  { -3, -1, 3, -2, 0, 4 },
  { -6, -6, 6, 5.5, 6, 6 }, -- thin enough for the index to keep its slant
  { 0, 0, 4, 0, 4, 4, 2, 1, 0, 4 },
}

return {
  changes = {
    function(s) s:anyShape():translate(s:step(0.3)) end,
    function(s) s:anyShape():translate(s:step(3)) end,
    function(s) s:anyShape():setPosition(s:place()) end,
    function(s) s:anyShape().x = s:place() end,
    function(s) s:anyShape().y = s:place() end,
    function(s) s:anyShape()[s.random:pick { "vx", "vy" }] = s:step(20) end,
    function(s) s:anyShape().data = s.random:integer(1, 9) end,
    function(s)
      local shape = s:anyShape()
      if shape.height then shape.height = s:size() end
      if shape.ox then shape.ox, shape.oy = s:step(3) end
      if shape.length then shape.length = s:size() end
      if shape.kind == "polygon" or shape.kind == "chain" then
        shape:setVertices(s.random:pick(OUTLINES))
      end
    end,
    function(s) s:anyShape().angle = s:angle() end,
    function(s) s:anyShape():setVelocity(s:step(20)) end,
    function(s)
      local shape = s:anyShape()
      shape[shape.radius and "radius" or shape.width and "width" or "scale"] = s:size()
    end,
  },
}
