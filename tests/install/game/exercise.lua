-- Uses each part of an installed carom (binary, overlay, Lua files) and returns "carom works".

return function(carom)
  local world = carom.newWorld()
  local ship = world:add(carom.newCircle(0, 0, 24), "ship")
  world:add(carom.newCircle(300, 0, 55), "meteor")
  local hits = 0
  for x = 1, 600 do -- long enough for LuaJIT to compile
    ship:setPosition(x, 0)
    for _ in world:collisions("ship", "meteor") do
      hits = hits + 1
    end
  end
  assert(hits == 2 * (24 + 55) - 1, hits)
  assert(carom.toSVG(world):find("<svg", 1, true))
  assert(type(carom.draw) == "function")
  return "carom works"
end
