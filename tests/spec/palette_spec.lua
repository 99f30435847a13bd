-- Tile values that are not ids: strings, booleans and other numbers.
local carom = require "carom"

local function newRow(tiles, kinds) return carom.newTileMap(0, 0, 10, 10, #tiles, tiles, kinds) end

local function tilesOf(map, columns)
  local tiles = {}
  for column = 1, columns do tiles[column] = map:getTile(column, 1) end
  return tiles
end

describe("a map's values", function()
  it("come back as given, and keep their kinds, however many there are", function()
    local tiles, kinds = { true, false, "", "a\0b", "a\0c", ("long"):rep(500), -3, 2 ^ 28 }, {}
    for i = 9, 600 do
      tiles[i] = i % 2 == 0 and "tile " .. i or i + 0.5
      if i % 3 == 0 then kinds[tiles[i]] = false end
    end
    local map = newRow(tiles, kinds)
    assert.same(tiles, tilesOf(map, 600))
    assert.equal("-3", tostring(map:getTile(7, 1)))
    for i = 9, 600 do assert.equal(i % 3 ~= 0, map:contains(10 * i - 5, 5)) end
  end)

  it("are a clone's own", function()
    local map = newRow({ "water", "rock" }, { water = false, mist = false })
    local clone = map:clone()
    for i = 1, 100 do map:setTile(2, 1, "ore " .. i) end
    clone:setTile(2, 1, "mist")
    collectgarbage()
    assert.same({ "water", "ore 100" }, tilesOf(map, 2))
    assert.same({ "water", "mist" }, tilesOf(clone, 2))
    assert.same({ true, false }, { map:contains(15, 5), clone:contains(15, 5) })
  end)

  it("come back with a snapshot after many others were set", function()
    local world, map = carom.newWorld(), newRow { "water", 0.5 }
    world:add(map)
    local snapshot, hash = world:save(), world:hash()
    for i = 1, 100 do map:fillTiles(1, 1, 2, 1, "ore " .. i) end
    collectgarbage()
    world:restore(snapshot)
    collectgarbage()
    assert.same({ "water", 0.5 }, tilesOf(map, 2))
    assert.equal(hash, world:hash())
  end)

  it("survive finalizers that set more of them", function()
    local map, count, isDone = newRow { 0, 0 }, 0, false
    local function arm()
      local function finalize()
        if isDone then return end
        for _ = 1, count < 5000 and 50 or 0 do
          count = count + 1
          map:setTile(2, 1, "late " .. count)
        end
        arm()
      end
      local newproxy = rawget(_G, "newproxy")
      if not newproxy then return setmetatable({}, { __gc = finalize }) end
      getmetatable(newproxy(true)).__gc = finalize
    end
    arm()
    local padding = ("x"):rep(2000)
    for i = 1, 3000 do
      map:setTile(1, 1, padding .. i)
      if map:getTile(1, 1) ~= padding .. i then error("lost value " .. i) end
    end
    isDone = true
    assert.is_true(count > 0)
    assert.equal("late " .. count, map:getTile(2, 1))
  end)
end)
