-- The loaders, their libraries and newSpriteShape are not read until they are called. Then they
-- need no more than the rest of carom does, and change no global.
dofile "tests/hosts/support/without.lua"("io", "os", "debug", "ffi")
local art, carom = dofile "tests/spec/support/art.lua", require "carom"
for name in pairs(package.loaded) do
  assert(not (name:find("level") or name:find("libraries") or name:find("sprite")), name)
end

local level = art.map { art.tiles("Ground", 1, { 2 }) }
assert(carom.loadTiled(carom.newWorld(), level)[1]:contains(14, 14))
assert(carom.newSpriteShape(0, 0, art.sprite { "#" }):contains(0.5, 0.5))

local function names()
  local list = {}
  for _, owner in ipairs { _G, table, package, string } do
    for name in pairs(owner) do list[#list + 1] = name end
  end
  table.sort(list)
  return table.concat(list, " ")
end
local before = names()
assert(dofile "tests/install/game/exercise.lua"(carom) == "carom works")
assert(names() == before and not package.loaded["pl.xml"] and not package.loaded.dkjson)
print("ok")
