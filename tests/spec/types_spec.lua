local carom = require "carom"
local dir, utils = require "pl.dir", require "pl.utils"

-- For each class of lua/carom/types, its members: "function", or the type of a field.
local function declaredClasses()
  local classes, class = {}, nil
  for _, file in ipairs(dir.getfiles("lua/carom/types", "*.lua")) do
    for _, line in ipairs(utils.readlines(file)) do
      local name = line:match("^%-%-%-@class ([%w.]+)")
      local field, fieldType = line:match("^%-%-%-@field ([%w_]+) (%S+)")
      local call = line:match("^function %w+[.:](%w+)") or line:match("^carom%.(%w+) =")
      if name then
        class, classes[name] = name, classes[name] or {}
      elseif field or call then
        classes[class][field or call] = fieldType or "function"
      end
    end
  end
  return classes
end

local function names(members, wanted)
  local set = {}
  for name, value in pairs(members) do set[name] = (not wanted or wanted(value)) or nil end
  return set
end

local function isCall(declared) return declared == "function" end

describe("the LuaCATS types", function()
  local classes = declaredClasses()

  it("list the same names as the module and its method tables", function()
    assert.same(names(carom), names(classes["carom"]))
    assert.same(names(carom.Shape), names(classes["carom.Shape"], isCall))
    assert.same(names(carom.World), names(classes["carom.World"]))
  end)

  it("list the watcher's method", function()
    assert.same({ poll = "function" }, classes["carom.Watcher"])
    assert.is_function(carom.newWorld():newWatcher("any").poll)
  end)

  it("list only fields that shapes have, with their types", function()
    local world = carom.newWorld()
    local circle = world:add(carom.newCircle(1, 2, 3), "layer", {})
    circle:attach(world:add(circle:clone()))
    local others = {
      carom.newRectangle(1, 2, 3, 4), carom.newChain(0, 0, { 0, 0, 1, 1 }),
      carom.newTileMap(0, 0, 1, 1, 1, { 1 }), carom.newCapsule(0, 0, 1, 1, 1),
    }
    for name, declared in pairs(classes["carom.Shape"]) do
      local value = circle[name]
      for _, shape in ipairs(others) do
        if value == nil then value = shape[name] end
      end
      declared = declared == "integer" and "number" or declared
      assert.is_not_nil(value, name)
      if declared:match("^%l+$") and declared ~= "any" then assert.equal(declared, type(value)) end
    end
  end)

  it("list the fields of hit records", function()
    local world = carom.newWorld()
    world:add(carom.newTileMap(10, -5, 10, 10, 1, { 1 }))
    local fields = names(classes["carom.Hit"])
    world:add(carom.newCompound(25, 0, { carom.newCircle(0, 0, 1) }))
    local met = world:raycastAll(0, 0, 30, 0)
    met[1].part = met[2].part
    assert.same(names(met[1]), fields)
    fields.part = nil

    for name in pairs(classes["carom.MoveHit"]) do fields[name] = true end
    local _, _, hits = world:move(carom.newCircle(0, 0, 1), 30, 0)
    assert.same(names(hits[1]), fields)
  end)
end)
