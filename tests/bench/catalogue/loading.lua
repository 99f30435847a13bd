-- Loading a level, and tracing a sprite.
local kit = require "bench.entries"

local entriesOf, within, CAROM = kit.entriesOf, kit.within, kit.CAROM

return function(add)
  do
    local entry = entriesOf("level", { side = 1000, objects = 10000 })
    local loaded = entry(CAROM, { label = "loadTiled", isRare = true })
    local built =
      entry { label = "the constructors alone", contestant = "constructors", baseline = true }
    add("main", "loading", "a Tiled map of 1,000 x 1,000 tiles and 10,000 objects", "a map",
      { loaded, built }, { within("against the constructors", loaded, built, 3) })
  end

  for _, format in ipairs { "tmx", "tmj", "ldtk" } do
    local entry = entriesOf("level_file", { format = format, side = 316, objects = 1000 })
    local larger = entriesOf("level_file", { format = format, side = 1000, objects = 10000 }, 10)
    local loaded = entry(CAROM, { label = "from the file", isRare = true })
    local apart =
      entry { label = "the parser, and a load from a table", contestant = "apart", baseline = true }
    local large = larger(CAROM, { label = "ten times as large, by tenths", isRare = true })
    add("main", "loading-" .. format, "a ." .. format .. " of 100,000 tiles and 1,000 objects",
      "a map", { loaded, apart, large }, {
        within("against the parser and a table", loaded, apart, 2),
        within("at ten times the size", large, loaded, 1.5),
      })
  end

  do
    local entry = entriesOf("sprite", { side = 1024 })
    local traced = entry(CAROM, { label = "newSpriteShape", isRare = true })
    local simplified =
      entry { label = "with a tolerance of 1", contestant = "simplified", isRare = true }
    local read = entry { label = "reading its pixels", contestant = "reading", baseline = true }
    add("main", "loading-sprite", "a sprite of 1,024 x 1,024, with holes and islands", "a sprite",
      { traced, simplified, read }, {
        within("against reading", traced, read, 3),
        within("simplified, against reading", simplified, read, 3),
      })
  end
end
