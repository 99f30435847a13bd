-- Yards side by side, each with ten crates: in a row that is pushed to and fro, or in a stack on a
-- lift. No speed is a whole number. A frame's result is how many crates have moved.
--   yards  how many there are
local CRATES, SIZE, SPEED, DT = 10, 16, 103, 1 / 60
local YARD_HEIGHT, FRAMES_EACH_WAY = 400, 60

local scene = {}

function scene.new(options) return { yards = options.yards } end

local function newWorld()
  return require("carom").newWorld {
    player = { solid = "slide", crate = "push" },
    crate = { solid = "slide", crate = "push" },
  }
end

local function addBox(world, layer, x, y, width, height)
  return world:add(require("carom").newRectangle(x, y, width, height), layer)
end

-- `play` is given the frame's number, and the way to go: 1 or -1.
local function contestant(crates, play)
  local frame, lastX = 0, {}
  for i, crate in ipairs(crates) do lastX[i] = crate.x end
  return {
    frame = function()
      frame = frame + 1
      play(frame, math.floor((frame - 1) / FRAMES_EACH_WAY) % 2 == 0 and 1 or -1)
    end,
    result = function()
      local moved = 0
      for i, crate in ipairs(crates) do
        moved, lastX[i] = moved + (crate.x ~= lastX[i] and 1 or 0), crate.x
      end
      return moved
    end,
  }
end

local function addRows(world, yards, gap)
  local crates = {}
  for yard = 1, yards do
    addBox(world, "solid", -100, yard * YARD_HEIGHT, 600, SIZE)
    for i = 0, CRATES - 1 do
      local x, y = i * (SIZE + gap), yard * YARD_HEIGHT - SIZE
      crates[#crates + 1] = addBox(world, "crate", x, y, SIZE, SIZE)
    end
  end
  return crates
end

-- Each crate walks by itself, clear of the others.
function scene.walks(level)
  local world, out = newWorld(), {}
  local crates = addRows(world, level.yards, SIZE / 2)
  return contestant(crates, function(_, way)
    for i = 1, #crates do
      crates[i]:setVelocity(way * SPEED, 15)
      world:walk(crates[i], DT, nil, out)
    end
  end)
end

-- The player changes ends when it is time to turn.
function scene.rows(level)
  local world, out, players = newWorld(), {}, {}
  local crates = addRows(world, level.yards, 0)
  for yard = 1, level.yards do
    players[yard] = addBox(world, "player", -12, yard * YARD_HEIGHT - 24, 12, 24)
  end
  return contestant(crates, function(frame, way)
    for yard = 1, #players do
      local player = players[yard]
      if frame % FRAMES_EACH_WAY == 1 then
        local first, last = crates[(yard - 1) * CRATES + 1], crates[yard * CRATES]
        player.x = way > 0 and first.x - 12 or last.x + SIZE
      end
      player:setVelocity(way * SPEED, 15)
      world:walk(player, DT, nil, out)
    end
  end)
end

function scene.stacks(level)
  local world, out, lifts, crates = newWorld(), {}, {}, {}
  for yard = 1, level.yards do
    lifts[yard] = addBox(world, "solid", 0, yard * YARD_HEIGHT, 3 * SIZE, SIZE / 2)
    for i = 1, CRATES do
      crates[#crates + 1] = addBox(world, "crate", SIZE, yard * YARD_HEIGHT - i * SIZE, SIZE, SIZE)
    end
  end
  return contestant(crates, function(_, way)
    local step = way * SPEED * DT
    for yard = 1, #lifts do
      local lift = lifts[yard]
      world:moveSolid(lift, lift.x + step, lift.y - step / 2, nil, nil, out)
    end
  end)
end

return scene
