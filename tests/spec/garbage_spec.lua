-- A warm frame of each kind of scene in the benchmark makes under 1 KB of garbage. The scenes are
-- smaller here, but a single table for each shape, pair or query would still be far over.
package.path = "tests/?.lua;" .. package.path
local newPlayer = require "bench.player"

local WARM_UP, FRAMES, LIMIT = 10, 8, 1024
local TRIES = 50 -- LuaJIT goes on compiling rare paths for hundreds of frames

local function large(geometry, size) return { geometry = geometry, size = size, probes = 200 } end

local cases = {
  { "overlaps as a method", "pair", "carom", { count = 60 } },
  { "overlaps in a local", "pair", "caromLocal", { count = 60 } },
  { "setPosition and collisions", "swarm", "carom", { count = 1000 } },
  { "shapes of very different sizes", "swarm", "carom", { count = 1000, layout = "mixed" } },
  { "teleporting every shape", "swarm", "carom", { count = 1000, teleport = true } },
  { "advance and collisions", "bulk", "carom", { count = 1000 } },
  { "removing and adding from a pool", "churn", "carom", { count = 2000 } },
  { "setPosition and queryShape", "stepwise", "carom", { count = 500 } },
  { "sweptCollisions", "shots", "carom", { shots = 1000, enemies = 50, side = 600 } },
  { "raycast", "rays", "carom", { count = 1000, probes = 200 } },
  { "queryCircle", "area", "carom", { count = 1000, probes = 200 } },
  { "nearest with `except`", "aiming", "except", { count = 200, probes = 200 } },
  { "nearest with `where`", "aiming", "where", { count = 200, probes = 200 } },
  { "queryNearest", "aiming", "sevenNearest", { count = 200 } },
  { "sweepAll", "aiming", "swing", { count = 1000, probes = 200 } },
  { "visibility", "lights", "carom", { walls = "map", repeats = 1 } },
  { "separate", "horde", "carom", { count = 300 } },
  { "a crowd that yields", "throng", "carom", { count = 300, speed = 2, walls = "map" } },
  { "advance and separate among walls", "horde", "carom", { count = 300, walls = "map" } },
  { "move among rectangles", "walkers", "carom", { count = 200 } },
  { "move in a tile map", "walkers", "caromMap", { count = 200 } },
  { "move on slopes", "walkers", "caromSlopes", { count = 200 } },
  { "walk", "walkers", "caromWalk", { count = 200 } },
  { "moveSolid", "walkers", "caromPlatforms", { count = 1, platforms = 40 } },
  { "pushing a row", "crates", "rows", { yards = 20 } },
  { "moveSolid with a stack", "crates", "stacks", { yards = 20 } },
  { "collisions across two layers", "walls", "carom", { movers = 300, walls = 400 } },
  { "sliding round walls", "walls", "caromMove", { movers = 200, walls = 400 } },
  { "save", "rollback", "save", { count = 1000 } },
  { "restore", "rollback", "restore", { count = 1000 } },
  { "rolling a level back", "rollback", "level", { movers = 50, walls = 400, tiles = 32 } },
  { "queries against segments", "large", "carom", large("segments", 50) },
  { "queries against a polygon", "large", "carom", large("polygon", 100) },
  { "queries against a tile map", "large", "carom", large("map", 32) },
}

local function warmPlayer(scene, contestant, options)
  local player = newPlayer { scene = scene, contestant = contestant, options = options }
  for _ = 1, WARM_UP do player:play() end
  return player
end

describe("a warm frame", function()
  for _, case in ipairs(cases) do
    it("makes under 1 KB of garbage: " .. case[1], function()
      local player = warmPlayer(case[2], case[3], case[4])
      local bytes = player:garbage(FRAMES, TRIES)
      assert.is_true(player:result() > 0, "the frame found nothing")
      assert.is_true(bytes < LIMIT, bytes .. " bytes a frame")
    end)
  end

  it("is over that limit if it keeps no `out` for its queries", function()
    local player = warmPlayer("area", "carom", { count = 10, probes = 1 })
    local world = require("carom").newWorld()
    function player.frame()
      for _ = 1, 100 do player.list = world:queryPoint(0, 0) end
    end
    assert.is_true(player:garbage(FRAMES, TRIES) > LIMIT)
  end)
end)
