-- A judge that passes everything shows nothing. So faults are planted in carom's results, and the
-- judges of moves and of characters must find them.
local newRandom = require "support.random"
local roam = require "support.roam"
local rounds = require "support.rounds"
local walk = require "support.walk"

-- A world whose `name` is `faulty(world, ...)`.
local function withFault(world, name, faulty)
  return setmetatable({ [name] = function(_, ...) return faulty(world, ...) end }, {
    __index = function(_, key) return function(_, ...) return world[key](world, ...) end end,
  })
end

local function blocks(hit) return hit.response ~= "cross" and not hit.inside end

local function lastBlocking(hits)
  for i = #hits, 1, -1 do
    if blocks(hits[i]) then return hits[i], i end
  end
end

local function isFar(x, y, otherX, otherY)
  return math.abs(x - otherX) + math.abs(y - otherY) > 0.5
end

-- Each makes a move, and spoils it if a player would see that. It then also returns true.
local MOVE_FAULTS = {
  ["freezes at a hit"] = function(world, mover, ...)
    local x, y, hits, n = world:move(mover, ...)
    local last = lastBlocking(hits)
    if not last or not isFar(x, y, last.touchX, last.touchY) then return x, y, hits, n end
    for i = n, 1, -1 do
      if hits[i].t > last.t then table.remove(hits, i) end
      if hits[i] and hits[i].t == last.t then hits[i].dirX, hits[i].dirY = 0, 0 end
    end
    return last.touchX, last.touchY, hits, #hits, true
  end,

  ["drops a hit"] = function(world, mover, goalX, goalY, ...)
    local x, y, hits, n = world:move(mover, goalX, goalY, ...)
    local last, nth = lastBlocking(hits)
    local before = last and hits[nth - 1]
    local isAlone = last and not (before and before.t == last.t)
    if not isAlone or (1 - last.t) < 0.05 or not isFar(x, y, goalX, goalY) then
      return x, y, hits, n
    end
    table.remove(hits, nth)
    return x, y, hits, n - 1, true
  end,

  ["passes a ledge"] = function(world, mover, goalX, goalY, responses, out)
    local rightX, rightY = world:check(mover, goalX, goalY, responses)
    local x, y, hits, n = world:move(mover, goalX, goalY, function(_, other)
      return not other:getOneWay() and responses[other.layer] or nil
    end, out)
    return x, y, hits, n, isFar(x, y, rightX, rightY)
  end,
}

-- Judges each move as it is, and again with the fault. Returns how often that was planted and
-- caught, by mode.
local function plant(fault)
  local planted, caught = { slide = 0, bounce = 0, mixed = 0 }, { slide = 0, bounce = 0, mixed = 0 }
  local tally, wasPlanted = walk.newTally(walk.promises), false
  local function move(...)
    local x, y, hits, n, isSpoilt = fault(...)
    wasPlanted = isSpoilt
    return x, y, hits, n
  end
  local function judge(trial)
    local stage, step, world = trial.stage, trial.step, trial.stage.world
    stage.world = withFault(world, "move", move)
    trial:run(step)
    stage.world = world
    if wasPlanted then
      planted[step.mode] = planted[step.mode] + 1
      if not tally:judge(trial, function() end) then caught[step.mode] = caught[step.mode] + 1 end
    end
    trial:run(step)
  end
  rounds(60, function(random, round)
    walk.run(random, {
      scene = round % 4 == 0 and "ledges" or "room", tileSize = 16, moves = 50,
      kind = random:pick(walk.MOVER_KINDS),
    }, judge)
  end)
  return planted, caught
end

describe("the judge of moves", function()
  for name, fault in pairs(MOVE_FAULTS) do
    it("catches a mover that " .. name .. ", under each mix of responses", function()
      local planted, caught = plant(fault)
      for mode, count in pairs(planted) do
        local message = ("%s: %d of %d"):format(mode, caught[mode], count)
        -- At its very end or at a seam, a ledge may let a mover pass.
        local share = name == "passes a ledge" and 0.85 or 0.98
        assert(count >= 10 and caught[mode] >= share * count, message)
      end
    end)
  end
end)

-- Each is a walk with a fault, and the complaint that it must draw.
local WALK_FAULTS = {
  ["hangs at a ceiling"] = { "no ceiling|no wall|hangs|is free", function(world, shape, ...)
    local x, y, vx, vy = shape.x, shape.y, shape:getVelocity()
    local ground, wall, ceiling, hits, n = world:walk(shape, ...)
    if not ceiling then return ground, wall, ceiling, hits, n end
    shape:setPosition(x, y)
    shape:setVelocity(vx, vy)
    return nil, nil, nil, {}, 0
  end },

  ["does not name its wall"] = { "to nothing", function(world, shape, ...)
    local ground, _, ceiling, hits, n = world:walk(shape, ...)
    return ground, nil, ceiling, hits, n
  end },

  ["stops short of a wall"] = { "is free", function(world, shape, ...)
    local x, y = shape:getPosition()
    local ground, wall, ceiling, hits, n = world:walk(shape, ...)
    if wall and ground and shape.y == y then shape:setPosition(x, y) end
    return ground, wall, ceiling, hits, n
  end },

  ["gains speed from a ceiling"] = { "level speed", function(world, shape, dt, options, out)
    local ground, wall, ceiling, hits, n = world:walk(shape, dt, options, out)
    local kick = ceiling and shape.scale or 0
    shape:setVelocity(shape.vx + kick * options.upY, shape.vy - kick * options.upX)
    return ground, wall, ceiling, hits, n
  end },

  ["passes a ledge"] = { "through a ledge", function(world, shape, dt, options, out, game)
    for _, solid in ipairs(game.solids) do world:add(solid, "without ledges") end
    options.responses = "without ledges"
    return world:walk(shape, dt, options, out)
  end },
}

describe("the judge of characters", function()
  for name, fault in pairs(WALK_FAULTS) do
    it("catches one that " .. name, function()
      local caught = 0
      for seed = 1, 20 do
        local held, message = pcall(roam, newRandom(seed * 7919), 200, function(game)
          game.world = withFault(game.world, "walk", function(world, shape, dt, options, out)
            return fault[2](world, shape, dt, options, out, game)
          end)
        end)
        for complaint in fault[1]:gmatch("[^|]+") do
          if not held and message:find(complaint, 1, true) then
            caught = caught + 1
            break
          end
        end
      end
      assert(caught >= 3, caught .. " games of 20")
    end)
  end
end)
