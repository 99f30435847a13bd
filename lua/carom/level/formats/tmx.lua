-- Gives Tiled's XML (a map, tileset or template) the form of its JSON. A value of the wrong type is
-- passed on as it is, for the builder to refuse by name.
local read = require(((...):gsub("formats%.tmx$", "read")))

local NUMBERS = {}
for name in ([[id gid firstgid tilecount x y width height tilewidth tileheight offsetx offsety
  margin spacing rotation hexsidelength skewx skewy]]):gmatch("%a+") do
  NUMBERS[name] = true
end

local LAYER_TYPES = {
  layer = "tilelayer", objectgroup = "objectgroup", imagelayer = "imagelayer", group = "group",
}

---Each gives its parent what an element holds. Other elements are passed over, as Tiled advises.
---@type table<string, fun(parent: table, element: carom.XmlElement, depth: integer)>
local READERS = {}

---An element's attributes, with what its children add to them.
---@param element carom.XmlElement
---@param depth integer
---@return table
local function convert(element, depth)
  if depth > 2 * read.DEEPEST then read.fail("its elements are nested too deeply") end
  local result = element.attr --[[@as table]]
  for key, value in read.pairs(result) do
    if NUMBERS[key] then result[key] = tonumber(value) or value end
  end
  for i = 1, #element do
    local child = element[i]
    local reader = type(child) == "table" and READERS[child.tag]
    if reader then reader(result, child --[[@as carom.XmlElement]], depth + 1) end
  end
  return result
end

---@param parent table
---@param key string
---@param value any
local function append(parent, key, value)
  if type(parent[key]) ~= "table" then parent[key] = {} end
  parent[key][#parent[key] + 1] = value
end

---@param element carom.XmlElement
---@return string
local function textOf(element)
  local pieces = {}
  for _, child in ipairs(element) do
    if type(child) == "string" then pieces[#pieces + 1] = child end
  end
  return table.concat(pieces)
end

---The value of a property, or of an item of a list.
---@param element carom.XmlElement
---@param depth integer
---@return any
local function valueOf(element, depth)
  local content = convert(element, depth)
  local kind, text = content.type, content.value or textOf(element):gsub("\r\n", "\n")
  if kind == "class" then
    local members = {}
    for _, member in ipairs(read.list(content, "properties", {})) do
      members[read.text(member, "name")] = member.value
    end
    return members
  elseif kind == "list" then
    return content.items or {}
  elseif kind == "bool" then
    return text == "true" or text == "1"
  elseif kind == "int" or kind == "float" or kind == "object" then
    return text == "" and 0 or tonumber(text) or text
  end
  return text
end

function READERS.properties(parent, element, depth)
  parent.properties = convert(element, depth).properties
end

function READERS.property(parent, element, depth)
  local name, kind = element.attr.name, element.attr.type
  append(parent, "properties", { name = name or "", type = kind, value = valueOf(element, depth) })
end

function READERS.item(parent, element, depth)
  append(parent, "items", { type = element.attr.type, value = valueOf(element, depth) })
end

for tag, kind in read.pairs(LAYER_TYPES) do
  READERS[tag] = function(parent, element, depth)
    local layer = convert(element, depth)
    layer.type = kind
    if kind == "group" then layer.layers = layer.layers or {} end
    if kind == "objectgroup" then layer.objects = layer.objects or {} end
    append(parent, "layers", layer)
  end
end

function READERS.tileset(parent, element, depth)
  append(parent, "tilesets", convert(element, depth))
end

function READERS.tile(parent, element, depth)
  local tile = convert(element, depth)
  tile.objectgroup = read.list(tile, "layers", {})[1]
  append(parent, "tiles", tile)
end

function READERS.image(parent, element, depth)
  local image = convert(element, depth)
  parent.image, parent.imagewidth, parent.imageheight = image.source, image.width, image.height
end

for _, tag in ipairs { "tileoffset", "grid" } do
  READERS[tag] = function(parent, element, depth) parent[tag] = convert(element, depth) end
end

function READERS.object(parent, element, depth)
  local object = convert(element, depth)
  object.x, object.y = object.x or 0, object.y or 0
  append(parent, "objects", object)
end

for _, tag in ipairs { "ellipse", "capsule", "point", "text" } do
  READERS[tag] = function(parent) parent[tag] = true end
end

for _, tag in ipairs { "polygon", "polyline" } do
  READERS[tag] = function(parent, element)
    local points = {}
    for pair in (element.attr.points or ""):gmatch("%S+") do
      local x, y = pair:match("^([^,]*),?(.*)")
      points[#points + 1] = { x = tonumber(x) or x, y = tonumber(y) or y }
    end
    parent[tag] = points
  end
end

---The cells of a layer or chunk: text, to be unpacked if it is loaded, or an element for each.
---@param element carom.XmlElement
---@param content table
---@return string|number[]
local function cellsOf(element, content)
  if not content.tiles then return textOf(element) end
  local values = {}
  for i, tile in ipairs(read.list(content, "tiles")) do values[i] = tile.gid or 0 end
  return values
end

function READERS.chunk(parent, element, depth)
  local chunk = convert(element, depth)
  chunk.data = cellsOf(element, chunk)
  append(parent, "chunks", chunk)
end

function READERS.data(parent, element, depth)
  local data = convert(element, depth)
  parent.encoding, parent.compression = data.encoding, data.compression
  parent.data, parent.chunks = cellsOf(element, data), data.chunks
  if not data.chunks and parent.data == "" then parent.chunks = {} end -- as on an infinite map
end

---@param root carom.XmlElement
---@return table
return function(root)
  local content = convert(root, 0)
  content.type = root.tag
  if root.tag == "map" then
    content.layers = content.layers or {}
  elseif root.tag == "template" then
    content.object = read.list(content, "objects", {})[1]
    content.tileset = read.list(content, "tilesets", {})[1]
  end
  return content
end
