-- All that a shape holds must change the hash and come back with a restore. A new field, method or
-- constructor fails here until it is listed.
local art = require "support.art"
local carom = require "carom"
local core = require "carom.core"
local flatten = require "support.safety.flatten"
local same = require "support.safety.same"

local DART, RAMP = { 0, 0, 8, -6, 5, 0, 8, 6 }, { 0, 8, 8, 8, 8, 0 }
local BOULDER = carom.newCircle(4, 4, 9)

local function newMap(...) return carom.newTileMap(1, 2, 8, 8, 2, ...) end

-- For each constructor, its arguments.
local MAKERS = {
  newCircle = { 1, 2, 3 },
  newSpriteCircle = { 1, 2, 6, 6 },
  newRectangle = { 1, 2, 3, 4, 1, 1 },
  newCapsule = { 0.1, 0.2, 3.3, 4.7, 1 },
  newSegment = { 0.1, 0.2, 3.3, 4.7 },
  newPolygon = { 1, 2, { -9, -9, 19, -9, 19, 19, -9, 19 }, { DART } },
  newChain = { 1, 2, DART, true },
  newTileMap = { 1, 2, 8, 8, 2, { 0, 1, 2, 3 }, { [2] = "oneway", [3] = RAMP, [4] = BOULDER } },
  newCompound = { 1, 2, { carom.newCircle(0, 0, 2), carom.newPolygon(1, 0, DART) } },
  newSpriteShape = { 1, 2, art.sprite { "###.#", "#.#..", "###.." } },
}

-- For each writable field and each method that changes a shape, what to give it.
local FIELDS = {
  x = 7, y = 7, vx = 7, vy = 7, angle = 7, scale = 7, radius = 7, width = 7, height = 7,
  weight = 7, flipX = true, flipY = true, layer = "other", data = "other", sensor = true,
  enabled = false, length = 7, ox = 7, oy = 7,
}
local CHANGERS = {
  setPosition = { 7, 7 }, translate = { 7, 7 }, setVelocity = { 7, 7 }, setOneWay = { 0, -1 },
  fitSprite = { 7, 7, 9, 9 }, setVertices = { RAMP }, setTile = { 1, 1, "new" },
  fillTiles = { 1, 1, 2, 2, 4 },
}
local READERS = [[
  clone centerDistance contact contains distance getBounds getPosition getTile getVelocity
  getHoles getOneWay getParts getVertices getWorldVertices overlaps queryParts queryTiles raycast
  sweep toTile
]]

local unpack = table.unpack or unpack

local function observe(world, shape)
  local seen = {}
  for i, field in ipairs(core.fields) do seen[i] = flatten(shape[field]) end
  return flatten(seen, { shape:getBounds() }, { shape:getOneWay() },
    shape.kind == "tilemap" and shape:getTile(1, 1),
    world:raycastAll(-20, 3, 40, 4), (world:check(carom.newCircle(-20, 3, 1), 40, 4)))
end

-- Tries a change on every kind of shape that takes it, in the world and while it is out.
local function checkCovered(change, isHashed)
  local taken = 0
  for maker, arguments in pairs(MAKERS) do
    for _, isOut in ipairs { false, true } do
      local world = carom.newWorld()
      local shape = world:add(carom[maker](unpack(arguments)))
      local before, hash, earlier = observe(world, shape), world:hash(), world:save()
      if isOut then world:remove(shape) end
      if pcall(change, shape) then
        taken = taken + 1
        if isOut then world:add(shape) end
        local after, newHash, later = observe(world, shape), world:hash(), world:save()
        assert.equal(isHashed, newHash ~= hash, maker)
        world:restore(earlier)
        same(before, observe(world, shape), maker)
        assert.equal(hash, world:hash(), maker)
        world:restore(later)
        same(after, observe(world, shape), maker)
        assert.equal(newHash, world:hash(), maker)
      end
    end
  end
  assert.is_true(taken > 0)
end

local function hashOf(...)
  local world = carom.newWorld()
  for _, shape in ipairs { ... } do world:add(shape) end
  return world:hash()
end

describe("save and hash", function()
  it("are tried here on every writable field, method and constructor", function()
    for _, field in ipairs(core.fields) do
      local isListed = FIELDS[field] ~= nil
      for maker, arguments in pairs(MAKERS) do
        local _, message = pcall(function() carom[maker](unpack(arguments))[field] = 1 end)
        isListed = isListed or tostring(message):find("read only")
      end
      assert(isListed, field)
    end
    for name in pairs(carom.Shape) do
      -- family_property_spec.lua has these two.
      local isOfFamily = name == "attach" or name == "detach"
      assert(isOfFamily or CHANGERS[name] or READERS:find("%s" .. name .. "%s"), name)
    end
    for name in pairs(carom) do
      assert(MAKERS[name] or name == "newWorld" or not name:find("^new"), name)
    end
  end)

  for field, value in pairs(FIELDS) do
    it("cover the field " .. field, function()
      checkCovered(function(shape) shape[field] = value end, field ~= "data")
    end)
  end

  for name, arguments in pairs(CHANGERS) do
    it("cover " .. name, function()
      checkCovered(function(shape) shape[name](shape, unpack(arguments)) end, true)
    end)
  end
end)

