-- Writes the maps of the picture tests. Each tile's picture is painted to match its collision
-- shapes, so what Tiled draws is where the shapes belong.
local xml = require "pl.xml"

local tmx = {}

-- An element from { attribute = value, child, child, ... }.
local function element(name)
  return function(content)
    local attributes = {}
    for key, value in pairs(content) do
      if type(key) == "string" then attributes[key] = tostring(value) end
    end
    local node = xml.new(name, attributes)
    for _, child in ipairs(content) do node:add_direct_child(child) end
    return node
  end
end

for name in ([[map tileset tileoffset tile image objectgroup object ellipse polygon polyline text
  layer data chunk group imagelayer]]):gmatch("%a+") do
  tmx[name] = element(name)
end

local function outline(name, x, y, points)
  return tmx.object { x = x, y = y, tmx[name] { points = points } }
end

local function inBox(x, y, left, top, width, height)
  return x > left and x < left + width and y > top and y < top + height
end

-- Each gives the objects of a tile of w x h, and the test for a point of its picture. None is
-- symmetric, so that any wrong flip shows.
local ART = {
  function(w, h) -- a slope
    return { outline("polygon", 0, h, ("0,0 %d,0 %d,%d"):format(w, w, -h / 2)) },
      function(x, y) return (h - y) / h < x / w / 2 end
  end,
  function(w, h) -- two boxes that overlap
    return {
      tmx.object { x = 0, y = 0, width = 5, height = h - 3 },
      tmx.object { x = 2, y = 2, width = w - 5, height = 4 },
    }, function(x, y) return inBox(x, y, 0, 0, 5, h - 3) or inBox(x, y, 2, 2, w - 5, 4) end
  end,
  function() -- a circle
    return { tmx.object { x = 1, y = 3, width = 10, height = 10, tmx.ellipse {} } },
      function(x, y) return (x - 6) ^ 2 + (y - 8) ^ 2 < 25 end
  end,
  function() -- an ellipse, turned by a quarter
    return { tmx.object { x = 9, y = 1, width = 14, height = 8, rotation = 90, tmx.ellipse {} } },
      function(x, y) return ((x - 5) / 4) ^ 2 + ((y - 8) / 7) ^ 2 < 1 end
  end,
  function() -- a turned box
    local cos, sin = math.cos(math.rad(30)), math.sin(math.rad(30))
    return { tmx.object { x = 4, y = 1, width = 12, height = 6, rotation = 30 } }, function(x, y)
      return inBox((x - 4) * cos + (y - 1) * sin, (y - 1) * cos - (x - 4) * sin, 0, 0, 12, 6)
    end
  end,
  function() -- an outline that crosses itself
    return { outline("polygon", 0, 0, "0,0 14,12 14,0 0,12") },
      function(x, y) return x < 14 and math.abs(y - 6) / 6 < math.abs(x - 7) / 7 end
  end,
  function() return {}, function() return true end end, -- no shape
  function(w, h) -- the whole tile
    return { tmx.object { x = 0, y = 0, width = w, height = h } }, function() return true end
  end,
}
tmx.TILES, tmx.BARE = #ART, 6

local function tileOf(id, objects, image)
  return tmx.tile { id = id, tmx.objectgroup(objects), image }
end

-- A tileset that is cut from one picture. `content` has its other attributes and children.
function tmx.sheet(editor, content)
  local w, h, tests = content.tilewidth, content.tileheight, {}
  table.insert(content, tmx.image { source = content.name .. ".png", width = w * #ART, height = h })
  for i, art in ipairs(ART) do
    local objects
    objects, tests[i] = art(w, h)
    table.insert(content, tileOf(i - 1, objects))
  end
  editor:paint(content.name .. ".png", w * #ART, h,
    function(x, y) return tests[math.ceil(x / w)](x % w, y) end)
  return tmx.tileset(content)
end

-- A collection of pictures of different sizes, whose ids are 0, 3, 6 and so on.
function tmx.collection(editor, content)
  content.tilewidth, content.tileheight, content.columns = 1, 1, 0
  for i, art in ipairs(ART) do
    local w, h, file = 14 + 2 * i, 34 - 2 * i, ("%s%d.png"):format(content.name, i)
    local objects, test = art(w, h)
    editor:paint(file, w, h, test)
    table.insert(content, tileOf(3 * i - 3, objects,
      tmx.image { source = file, width = w, height = h }))
  end
  return tmx.tileset(content)
end

-- A layer with one magenta pixel at the origin, which says where that is in Tiled's picture.
function tmx.origin(editor)
  editor:paint("origin.png", 1, 1, function() return true end, 0)
  return tmx.imagelayer { name = "origin", tmx.image { source = "origin.png" } }
end

return tmx
