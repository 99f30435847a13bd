-- Many circles are swept by kernels and index paths that a few never reach. `a:sweep` uses none of
-- them, so it tells what they must give.
local carom = require "carom"
local core = require "carom.core"
local newRandom = require "support.random"

local DT = 0.75

local function describeHit(a, b, t, x, y, nx, ny)
  return ("%d %d %.17g %.17g %.17g %.17g %.17g"):format(a.data, b.data, t, x, y, nx, ny)
end

local function byOneAndOne(shots, targets)
  local hits = {}
  for _, a in ipairs(shots) do
    local vx, vy = a:getVelocity()
    for _, b in ipairs(targets) do
      local bx, by = b:getVelocity()
      local t, x, y, nx, ny = a:sweep(b, vx * DT, vy * DT, bx * DT, by * DT)
      if t then hits[#hits + 1] = { t, #hits, describeHit(a, b, t, x, y, nx, ny) } end
    end
  end
  table.sort(hits, function(p, q) return p[1] < q[1] or p[1] == q[1] and p[2] < q[2] end)
  for i, hit in ipairs(hits) do hits[i] = hit[3] end
  return hits
end

local function byTheWorld(world)
  local hits = {}
  for a, b, t, x, y, nx, ny in world:sweptCollisions(DT, "shot", "target") do
    hits[#hits + 1] = describeHit(a, b, t, x, y, nx, ny)
  end
  return hits
end

-- Each gives a shape and its velocity.
local layouts = {}

function layouts.scattered(random, isShot)
  local x, y = random:between(-200, 200), random:between(-200, 200)
  local shape = carom.newCircle(x, y, isShot and 2 or 12)
  if isShot then return shape, random:between(-30, 30), random:between(-30, 30) end
  return shape, 0, 0
end

-- Whole numbers make circles touch, graze, share a centre and end flush.
function layouts.whole(random, isShot)
  local shape = carom.newCircle(random:integer(0, 40), random:integer(0, 40), random:integer(0, 3))
  return shape, random:integer(-2, 2) * 4, isShot and random:integer(-1, 1) * 4 or 0
end

function layouts.mixed(random, isShot)
  local x, y = 1e9 + random:between(0, 400), random:between(0, 400)
  if random:chance(0.02) then x = -1e14 end
  local size = random:chance(0.05) and 90 or random:between(1, 9)
  local shape = random:chance(0.2) and carom.newRectangle(x, y, size, 5)
    or carom.newCircle(x, y, size)
  local speed = isShot and random:pick { 0, 1e-200, 10, 10, 300 } or 3
  return shape, random:between(-speed, speed), random:between(-speed, speed)
end

for _, kernel in ipairs(core.kernels) do
  describe("sweptCollisions on the " .. kernel .. " kernel", function()
    setup(function() core.useKernel(kernel) end)
    teardown(function() core.useKernel(core.kernels[1]) end)

    for name, layout in pairs(layouts) do
      it("gives the bits of a:sweep, for many shots at few targets: " .. name, function()
        local world, random = carom.newWorld(), newRandom(27)
        local function addMany(count, layer)
          local shapes = {}
          for i = 1, count do
            local shape, vx, vy = layout(random, layer == "shot")
            shape:setVelocity(vx, vy)
            shapes[i] = world:add(shape, layer, i)
          end
          return shapes
        end
        local targets, shots = addMany(60, "target"), addMany(701, "shot")
        for _ = 1, 3 do
          local expected = byOneAndOne(shots, targets)
          assert.is_true(#expected > 200)
          assert.same(expected, byTheWorld(world))
          world:advance(DT, "shot")
          -- Small enough for the index to update them where they stand.
          for i = 1, 10 do targets[i]:translate(3, -3) end
        end
      end)
    end
  end)
end
