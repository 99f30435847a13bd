-- The maps that come with Tiled.
local carom = require "carom"
local dir, path = require "pl.dir", require "pl.path"
local newEditor = require "support.editor"

local EXAMPLES = "/usr/share/doc/tiled/examples"

local function everything() return "all" end

-- All that a load gives, or the cause of its error.
local function describeLoad(map, options)
  local world = carom.newWorld()
  local ok, shapes = pcall(carom.loadTiled, world, map, options)
  if not ok then return assert(shapes:match("it gives no shape.*"), shapes) end
  local list = { hash = world:hash() }
  for i, shape in ipairs(shapes) do
    -- As it exports them, Tiled numbers the parts of an old map and rewrites the paths of files.
    local data = shape.data
    data.id = nil
    for key, value in pairs(data.properties) do
      if type(value) == "string" then data.properties[key] = value:match("[^/]*$") end
    end
    list[i] = { shape.kind, shape.layer, shape.sensor, data, shape:getBounds() }
  end
  return list
end

local function countObjects(group)
  local count = 0
  for _, layer in ipairs(group.layers or {}) do
    for _, object in ipairs(layer.objects or {}) do
      if object.shape ~= "text" then count = count + 1 end
    end
    count = count + countObjects(layer)
  end
  return count
end

describe("Tiled's example", function()
  assert(path.isdir(EXAMPLES), EXAMPLES .. " is missing. Remove tiled and run `make setup-checks`.")

  local editor
  setup(function()
    editor = newEditor()
    editor:run("cp -RL", EXAMPLES, "examples")
    editor:run("gunzip -r", "examples")
  end)
  teardown(function() editor:close() end)

  local files = dir.getallfiles(EXAMPLES, "*.tmx*")
  assert(#files > 0, "there are no maps in " .. EXAMPLES)
  table.sort(files)
  for _, installed in ipairs(files) do
    local file = "examples" .. installed:sub(#EXAMPLES + 1):gsub("%.gz$", "")

    it(file .. " gives the same shapes from XML, JSON and Lua, however it is exported", function()
      local embedded = editor:export(file, "--embed-tilesets")
      local sources = { file, embedded }
      for ending, command in pairs {
        [".lua"] = "lua", [".json"] = "json", [".whole.json"] = "json --embed-tilesets",
      } do
        editor:run("tiled --export-map " .. command, file, file .. ending)
        sources[#sources + 1] = file .. ending
      end

      local all = describeLoad(embedded, { layers = everything })
      local marked = describeLoad(embedded)
      assert.is_true(#all > 0 and #all >= countObjects(embedded))
      for _, source in ipairs(sources) do
        assert.same(all, describeLoad(source, { layers = everything, read = editor:reader() }))
        assert.same(marked, describeLoad(source, { read = editor:reader() }))
      end
      assert.same(all, describeLoad(editor:export(file), {
        layers = everything,
        tileset = function(entry) return editor:export(entry.filename) end,
      }))
    end)
  end
end)