describe("hash", function()
  -- Calls `try` with each number and boolean among the arguments changed in turn.
  local function eachVariant(values, try)
    for key, value in pairs(values) do
      if type(value) == "table" then eachVariant(value, try) end
      if type(value) == "number" or type(value) == "boolean" then
        values[key] = value ~= true and (value == false or value - 1)
        try(key)
        values[key] = value
      end
    end
  end

  for maker, arguments in pairs(MAKERS) do
    it("changes with every argument of " .. maker, function()
      local hash, tried = hashOf(carom[maker](unpack(arguments))), 0
      assert.equal(hash, hashOf(carom[maker](unpack(arguments)):clone()))
      eachVariant(arguments, function(key)
        local ok, shape = pcall(carom[maker], unpack(arguments))
        if not ok then return end
        tried = tried + 1
        assert(hashOf(shape) ~= hash, key)
      end)
      assert.is_true(tried >= 2)
    end)
  end

  it("tells kinds of shape, values of tile and kinds of tile apart", function()
    local seen = {}
    for i, shape in ipairs {
      carom.newSegment(0, 0, 4, 4), carom.newCapsule(0, 0, 4, 4, 0),
      carom.newPolygon(1, 2, RAMP), carom.newChain(1, 2, RAMP, true),
      newMap { 0, 1 }, newMap { 1, 0 }, newMap { false, 1 }, newMap { 0, true }, newMap { 0, "1" },
      newMap { 0, 1.5 }, newMap { 0, "a" }, newMap { 0, "b" }, newMap { 0, 1, 0, 1 },
      newMap({ 0, 1 }, { "oneway" }), newMap({ 0, 1 }, { RAMP }), newMap({ 0, 1 }, { a = RAMP }),
    } do
      assert.is_nil(seen[hashOf(shape)], i)
      seen[hashOf(shape)] = i
    end
  end)

  it("changes with all that changes a part of a compound or a kind of tile", function()
    local function hashes(part)
      return hashOf(carom.newCompound(0, 0, { part })), hashOf(newMap({ 0, 0 }, nil, part))
    end
    for _, maker in ipairs { "newCircle", "newCapsule", "newPolygon" } do
      for name, arguments in pairs { translate = { 7, 7 }, setOneWay = { 0, -1 } } do
        local part = carom[maker](unpack(MAKERS[maker]))
        local asPart, asKind = hashes(part)
        part[name](part, unpack(arguments))
        local newAsPart, newAsKind = hashes(part)
        assert(newAsPart ~= asPart and newAsKind ~= asKind, maker .. " " .. name)
      end
    end
  end)

  it("changes with the order", function()
    local a, b = carom.newCircle(0, 0, 1), carom.newCircle(5, 0, 1)
    assert.not_equal(hashOf(a, b), hashOf(b, a))
  end)

  it("does not depend on history, nor on the sign of zero", function()
    local world = carom.newWorld()
    world:add(carom.newCircle(0, 0, 1), "gone")
    local map = world:add(newMap({ "b", "a" }, { c = "oneway" }), "moved")
    world:remove(world:getShapes("gone")[1])
    local box = world:add(carom.newRectangle(9, 9, 9, 9))
    box.angle, box.width, box.height = 1, 3, 4
    box.angle, box.x, box.y, map.layer = 0, -1 / math.huge, 2, "default"
    map:setTile(1, 1, "c")
    map:setTile(1, 1, "a")
    map:setTile(2, 1, "b")
    assert.equal(hashOf(newMap({ "a", "b" }, { c = "oneway" }), carom.newRectangle(0, 2, 3, 4)),
      world:hash())
  end)

  it("with a filter is that of a world of only those shapes", function()
    local world = carom.newWorld()
    world:add(carom.newCircle(0, 0, 1), "other")
    local circle = world:add(carom.newCircle(5, 0, 1))
    local hash = hashOf(circle:clone())
    assert.matches("^" .. ("[0-9a-f]"):rep(16) .. "$", hash)
    assert.same({ hash, hash, hash, hashOf() }, {
      world:hash("default"), world:hash { "default", "unused" },
      world:hash(function(shape) return shape == circle end), world:hash("unused"),
    })
  end)
end)
