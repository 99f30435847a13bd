-- The files of levels, as text, and a way to load them with no disk.
local levels = {}

-- The option `read` for a table of files by path, with other options.
function levels.reading(files, options)
  options = options or {}
  function options.read(path) return files[path], "there is no such file" end
  return options
end

-- JSON for tables with no holes and strings that need no escape, with keys in order.
function levels.json(value)
  if type(value) == "string" then return '"' .. value .. '"' end
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local entries = {}
  if value[1] ~= nil or next(value) == nil then
    for i, item in ipairs(value) do entries[i] = levels.json(item) end
    return "[" .. table.concat(entries, ",") .. "]"
  end
  for key, item in pairs(value) do
    entries[#entries + 1] = '"' .. key .. '":' .. levels.json(item)
  end
  table.sort(entries)
  return "{" .. table.concat(entries, ",") .. "}"
end

-- Of 16 x 16: 1 has no shape, 2 is a slope that rises to the right, 3 a plank, 4 a full box.
levels.TILESET = [[
<tileset name="terrain" tilewidth="16" tileheight="16" tilecount="8">
 <tile id="1"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="2" type="ledge"><objectgroup><object width="16" height="4"/></objectgroup></tile>
 <tile id="3"><objectgroup><object width="16" height="16"/></objectgroup></tile>
</tileset>]]

-- A .tmx round some layers, by default with that tileset in it.
function levels.tmx(layers, tilesets)
  return '<?xml version="1.0" encoding="UTF-8"?>\n'
    .. '<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">\n'
    .. (tilesets or levels.TILESET:gsub("<tileset", '%0 firstgid="1"')) .. layers .. "\n</map>\n"
end

function levels.tmxTiles(name, width, height, data, attributes)
  return ('<layer name="%s" width="%d" height="%d"><data %s>\n'):format(name, width, height,
    attributes or 'encoding="csv"') .. data .. "\n</data></layer>"
end

local function with(result, fields)
  for key, value in pairs(fields or {}) do result[key] = value end
  return result
end

-- An IntGrid of 16 pixels, whose value 1 is "dirt", 2 "ladder", and 3 has no name.
function levels.intGrid(width, cells, fields)
  return with({
    __type = "IntGrid", __identifier = "Collisions", layerDefUid = 1, __gridSize = 16,
    __cWid = width, __cHei = #cells / width, intGridCsv = cells,
  }, fields)
end

function levels.entity(name, x, y, fields)
  return with({
    __identifier = name, iid = name .. "-1", px = { x, y }, __pivot = { 0.5, 1 }, width = 10,
    height = 20, fieldInstances = {},
  }, fields)
end

function levels.entities(entities, fields)
  return with({
    __type = "Entities", __identifier = "Entities", __gridSize = 16, entityInstances = entities,
  }, fields)
end

function levels.level(name, layers, fields)
  return with({
    identifier = name, worldX = 0, worldY = 0, pxWid = 64, pxHei = 32, layerInstances = layers,
  }, fields)
end

function levels.project(list, fields)
  return with({
    worldLayout = "Free", levels = list,
    defs = {
      layers = { { uid = 1, intGridValues = {
        { value = 2, identifier = "ladder" }, { value = 1, identifier = "dirt" }, { value = 3 },
      } } },
      entities = { { identifier = "Player" }, { identifier = "Chest" } },
    },
  }, fields)
end

return levels
