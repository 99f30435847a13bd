-- Layers that the real zlib has packed, and the real ImageData.
local art = require "support.art"
local carom = require "carom"
local newEditor = require "support.editor"
local newRandom = require "support.random"
local tmx = require "support.tmx"

local VALUES = { 1, 0, 0x80000002, 0xE0000001, 0, 7 }

local function packed(compression, values, effort)
  local bytes = love.data.pack("string", ("<I4"):rep(#values), unpack(values))
  if compression then bytes = love.data.compress("string", compression, bytes, effort) end
  return love.data.encode("string", "base64", bytes)
end

describe("a packed layer", function()
  local editor
  setup(function() editor = newEditor() end)
  teardown(function() editor:close() end)

  local function exported(compression, infinite)
    local text = packed(compression, VALUES)
    editor:write("map.tmx", tostring(tmx.map {
      orientation = "orthogonal", width = 3, height = 2, tilewidth = 16, tileheight = 16,
      infinite = infinite and 1 or 0,
      tmx.sheet(editor, { firstgid = 1, name = "art", tilewidth = 16, tileheight = 16 }),
      tmx.layer { name = "Ground", width = 3, height = 2, tmx.data {
        encoding = "base64", compression = compression,
        infinite and tmx.chunk { x = 0, y = 0, width = 3, height = 2, text } or text,
      } },
    }))
    return editor:export("map.tmx")
  end

  for _, compression in ipairs { false, "zlib", "gzip" } do
    for _, infinite in ipairs { false, true } do
      it("is read from " .. (compression or "Base64") .. (infinite and " chunks" or ""), function()
        local level = exported(compression or nil, infinite)
        local layer = level.layers[1]
        for _, source in ipairs { level, "map.tmx" } do
          local map = carom.loadTiled(carom.newWorld(), source, { read = editor:reader() })[1]
          for i, value in ipairs(VALUES) do
            assert.equal(value, map:getTile((i - 1) % 3 + 1, math.ceil(i / 3)))
          end
        end
        assert.is_string((infinite and layer.chunks[1] or layer).data)
      end)
    end
  end

  it("is read however large it is and however well it packs", function()
    local random = newRandom(1)
    for round = 1, 200 do
      local values, kinds = {}, random:pick { 1, 2, 9, 900 }
      for i = 1, random:pick { 1, 2, 7, 300, 6000 } do values[i] = random:integer(1, kinds) end
      local compression = round % 2 == 0 and "zlib" or "gzip"
      local layer = art.tiles("solid", #values, values, { compression = compression })
      layer.data = packed(compression, values, round % 10)
      local map, read = carom.loadTiled(carom.newWorld(), art.map { layer })[1], {}
      for i = 1, #values do read[i] = map:getTile(i, 1) end
      assert.equal(table.concat(values, ","), table.concat(read, ","))
    end
  end)

  it("is refused with the cause if it is damaged", function()
    local level = exported("zlib")
    local layer = level.layers[1]
    local function refused(data, cause)
      layer.data = data
      assert.error_matches(function() carom.loadTiled(carom.newWorld(), level) end,
        "layer 'Ground': its data " .. cause, 1, true)
    end
    refused(layer.data:sub(1, 16), "is damaged")
    refused(love.data.encode("string", "base64", love.data.compress("string", "zlib",
      ("\0"):rep(2 ^ 22))), "is far too long for 6 cells")
    refused("", "is damaged")
    refused("not Base64 at all!", "is damaged")
    refused(packed("zlib", { 1, 2 }), "has 8 bytes, but 6 cells take 24")
  end)
end)

describe("a sprite", function()
  it("is traced from ImageData of any format", function()
    for _, format in ipairs { "rgba8", "rgba16", "rgba32f" } do
      local image = love.image.newImageData(8, 6, format)
      image:mapPixel(function(x, y) return 0, 0, 0, x >= 2 and y < 4 and 0.6 or 0.4 end)
      assert.same({ 12, 20, 6, 4 }, { carom.newSpriteShape(10, 20, image):getBounds() })
    end
  end)

  it("is refused if it is another of LÖVE's objects", function()
    assert.error_matches(function() carom.newSpriteShape(0, 0, love.data.newByteData(4)) end,
      "ImageData, as from love.image.newImageData, expected", 1, true)
  end)
end)
