-- A world with rules, in a frame, for cases about bodies on bodies. All numbers are those of the
-- case, and a shape is known by how far it has moved.
local carom = require "carom"
local context = require "support.context"
local frames = require "support.frames"
local heroes = require "support.hero"
local near = require "support.near"

local Yard = {}
Yard.__index = Yard

local yards = {}

yards.RULES = {
  player = { solid = "slide", crate = "push", coin = "cross" },
  crate = { solid = "slide", crate = "push" },
}

-- No layer pushes, and crates do not know of the player.
yards.SLIDING = {
  player = { solid = "slide", crate = "slide", coin = "cross" },
  crate = { solid = "slide", crate = "slide" },
}

function yards.new(f, rules)
  local upX, upY = f:direction(0, -1)
  return setmetatable({
    f = f, world = carom.newWorld(rules), starts = {}, upX = upX, upY = upY,
  }, Yard)
end

-- Calls case(yard) in every frame, or in those of a list.
function yards.each(rules, case, list)
  local function inFrame(f) case(yards.new(f, rules)) end
  if list then frames.each(inFrame, list) else frames.eachAndTurned(inFrame) end
end

-- Calls case(yard, kind) for each kind of hero too.
function yards.eachKind(rules, case, list)
  for _, kind in ipairs(heroes.ALL) do
    context(function() return "with a " .. kind end, function()
      yards.each(rules, function(yard) case(yard, kind) end, list)
    end)
  end
end

function Yard:add(shape, layer)
  self.starts[shape] = { shape:getPosition() }
  return self.world:add(shape, layer)
end

function Yard:box(layer, x, y, width, height)
  return self:add(self.f:box(x, y, width, height), layer)
end

function Yard:crate(x, y) return self:box("crate", x, y, 16, 16) end

-- Its top is at y 0.
function Yard:floor() return self:box("solid", -500, 0, 1000, 20) end

-- It is 12 wide, and x, y is the middle of its foot.
function Yard:player(x, y, kind)
  return self:add(heroes.kinds[kind or "box"](self.f, x, y), "player")
end

function Yard:shiftOf(shape)
  local start, scale = self.starts[shape], self.f.scale
  return self.f:caseDirection((shape.x - start[1]) / scale, (shape.y - start[2]) / scale)
end

function Yard:tolerance() return 1000 * self.f.tolerance / self.f.scale end

function Yard:assertShift(dx, dy, ...)
  for nth, shape in ipairs { ... } do
    near({ dx, dy }, { self:shiftOf(shape) }, self:tolerance(), "the shift of shape " .. nth)
  end
end

function Yard:velocityOf(shape)
  return self.f:caseDirection(shape.vx / self.f.scale, shape.vy / self.f.scale)
end

function Yard:move(shape, dx, dy, responses)
  dx, dy = self.f:vector(dx, dy)
  return select(3, self.world:move(shape, shape.x + dx, shape.y + dy, responses))
end

-- One frame under gravity, or with `vy` if that is given.
function Yard:walk(shape, vx, vy, options)
  shape:setVelocity(self.f:vector(vx or 0, vy or select(2, self:velocityOf(shape)) + 15))
  options = options or {}
  options.upX, options.upY = self.upX, self.upY
  return self.world:walk(shape, 1 / 60, options)
end

-- Returns the crushed.
function Yard:drive(solid, dx, dy, options)
  local all = { upX = self.upX, upY = self.upY }
  for name, value in pairs(options or {}) do all[name] = value end
  all.corner = all.corner and self.f:length(all.corner)
  dx, dy = self.f:vector(dx, dy)
  return (self.world:moveSolid(solid, solid.x + dx, solid.y + dy, nil, all))
end

return yards
