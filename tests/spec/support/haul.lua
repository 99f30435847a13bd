-- Random games of bodies on bodies. Each returns how many calls it made, and raises an error at the
-- first that breaks a rule.
local context = require "support.context"
local frames = require "support.frames"
local heroes = require "support.hero"
local near = require "support.near"
local tiles = require "support.tiles"
local yards = require "support.yard"

local VISIBLE = 0.01
-- The most that a slope or a wedge in these rooms lengthens a step.
local LEVERAGE = 12

local function shuffled(random, list)
  local copy = {}
  for i, item in ipairs(list) do
    local place = random:integer(1, i)
    copy[i] = copy[place]
    copy[place] = item
  end
  return copy
end

local function anyFrame(random)
  return random:pick(random:pick { { frames.sizes[1] }, frames.exact, frames.turned })
end

local function length(x, y) return math.sqrt(x * x + y * y) end

-- Columns of boxes side by side from x 0, some flush, and a plank on the highest.
local function planStacks(random)
  local plans, x, tops = {}, 0, {}
  local function size() return random:chance(0.5) and 16 or random:between(8, 20) end
  for column = 1, random:integer(1, 4) do
    local width, y = size(), 0
    for _ = 1, random:integer(1, 4) do
      local height = size()
      y = y - height
      plans[#plans + 1] = { x, y, width, height }
    end
    tops[column] = plans[#plans]
    x = x + width + random:pick { 0, 0, 3.3 }
  end
  local top = tops[1]
  for _, other in ipairs(tops) do top = other[2] < top[2] and other or top end
  plans[#plans + 1] = { 0, top[2] - 4, x, 4 }
  return plans, x / 2, top[2] - 4
end

-- Stacks on a lift in the open go just where it goes, in whatever order all are added and walk.
local function stacks(random, frameCount)
  local yard = yards.new(anyFrame(random), random:pick { yards.RULES, yards.SLIDING })
  local plans, topX, topY = planStacks(random)
  local kind, lift, all = random:pick(heroes.ALL), nil, {}
  plans[#plans + 1], plans[#plans + 2] = "lift", "player"
  for i, plan in ipairs(shuffled(random, plans)) do
    all[i] = plan == "lift" and yard:box("solid", -20, 0, 140, 8)
      or plan == "player" and yard:player(topX, topY, kind)
      or yard:box("crate", plan[1], plan[2], plan[3], plan[4])
    lift = plan == "lift" and all[i] or lift
  end
  if random:chance(0.5) then
    if yard.f.angle then lift:setOneWay(0, -1) else lift:setOneWay(yard.upX, yard.upY) end
  end
  for frame = 1, frameCount do
    context(function() return ("on frame %d in %s"):format(frame, yard.f.name) end, function()
      local speed = random:pick { 1, 1, 8, 100 }
      for _, shape in ipairs(shuffled(random, all)) do
        if shape ~= lift then
          assert(yard:walk(shape), "a rider has no ground")
        else
          local dx, dy = random:between(-speed, speed), random:between(-speed, speed)
          assert(#yard:drive(lift, dx * random:integer(0, 1), dy * random:integer(0, 1)) == 0,
            "something was crushed in the open")
        end
      end
      for _, shape in ipairs(all) do
        near({ yard:shiftOf(lift) }, { yard:shiftOf(shape) }, VISIBLE, "a rider's shift")
      end
    end)
  end
  return frameCount * #all
end

-- The room spans x from 0 to 192, and y from -128 to 0.
local function buildRoom(yard, random)
  if yard.f == frames.sizes[1] and random:chance(0.7) then
    local rows = { ("#"):rep(14) }
    for row = 2, 9 do rows[row] = row == 6 and "####.........#" or "#............#" end
    rows[10] = rows[1]
    local map = tiles.map(16, rows)
    map:setPosition(-16, -144)
    yard:add(map, "solid")
    return
  end
  yard:box("solid", -16, 0, 224, 16)
  yard:box("solid", -16, -144, 224, 16)
  yard:box("solid", -16, -128, 16, 128)
  yard:box("solid", 192, -128, 16, 128)
  yard:box("solid", 0, random:between(-70, -30), 40, 6)
  if random:chance(0.5) then
    yard:add(yard.f:polygon(192, 0, { 0, 0, -40, 0, 0, -random:between(10, 38) }), "solid")
  end
end

local Room = {}
Room.__index = Room

function Room:addIfClear(shape, layer)
  if #self.yard.world:queryShape(shape) > 0 then return nil end
  self.movers[#self.movers + 1] = self.yard:add(shape, layer)
  return shape
end

-- Makes a call in which nothing should go farther than a few times `step`, or into anything.
function Room:check(step, call)
  local yard, before = self.yard, {}
  for i, mover in ipairs(self.movers) do before[i] = { yard:shiftOf(mover) } end
  call()
  self.calls = self.calls + 1
  for i, mover in ipairs(self.movers) do
    local x, y = yard:shiftOf(mover)
    local gone = length(x - before[i][1], y - before[i][2])
    assert(gone <= LEVERAGE * step + VISIBLE, ("mover %d has jumped by %g"):format(i, gone))
    assert(gone == 0 or yard.world:fits(mover, mover:getPosition()),
      ("mover %d does not fit where it is"):format(i))
    for _, other in ipairs(gone > 0 and yard.world:queryShape(mover) or {}) do
      local depth = select(3, mover:contact(other)) / yard.f.scale
      assert(depth <= VISIBLE, ("mover %d is %g deep in a %s"):format(i, depth, other.layer))
    end
  end
end

function Room:walk(shape, vx, jumps)
  local yard = self.yard
  local vy = jumps and self.stands and -300 or math.min(select(2, yard:velocityOf(shape)) + 15, 400)
  -- A character may start by stepping down to the ground, by an eighth of its size.
  self:check(length(vx, vy) / 60 + 0.25, function()
    local from = yard:shiftOf(shape)
    local ground, wall, ceiling = yard:walk(shape, vx, vy)
    if shape == self.player then self.stands = ground end
    if wall or ceiling then return end
    near(vx, (yard:velocityOf(shape)), VISIBLE, "the speed of one that nothing has stopped")
    near(from + vx / 60, (yard:shiftOf(shape)), VISIBLE, "the way of one that nothing has stopped")
  end)
end

function Room:drive(dx, dy, corner)
  local yard, ram = self.yard, self.ram
  self:check(length(dx, dy) + corner, function()
    local x, y = yard:shiftOf(ram)
    local crushed = yard:drive(ram, dx, dy, { corner = corner })
    if #crushed == 0 then yard:assertShift(x + dx, y + dy, ram) end
    for _, mover in ipairs(yard.world:queryShape(ram, { "crate", "player" })) do
      assert(select(3, mover:contact(ram)) <= VISIBLE * yard.f.scale, "the ram is in a mover")
    end
    local nearest = math.huge
    for _, mover in ipairs(crushed) do nearest = math.min(nearest, (mover:distance(ram))) end
    assert(#crushed == 0 or nearest <= 0.1 * yard.f.scale, "the ram has stopped short")
    if #crushed == 0 then return end
    -- A real crush holds against a slow push too.
    local share = 0.1 / length(dx, dy)
    for _ = 1, 5 do crushed = yard:drive(ram, dx * share, dy * share) end
    assert(#crushed > 0, "the crush was not real")
  end)
end

-- In both, crates are blocked by the player, so that no two shapes may overlap.
local PLAYER = { solid = "slide", crate = "push" }
local MUTUAL = {
  { player = PLAYER, crate = { solid = "slide", crate = "push", player = "slide" } },
  { player = PLAYER, crate = "slide" },
}

-- A player shoves crates about a closed room, through which a ram wanders.
local function room(random, frameCount)
  local yard = yards.new(anyFrame(random), random:pick(MUTUAL))
  local f, game = yard.f, setmetatable({ yard = yard, movers = {}, calls = 0 }, Room)
  buildRoom(yard, random)
  game.ram = yard:box("solid", 70, -100, 48, random:pick { 8, 30 })
  game.player = game:addIfClear(heroes.kinds[random:pick(heroes.ALL)](f, 60, -100), "player")
  local hasBalls = random:chance(0.3)
  for _ = 1, random:integer(4, 24) do
    local x, y, size = random:between(1, 170), random:between(-127, -20), random:between(8, 20)
    game:addIfClear(hasBalls and random:chance(0.5) and f:circle(x + 10, y + 10, size / 2)
      or f:box(x, y, random:pick { size, 16 }, 16), "crate")
  end
  local vx, goalX, goalY, speed, corner = 0, 0, 0, 1, random:pick { 0, 0, 3 }
  for frame = 1, frameCount do
    context(function() return ("on frame %d in %s"):format(frame, f.name) end, function()
      if random:chance(0.05) then vx = random:between(-300, 300) end
      if frame % 30 == 1 then
        goalX, goalY = random:between(-90, 90), random:between(-20, 110)
        speed = random:pick { 1, 3, 12 }
      end
      local x, y = yard:shiftOf(game.ram)
      local share = math.min(1, speed / length(goalX - x, goalY - y))
      game:drive((goalX - x) * share, (goalY - y) * share, corner)
      for _, mover in ipairs(shuffled(random, game.movers)) do
        local isPlayer = mover == game.player
        game:walk(mover, isPlayer and vx or 0, isPlayer and random:chance(0.1))
      end
    end)
  end
  return game.calls
end

return { stacks = stacks, room = room }
