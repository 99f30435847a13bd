-- Square movers among boxes, tiles and ramps take a fast path, unless they cross very many shapes.
local carom = require "carom"
local newRandom = require "support.random"

local SIDE, FOGS = 10, 33

local MOVERS = {
  box = carom.newRectangle,
  circle = function(x, y, width) return carom.newCircle(x, y, width / 2) end,
  capsule = function(x, y, width, height)
    return carom.newCapsule(x, y, x, y + height, width / 2)
  end,
}

local FAST = { wall = "slide", coin = "cross" }
local BY_STAGES = { wall = "slide", coin = "cross", fog = "cross" }

local function checkByStages(world, mover, goalX, goalY)
  local x, y, hits, n = world:check(mover, goalX, goalY, BY_STAGES)
  for i = n, 1, -1 do
    if hits[i].other.layer == "fog" then table.remove(hits, i) end
  end
  assert.equal(n - FOGS, #hits)
  return { x, y, hits, #hits }
end

local function addFogs(world, size)
  for _ = 1, FOGS do
    world:add(carom.newRectangle(-200 * size, -200 * size, 400 * size, 400 * size), "fog")
  end
end

local function addCoins(random, world, size)
  for i = 1, 20 do
    local x, y = size / 4 * random:integer(0, 4 * SIDE), size / 4 * random:integer(0, 4 * SIDE)
    world:add(MOVERS[i % 2 == 0 and "box" or "circle"](x, y, size, size), "coin")
  end
end

local function newLevel(random, size, asMap)
  local world, tiles = carom.newWorld(), {}
  for i = 1, SIDE * SIDE do tiles[i] = random:chance(0.3) and 1 or 0 end
  if asMap then
    world:add(carom.newTileMap(0, 0, size, size, SIDE, tiles), "wall")
    return world
  end
  for _ = 1, 2 * #tiles do
    local i = random:integer(0, #tiles - 1)
    if tiles[i + 1] == 1 then
      tiles[i + 1] = 0
      local x, y = i % SIDE * size, math.floor(i / SIDE) * size
      world:add(carom.newRectangle(x, y, size, size), "wall")
    end
  end
  return world
end

for kind, new in pairs(MOVERS) do
  describe("a " .. kind .. " among boxes", function()
    for _, case in ipairs { { 16, true }, { 16, false }, { 0.1, true }, { 0.1, false } } do
      local size, asMap = case[1], case[2]
      local level = ("%s of %g"):format(asMap and "a map" or "rectangles", size)

      it("moves to the same bits by the fast path as by the full one, in " .. level, function()
        local random, met = newRandom(5), { slide = 0, cross = 0 }
        local function step()
          return size / 4 * (random:chance(0.7) and random:integer(-2, 2) or random:between(-2, 2))
        end
        for _ = 1, 40 do
          local world = newLevel(random, size, asMap)
          addFogs(world, size)
          addCoins(random, world, size)
          local mover = new(4 * size, 4 * size,
            size * random:integer(1, 9) / 4, size * random:integer(1, 6) / 4)
          local dx, dy
          for i = 1, 100 do
            if i % 5 == 1 then dx, dy = step(), step() end
            local goalX, goalY = mover.x + dx, mover.y + dy
            local expected = checkByStages(world, mover, goalX, goalY)
            assert.same(expected, { world:move(mover, goalX, goalY, FAST) })
            for _, hit in ipairs(expected[3]) do
              if hit.t == 0 then met[hit.response] = met[hit.response] + 1 end
            end
          end
        end
        assert.is_true(met.slide > 500 and met.cross > 500)
      end)
    end
  end)
end

-- In quarters of a tile. The last two have no one cut, and are left to the stages.
local SLOPES = {
  { 0, 4, 4, 0, 4, 4 }, { 0, 4, 4, 2, 4, 4 }, { 0, 2, 4, 0, 4, 4, 0, 4 }, { 2, 4, 4, 0, 4, 4 },
  { 0, 2, 2, 0, 4, 0, 4, 4, 0, 4 }, { 1, 3, 3, 1, 3, 3 },
  { 0, 4, 2, 2, 4, 4 }, { 0, 2, 2, 0, 4, 0, 4, 2 },
}

-- Some of the solid tiles are rectangles.
local function newRampLevel(random, size)
  local world, tiles, kinds = carom.newWorld(), {}, {}
  for kind, quarters in ipairs(SLOPES) do
    kinds[kind + 1] = {}
    for i, quarter in ipairs(quarters) do kinds[kind + 1][i] = quarter * size / 4 end
  end
  local rectangles, slopes = random:pick { 0, 0, 0.5 }, random:pick { 1, 3, 6, #SLOPES }
  for i = 0, SIDE * SIDE - 1 do
    local column, row = i % SIDE, math.floor(i / SIDE)
    local isRim = column % (SIDE - 1) == 0 or row % (SIDE - 1) == 0
    tiles[i + 1] = 0
    if not isRim and random:chance(0.25) then
      tiles[i + 1] = 1 + random:integer(1, slopes) + random:integer(0, 7) * 2 ^ 29
    elseif isRim or random:chance(0.15) then
      if random:chance(rectangles) then
        world:add(carom.newRectangle(column * size, row * size, size, size), "wall")
      else
        tiles[i + 1] = 1
      end
    end
  end
  world:add(carom.newTileMap(0, 0, size, size, SIDE, tiles, kinds), "wall")
  return world
end

describe("a box among ramps", function()
  for _, size in ipairs { 16, 0.1 } do
    it("moves to the same bits by the fast path as by the full one, at size " .. size, function()
      local random, slid, wedged = newRandom(5), 0, 0
      local function step()
        return size / 8 * (random:chance(0.5) and random:integer(-2, 2) or random:between(-2, 2))
      end
      for _ = 1, 40 do
        local world = newRampLevel(random, size)
        addFogs(world, size)
        addCoins(random, world, size)
        local mover = world:add(carom.newRectangle(4 * size, 4 * size,
          size * random:integer(1, 7) / 4, size * random:integer(1, 5) / 4), "mover")
        local dx, dy
        for i = 1, 150 do
          if i % 10 == 1 then dx, dy = step(), step() end
          local x, y = mover:getPosition()
          local expected = checkByStages(world, mover, x + dx, y + dy)
          assert.same(expected, { world:check(mover, x + dx, y + dy, FAST) })
          local function advance(responses)
            mover:setPosition(x, y)
            mover:setVelocity(dx, dy)
            world:advance(1, "mover", responses)
            return { mover.x, mover.y, mover:getVelocity() }
          end
          assert.same(advance(BY_STAGES), advance(FAST))
          for _, hit in ipairs(expected[3]) do
            if hit.t == 0 and hit.response == "slide" and hit.nx * hit.ny ~= 0 then
              if mover.x == x then wedged = wedged + 1 else slid = slid + 1 end
            end
          end
        end
      end
      assert.is_true(slid > 200 and wedged > 200)
    end)
  end
end)
