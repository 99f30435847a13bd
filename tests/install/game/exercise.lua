-- Uses each part of an installed carom (binary, overlay, Lua files, the libraries that read levels)
-- and returns "carom works".

local FILES = {
  ["level.tmx"] = [[<map orientation="orthogonal" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="tiles.tsj"/><layer name="solid" width="3" height="2">
    <data encoding="base64" compression="zlib">eJxjZIAAJgaGBkYGhgcgNgsQAwAOzAFp</data>
    </layer></map>]],
  ["tiles.tsj"] = '{ "tilewidth": 8, "tileheight": 8 }',
}

local function read(path) return FILES[path] end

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
  local level = carom.loadTiled(world, "level.tmx", { read = read })
  assert(level[1]:getTile(3, 2) == 4)
  return "carom works"
end
