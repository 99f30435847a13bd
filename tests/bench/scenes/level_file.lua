-- The level of level.lua as an editor saves it, loaded from its text.
local level = require "bench.scenes.level"
local levels = require "support.levels"

local LAYERS = { Ground = "solid", Things = "thing" }

-- Each gives the text, and the table that loads as it does.
local WRITERS = {}

function WRITERS.tmx(source)
  local lines = {}
  for i, object in ipairs(source.objects) do
    local head = ('<object id="%d" x="%d" y="%d"'):format(object.id, object.x, object.y)
    if object.polygon then
      local points = {}
      for j, point in ipairs(object.polygon) do points[j] = point.x .. "," .. point.y end
      lines[i] = head .. '>\n <polygon points="' .. table.concat(points, " ") .. '"/>\n</object>'
    else
      lines[i] = head .. (object.gid and ' gid="1"' or "") .. ' width="20" height="20"'
        .. (object.shape == "ellipse" and ">\n <ellipse/>\n</object>" or "/>")
    end
  end
  local cells = levels.tmxTiles("Ground", source.side, source.side, table.concat(source.cells, ","))
  local objects = '<objectgroup name="Things">' .. table.concat(lines, "\n") .. "</objectgroup>"
  return levels.tmx(cells .. objects), source.map
end

function WRITERS.tmj(source)
  local text = levels.json(source.map):gsub('"shape":"ellipse"', '"ellipse":true')
    :gsub('"shape":"%a+",', ""):gsub("objectGroup", "objectgroup")
  return text, source.map
end

function WRITERS.ldtk(source)
  local entities = {}
  for i, object in ipairs(source.objects) do
    entities[i] = levels.entity("Chest", object.x, object.y)
  end
  local project = levels.project { levels.level("A", {
    levels.entities(entities, { __identifier = "Things" }),
    levels.intGrid(source.side, source.cells, { __identifier = "Ground" }),
  }) }
  return levels.json(project), project
end

local scene = {}

function scene.new(options)
  local text, source = WRITERS[options.format](level.new(options))
  return { format = options.format, text = text, source = source }
end

local function load(file, source, options)
  local carom = require "carom"
  local world = carom.newWorld()
  carom[file.format == "ldtk" and "loadLDtk" or "loadTiled"](world, source, options)
  return world
end

function scene.carom(file)
  local options = levels.reading({ level = file.text }, { layers = LAYERS })
  return level.contestant(function() return load(file, "level", options) end)
end

function scene.apart(file)
  local parse = file.format == "tmx" and require("pl.xml").basic_parse or require("dkjson").decode
  return level.contestant(function()
    assert(parse(file.text))
    return load(file, file.source, { layers = LAYERS })
  end)
end

return scene
