-- The world against brute force, under random changes, in layouts that strain an index.
local carom = require "carom"
local context = require "support.context"
local core = require "carom.core"
local newModel = require "support.model"
local newRandom = require "support.random"
local rounds = require "support.rounds"

local LAYERS = { "a", "a", "a", "b", "b", "c" }
local DART = { -2, -1, 2, -1, 2, 3, 0, 1, -2, 3 }

local function scatter(random, side) return random:between(0, side), random:between(0, side) end

-- place and size draw a position and a size, `circles` is the share of circles, `stretch` the
-- length of other shapes in sizes, and `whole` keeps to whole numbers and quarter turns.
local LAYOUTS = {
  { name = "a swarm of circles", place = scatter, circles = 1 },
  { name = "every kind of shape", place = scatter },
  { name = "a grid where much touches", whole = true,
    place = function(random, side) return scatter(random, side / 2) end },
  { name = "sizes a millionfold apart", place = scatter,
    size = function(random) return 10 ^ random:between(-3, random:chance(0.03) and 3 or 0.8) end },
  { name = "long thin diagonals", place = scatter, stretch = 25 },
  { name = "far-apart clusters", place = function(random, side)
    local x, y = scatter(random, side / 2)
    return x + random:pick { 0, 1e9 }, y + random:pick { 0, 0, -3e6 }
  end },
  { name = "a swarm with strays", circles = 0.9, place = function(random, side)
    if random:chance(0.02) then return random:between(-1e11, 1e11), random:between(-1e11, 1e11) end
    return scatter(random, side)
  end },
  { name = "one line", circles = 0.9, place = function(random, side)
    local x = random:between(0, side * side / 16)
    return x, side % 2 < 1 and 0 or -x
  end },
}

local Scene = {}
Scene.__index = Scene

function Scene:scaled(value)
  return (self.layout.whole and math.floor(value) or value) * self.unit
end

function Scene:place()
  local x, y = self.layout.place(self.random, self.side)
  return self:scaled(x - self.side / 4), self:scaled(y - self.side / 4)
end

function Scene:size()
  local size = self.layout.size
  return self:scaled(size and size(self.random) or self.random:between(1, 6))
end

function Scene:step(reach)
  local dx, dy = scatter(self.random, 2 * reach)
  return self:scaled(dx - reach), self:scaled(dy - reach)
end

function Scene:angle()
  return self.layout.whole and self.random:integer(0, 3) * math.pi / 2 or self.random:between(0, 7)
end

function Scene:newShape()
  local random, size, x, y = self.random, self:size(), self:place()
  local kind = random:chance(self.layout.circles or 0.2) and 0 or random:integer(1, 5)
  local length = size * (self.layout.stretch or 2)
  local shape
  if kind == 0 then
    shape = carom.newCircle(x, y, random:chance(0.05) and 0 or size)
  elseif kind == 1 then
    shape = carom.newRectangle(x, y, length, self:size())
  elseif kind == 2 then
    shape = carom.newCapsule(x, y, x + length, y, size / 2)
  elseif kind == 3 then
    shape = carom.newSegment(x, y, x + length, y)
  else
    shape = (kind == 4 and carom.newPolygon or carom.newChain)(x, y, DART)
    shape.scale = size / 2
  end
  if self.layout.stretch or random:chance(0.5) then shape.angle = self:angle() end
  if random:chance(0.7) then shape:setVelocity(self:step(random:chance(0.05) and 60 or 3)) end
  return shape
end

-- Often the same shape as last time, which is the one that a stale index would miss.
function Scene:anyShape()
  if not (self.recent and self.recent.world and self.random:chance(0.3)) then
    self.recent = self.random:pick(self.model.shapes)
  end
  return self.recent
end

function Scene:addShape() self.model:add(self:newShape(), self.random:pick(LAYERS)) end

