local carom = require "carom"
local frames = require "support.frames"
local kinds = require "support.kinds"
local lists = require "support.lists"
local moves = require "support.moves"
local rounds = require "support.rounds"
local tiles = require "support.tiles"

-- Asserts that a poll yields exactly {event, a, b, event, a, b, ...}.
local function assertEvents(expected, watcher)
  local flat = {}
  for event, a, b in watcher:poll() do
    local n = #flat
    flat[n + 1], flat[n + 2], flat[n + 3] = event, a, b
  end
  lists.assertEqual(expected, flat, #flat)
end

-- A zone, `count` players inside it, and a watcher that has not been polled.
local function scene(count)
  local world, players = carom.newWorld(), {}
  local zone = world:add(carom.newRectangle(0, 0, 100, 100), "zone")
  for i = 1, count do players[i] = world:add(carom.newCircle(20 * i, 50, 5), "player") end
  return world, world:newWatcher("player", "zone"), zone, players[1], players[2], players[3]
end

describe("a watcher", function()
  it("reports a pair that overlaps at its first poll, and then no more", function()
    local _, watcher, zone, player = scene(1)
    assertEvents({ "enter", player, zone }, watcher)
    player:translate(5, 5)
    assertEvents({}, watcher)
  end)

  it("gives one enter and one exit for a shot that takes five frames to pass", function()
    frames.eachAndTurned(function(f)
      moves.eachLevel(f, 0, -10, 10, { "#", "#" }, function(world)
        local targets = world:getShapes()
        moves.eachMover(f, 3, -21, 4, 4, function(shot)
          local watcher, events = world:newWatcher("shot", "default"), {}
          world:add(shot, "shot")
          for _ = 1, 14 do
            shot:translate(f:vector(0, 2.75))
            for event, _, target in watcher:poll() do
              events[target] = (events[target] or "") .. event .. " "
            end
          end
          world:remove(shot)
          for _, target in ipairs(targets) do assert(events[target] == "enter exit ") end
        end)
      end)
    end)
  end)

  local partings = {
    ["is removed"] = function(shape) shape.world:remove(shape) end,
    ["is teleported"] = function(shape) shape:setPosition(1e9, -1e9) end,
    ["changes layer"] = function(shape) shape.layer = "other" end,
    ["is given a new layer by add"] = function(shape) shape.world:add(shape, "other") end,
    ["goes to another world"] = function(shape) carom.newWorld():add(shape) end,
    ["is cleared away"] = function(shape) shape.world:clear() end,
  }
  for name, part in pairs(partings) do
    it("gives exactly one exit when either shape " .. name, function()
      for side = 1, 2 do
        kinds.each(function(shape)
          local world = moves.worldOf({ shape }, "a")
          local pair = { shape, world:add(carom.newCircle(0, 0, 3), "b") }
          local watcher = world:newWatcher("a", "b")
          assertEvents({ "enter", pair[1], pair[2] }, watcher)
          part(pair[side])
          assertEvents({ "exit", pair[1], pair[2] }, watcher)
          assertEvents({}, watcher)
        end)
      end
    end)
  end

  it("gives an exit and an enter for a shape removed and added again", function()
    local world, watcher, zone, player = scene(1)
    assertEvents({ "enter", player, zone }, watcher)
    world:remove(player)
    world:add(player)
    assertEvents({ "exit", player, zone, "enter", player, zone }, watcher)
  end)

  it("hands back a removed shape with its data, though the game has let go of it", function()
    local world, watcher = scene(0)
    world:add(carom.newCircle(50, 50, 5), "player", "gone")
    for _, player in watcher:poll() do world:remove(player) end
    collectgarbage()
    world:add(carom.newCircle(500, 50, 5), "player", "new")
    local seen = {}
    for event, player in watcher:poll() do seen[#seen + 1] = event .. " " .. player.data end
    assert.same({ "exit gone" }, seen)
  end)

  it("says nothing of a touch, or of an overlap that came and went between polls", function()
    local _, watcher, _, player = scene(1)
    player.x = -5
    assertEvents({}, watcher)
    player.x = 50
    player.x = 500
    assertEvents({}, watcher)
  end)

  it("gives exits first, and each kind in the order of adding", function()
    local _, watcher, zone, first, second, third = scene(3)
    first.y = -50
    assertEvents({ "enter", second, zone, "enter", third, zone }, watcher)
    third.y, second.y, first.y = -50, -50, 50
    assertEvents({ "exit", second, zone, "exit", third, zone, "enter", first, zone }, watcher)
  end)

  it("watches the pairs within one layer, once each", function()
    local world, _, _, first, second = scene(2)
    local watchers = { world:newWatcher("player"), world:newWatcher("player", "player") }
    second.x = first.x + 1
    for _, watcher in ipairs(watchers) do assertEvents({ "enter", first, second }, watcher) end
  end)

  it("watches layers that do not exist yet, and sees a tile change", function()
    local world = carom.newWorld()
    local watcher = world:newWatcher("player", "lava")
    assertEvents({}, watcher)
    local map = world:add(tiles.map(10, { "##" }), "lava")
    local player = world:add(carom.newCircle(10, 5, 2), "player")
    assertEvents({ "enter", player, map }, watcher)
    map:setTile(1, 1, 0)
    assertEvents({}, watcher)
    map:setTile(2, 1, 0)
    assertEvents({ "exit", player, map }, watcher)
  end)

  it("keeps for the next poll the events that a break leaves unread", function()
    local _, watcher, zone, first, second, third = scene(3)
    for _, player in watcher:poll() do
      if player == first then break end
    end
    assertEvents({ "enter", second, zone, "enter", third, zone }, watcher)
    zone.x = 1000
    for _, player in watcher:poll() do
      if player == second then break end
    end
    assertEvents({ "exit", third, zone }, watcher)
  end)
end)

describe("a watcher of a world that changes at random", function()
  local function change(random, world, shapes)
    local shape, action = random:pick(shapes), random:integer(1, 8)
    if action == 1 then
      world:remove(shape)
    elseif action <= 3 then
      world:add(shape, random:pick { "a", "a", "b", "b", "c" })
    else
      shape:setPosition(random:integer(0, 12), random:integer(0, 12))
    end
  end

  it("pairs every enter with one exit, and after a quiet poll knows what overlaps", function()
    local events = 0
    rounds(30, function(random)
      local world, shapes, inside = carom.newWorld(), {}, {}
      for i = 1, 16 do
        shapes[i] = random:pick(kinds.makers)()
        shapes[i].data = i
      end
      local layerB = random:pick { "a", "b" }
      local watcher = world:newWatcher("a", layerB)
      local function poll(isDisturbed)
        for event, a, b in watcher:poll() do
          local key = a.data * 100 + b.data
          assert((event == "exit") == (inside[key] ~= nil), "an event without its partner")
          inside[key], events = event == "enter" or nil, events + 1
          if isDisturbed and random:chance(0.3) then change(random, world, shapes) end
          if isDisturbed and random:chance(0.15) then break end
        end
      end
      for _ = 1, 40 do
        for _ = 1, 6 do change(random, world, shapes) end
        poll(true)
        if random:chance(0.5) then
          poll(false)
          local overlapping = {}
          for a, b in world:collisions("a", layerB) do overlapping[a.data * 100 + b.data] = true end
          for key in pairs(inside) do assert(overlapping[key], "an exit is missing") end
          for key in pairs(overlapping) do assert(inside[key], "an enter is missing") end
        end
      end
      world:clear()
      poll(false)
      assert(next(inside) == nil, "an exit is missing at the end")
    end)
    assert.is_true(events > 1000)
  end)
end)
