-- The maps that come with Tiled.
local carom = require "carom"
local dir, path = require "pl.dir", require "pl.path"
local newEditor = require "support.editor"

local EXAMPLES = "/usr/share/doc/tiled/examples"

local function everything() return "all" end

local function boundsOf(map, options)
  local bounds = {}
  for i, shape in ipairs(carom.loadTiled(carom.newWorld(), map, options)) do
    bounds[i] = { shape.kind, shape:getBounds() }
  end
  return bounds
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

    it(file .. " loads, and alike with its tilesets embedded or apart", function()
      local embedded = editor:export(file, "--embed-tilesets")
      local _, count = carom.loadTiled(carom.newWorld(), embedded)
      assert.is_true(count >= countObjects(embedded))

      local all = boundsOf(embedded, { layers = everything })
      assert.is_true(#all > 0 and #all >= count)
      assert.same(all, boundsOf(editor:export(file), {
        layers = everything,
        tileset = function(entry) return editor:export(entry.filename) end,
      }))
    end)
  end
end)