function Scene:removeShape()
  return self.model:removeAt(self.random:integer(1, #self.model.shapes))
end

-- Each changes one shape, and leaves at least one in the world.
local CHANGES = {
  Scene.addShape,
  function(s) if #s.model.shapes > 1 then s:removeShape() end end,
  function(s) s.model:add(s:removeShape()) end,
  function(s)
    s:removeShape()
    s:addShape()
  end,
  function(s) s:anyShape().layer = s.random:pick(LAYERS) end,
  function(s) s:anyShape():translate(s:step(0.3)) end,
  function(s) s:anyShape():translate(s:step(3)) end,
  function(s) s:anyShape():setPosition(s:place()) end,
  function(s) s:anyShape().x = s:place() end,
  function(s) s:anyShape().angle = s:angle() end,
  function(s) s:anyShape():setVelocity(s:step(20)) end,
  function(s)
    local shape = s:anyShape()
    shape[shape.radius and "radius" or shape.width and "width" or "scale"] = s:size()
  end,
}

local BULK_CHANGES = {
  function(s) s.model.world:advance(s.random:pick { 0.125, 1 }, s:layer()) end,
  function(s)
    for _, shape in ipairs(s.model.shapes) do shape:translate(s:step(1)) end
  end,
  function(s)
    local positions = s.model.world:getPositions("a")
    for i = 1, #positions, 2 do positions[i], positions[i + 1] = s:place() end
    s.model.world:setPositions("a", positions)
  end,
  function(s)
    local change = s.random:pick(CHANGES)
    for _ = 1, s.random:integer(1, #s.model.shapes) do change(s) end
  end,
}

function Scene:layer() return self.random:chance(0.5) and self.random:pick(LAYERS) or nil end

function Scene:filter()
  local order = self.model.order
  if self.random:chance(0.7) then return self:layer() end
  return self.random:pick { { "c", "a" }, function(shape) return order[shape] % 3 > 0 end }
end

-- Mostly near a shape, so that there is something to find.
function Scene:spot()
  if self.random:chance(0.2) then return self:place() end
  local dx, dy = self:step(4)
  local shape = self:anyShape()
  return shape.x + dx, shape.y + dy
end

function Scene:probe()
  if self.random:chance(0.6) then return self:anyShape() end
  local shape = self:newShape()
  shape:setPosition(self:spot())
  return shape
end

function Scene:reach() return self.random:pick { 4, 30, 30, self.side } end

local function layersOf(s)
  local layerA = s:layer()
  return layerA, layerA and s:layer()
end

local QUERIES = {
  function(s) s.model:checkShapes(s:filter()) end,
  function(s) s.model:checkShape(s:probe(), s:filter()) end,
  function(s, x, y) s.model:checkPoint(x, y, s:filter()) end,
  function(s, x, y) s.model:checkCircle(x, y, math.abs((s:step(s:reach()))), s:filter()) end,
  function(s, x, y) s.model:checkRectangle(x, y, s:scaled(s:reach()), s:size(), s:filter()) end,
  function(s, x, y)
    s.model:checkNearest(x, y, s:filter(), s.random:chance(0.3) and s:size() or nil)
  end,
  function(s, x, y)
    local toX, toY = s:spot()
    s.model:checkRay(x, y, s.random:chance(0.2) and x or toX, toY, s:filter())
  end,
  function(s, x, y)
    local dx, dy = s:step(s:reach())
    s.model:checkRay(x, y, x + dx, s.random:chance(0.2) and y or y + dy, s:filter())
  end,
  function(s)
    local dx, dy = s:step(s:reach())
    s.model:checkSweep(s:probe(), dx, dy, s:filter())
  end,
}

local LOOPS = {
  function(s) s.model:checkCollisions(layersOf(s)) end,
  function(s) s.model:checkCollisions(layersOf(s)) end,
  function(s) s.model:checkSweptCollisions(s.random:pick { 0.25, 1 }, layersOf(s)) end,
}

local function play(random, layout, count, steps)
  local scene = setmetatable({
    random = random, layout = layout, side = 12 * math.sqrt(count), model = newModel(),
    unit = random:pick(layout.whole and { 2 ^ -10, 1, 2 ^ 10 } or { 1e-4, 1, 1, 1e3 }),
  }, Scene)
  for _ = 1, count do scene:addShape() end
  for step = 1, steps do
    context(function() return ("at step %d of a world of %d"):format(step, count) end, function()
      for _ = 1, random:pick { 0, 1, 1, 5, 30 } do random:pick(CHANGES)(scene) end
      if random:chance(0.15) then random:pick(BULK_CHANGES)(scene) end
      if random:chance(0.2) then
        random:pick(LOOPS)(scene)
      else
        random:pick(QUERIES)(scene, scene:spot())
      end
    end)
  end
  scene.model:checkCollisions()
end

for kernelIndex, kernel in ipairs(core.kernels) do
  describe("with the " .. kernel .. " kernel, a world answers as brute force does", function()
    setup(function() core.useKernel(kernel) end)
    teardown(function() core.useKernel(core.kernels[1]) end)

    for layoutIndex, layout in ipairs(LAYOUTS) do
      it("for " .. layout.name, function()
        rounds(1, function(random, round)
          -- Give each kernel and layout numbers of its own.
          random = newRandom(random:integer(1, 1e6) * (kernelIndex * #LAYOUTS + layoutIndex))
          play(random, layout, random:integer(1, 24), 40)
          play(random, layout, random:integer(25, 250), 40)
          if (round + layoutIndex + kernelIndex) % 4 == 0 then
            play(random, layout, random:integer(1000, 3000), 15)
          end
        end)
      end)
    end
  end)
end
