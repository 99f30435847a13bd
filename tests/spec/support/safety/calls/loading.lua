-- Levels from Tiled and LDtk, and shapes from sprites.
local art = require "support.art"
local call = require "support.safety.call"
local levels = require "support.levels"

local LEVEL = art.map {
  art.tiles("Ground", 2, { 1, 2 }),
  art.objects("Coins", { art.box(1, 2, 3, 4) }),
}

local PROJECT = levels.project { levels.level("A", { levels.intGrid(2, { 1, 2 }) }) }

return {
  call.func("loadTiled", "world table ?table", "$world", LEVEL, { x = 100 }),
  call.func("loadLDtk", "world table ?table", "$world", PROJECT, { level = "A" }),
  call.func("newSpriteShape", call.POINT .. "table ?table", 1, 2, art.sprite { "#.#" }, { ox = 1 }),
}
