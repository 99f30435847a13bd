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
    -- Beside a large heap, the first collection comes late.
    for i = 1, 1e6 do
      map:setTile(1, 1, padding .. i)
      if map:getTile(1, 1) ~= padding .. i then error("lost value " .. i) end
      if i >= 3000 and count > 0 then break end
    end
    isDone = true
    assert.is_true(count > 0)
    assert.equal("late " .. count, map:getTile(2, 1))
  end)
end)

local function kilobytes()
  for _ = 1, 6 do collectgarbage() end -- Lua's table of strings shrinks by half each time
  return collectgarbage("count")
end

local makers = {
  fractions = function(i) return i + 0.5 end,
  strings = function(i) return "ore " .. i end,
}

for name, make in pairs(makers) do
  describe("values that nothing has any longer, being " .. name, function()
    local function newField()
      return carom.newTileMap(0, 0, 10, 10, 200, { ("\0"):rep(4000):byte(1, -1) })
    end
    local function sow(map, first)
      for i = 0, 3999 do map:setTile(i % 200 + 1, math.floor(i / 200) + 1, make(first + i)) end
    end

    it("leave no memory behind in one tile", function()
      local map = newRow { 0 }
      local before = kilobytes()
      for i = 1, 200000 do map:setTile(1, 1, make(i)) end
      map:fillTiles(1, 1, 1, 1, 0)
      assert.is_true(kilobytes() - before < 100)
      assert.equal(0, map:getTile(1, 1))
    end)

    it("leave none in a map or its clone that was full of them", function()
      local map = newField()
      local before = kilobytes()
      sow(map, 0)
      local clone = map:clone()
      map:fillTiles(1, 1, 200, 19, 0)
      map:fillTiles(1, 20, 199, 1, 0)
      assert.equal(make(1234), clone:getTile(35, 7))
      clone:fillTiles(2, 1, 199, 20, true)
      assert.is_true(kilobytes() - before < 200)
      assert.same({ make(3999), make(3800) }, { map:getTile(200, 20), clone:getTile(1, 20) })
    end)

    it("leave none behind a ring of snapshots, which keeps its own", function()
      local world, ring = carom.newWorld(), {}
      local map = world:add(newRow { 0, "rock" })
      local function play(from, to)
        for i = from, to do
          map:setTile(1, 1, make(i))
          ring[i % 8] = world:save(ring[i % 8])
        end
      end
      play(1, 100)
      local before = kilobytes()
      play(101, 30000)
      assert.is_true(kilobytes() - before < 100)
      for _, i in ipairs { 29995, 30000, 29993 } do
        world:restore(ring[i % 8])
        assert.same({ make(i), "rock" }, tilesOf(map, 2))
      end
    end)

    it("go with the last snapshot that has them", function()
      local world = carom.newWorld()
      local map = world:add(newField())
      local empty = world:save()
      map:fillTiles(1, 1, 200, 20, 1)
      local before, snapshots = kilobytes(), {}
      for i = 1, 10 do
        sow(map, 4000 * i)
        snapshots[i] = world:save()
      end
      world:restore(empty)
      kilobytes()
      world:restore(table.remove(snapshots, 3))
      assert.same({ make(12000), make(15999) }, { map:getTile(1, 1), map:getTile(200, 20) })
      world:restore(empty)
      for i = 1, 9 do snapshots[i] = nil end
      assert.is_true(kilobytes() - before < 200)
      assert.equal(0, map:getTile(1, 1))
    end)

    it("come and go in a warm frame without garbage", function()
      local world, ring, values = carom.newWorld(), {}, {}
      local map = world:add(newField())
      for i = 1, 6000 do values[i] = make(10000 + i) end
      local function play(frame)
        for i = 0, 1999 do
          map:setTile(i % 200 + 1, math.floor(i / 200) + 1, values[frame % 3 * 2000 + i + 1])
        end
        ring[frame % 4] = world:save(ring[frame % 4])
        map:fillTiles(1, 1, 200, 20, 0)
        if frame > 4 then world:restore(ring[(frame - 2) % 4]) end
        map:fillTiles(1, 1, 200, 20, 0)
      end
      for frame = 1, 24 do play(frame) end
      collectgarbage()
      collectgarbage("stop")
      local least = math.huge -- LuaJIT's compiler allocates now and then
      for round = 2, 6 do
        local before = collectgarbage("count")
        for frame = 12 * round + 1, 12 * round + 12 do play(frame) end
        least = math.min(least, collectgarbage("count") - before)
      end
      collectgarbage("restart")
      assert.equal(0, least)
    end)
  end)
end

describe("a map whose values come and go at random", function()
  it("has those of a plain table, through snapshots and clones", function()
    local random = require("support.random")(7)
    local world, model, saves = carom.newWorld(), {}, {}
    for i = 1, 900 do model[i] = 0 end
    local map = world:add(newRow(model, { x1 = false, [2.5] = false }))
    local function pick(variety)
      local n = random:integer(1, variety)
      return ({ n, n + 0.5, "x" .. n, ("y"):rep(n % 90) .. n })[random:integer(1, 4)]
    end
    local function copy(list) return { (table.unpack or unpack)(list) } end
    for step = 1, 400 do
      local choice, from = random:integer(1, 5), random:integer(1, 900)
      if choice == 1 then
        local value = pick(3)
        map:fillTiles(from - 450, 1, 900, 1, value)
        for i = math.max(from - 450, 1), math.min(from + 449, 900) do model[i] = value end
      elseif choice == 2 then
        for i = from, 900 do
          model[i] = pick(2000)
          map:setTile(i, 1, model[i])
        end
      elseif choice == 3 then
        local save = saves[from % 5] or {}
        saves[from % 5] = { world:save(save[1]), copy(model), world:hash() }
      elseif saves[from % 5] then
        world:restore(saves[from % 5][1])
        model = copy(saves[from % 5][2])
        assert.equal(saves[from % 5][3], world:hash())
      end
      if step % 20 == 0 then collectgarbage() end
      local seen = step % 7 == 0 and map:clone() or map
      for i = 1, 900 do
        local isSolid = model[i] ~= 0 and model[i] ~= "x1" and model[i] ~= 2.5
        if seen:getTile(i, 1) ~= model[i] or seen:contains(10 * i - 5, 5) ~= isSolid then
          error("tile " .. i)
        end
      end
    end
  end)
end)
