-- A platform that goes anywhere at any speed, and may be one-way or tilt. The game moves it before
-- the character on some frames and after it on others.
local carom = require "carom"
local heroes = require "support.hero"
local near = require "support.near"

-- No frame ends just at the top of such a jump, where rounding would say whether it still rises.
local JUMP, GRAVITY, HALF_LENGTH, MOST_TILT = 301, 900, 400, 0.6

local lift = {}

function lift.plan(random)
  local isOneWay, tilts = random:chance(0.5), random:chance(0.4)
  local name = ("a%s%s lift"):format(isOneWay and " one-way" or "", tilts and " tilting" or "")
  return { isOneWay = isOneWay, tilts = tilts, name = name }
end

function lift.choose(random, input)
  if not input.liftVx or random:chance(0.05) then
    local speed = random:pick { 0, 50, 500 }
    input.liftVx, input.liftVy = random:between(-speed, speed), random:between(-speed, speed)
    input.spin = random:between(-2, 2)
  end
  input.liftGoesFirst = random:chance(0.5)
end

local Play = {}
Play.__index = Play

function lift.begin(plan, f, kind)
  local world = carom.newWorld()
  local beam = carom.newRectangle(0, 0, 2 * HALF_LENGTH, 8, HALF_LENGTH, 0)
  if plan.isOneWay then beam:setOneWay(0, -1) end
  local x, y = f:point(0, 0)
  world:add(f:placed(x, y, beam), "solid")
  local hero = heroes.new(f, world, kind, 0, -1)
  hero:land()
  local options = { movers = "hero", upX = hero.options.upX, upY = hero.options.upY }
  return setmetatable({
    hero = hero, plan = plan, beam = beam, options = options, level = beam.angle,
    x = 0, y = 0, tilt = 0,
  }, Play)
end

-- The middle of the foot, along the platform and below its top.
function Play:footOnBeam()
  local x, y = self.hero:at()
  local cos, sin = math.cos(self.tilt), math.sin(self.tilt)
  x, y = x - self.x, y - self.y
  return x * cos + y * sin, y * cos - x * sin
end

function Play:moveBeam(input)
  local hero, f, dt = self.hero, self.hero.f, input.dt
  local stood, along = hero.ground, self:footOnBeam()
  local tilt = self.tilt
  if self.plan.tilts then
    self.tilt = math.max(-MOST_TILT, math.min(tilt + input.spin * dt, MOST_TILT))
  end
  -- It follows a character that would otherwise fall off its end.
  local vx = stood and input.liftVx or along * 2
  self.x, self.y = self.x + vx * dt, self.y + input.liftVy * dt
  local x, y = f:point(self.x, self.y)
  local angle = self.level + (f.mirrored and -self.tilt or self.tilt)
  local _, crushed = hero.world:moveSolid(self.beam, x, y, angle, self.options)
  assert(crushed == 0, "it was crushed in the open")
  if not stood then return end
  assert(hero.world:walk(hero.shape, 0, hero.options), "the rider lost its ground")
  -- The character does not turn, so the middle of its foot swings about the point that it rests on.
  local swing = 12 * math.abs(self.tilt - tilt)
  near(along, (self:footOnBeam()), hero:tolerance() + swing, "the rider's place")
end

function Play:update(input)
  local hero, dt = self.hero, input.dt
  if input.liftGoesFirst then self:moveBeam(input) end
  local along, stood = self:footOnBeam(), hero.ground ~= nil
  local _, fromY = hero:at()
  -- On a slope that rises faster than its jump, it has ground and yet still rises.
  local jumps, rose = stood and input.jumps, select(2, hero:velocity()) < -hero:tolerance()
  local vx = math.abs(along) > 50 and along * input.vx > 0 and 0 or input.vx
  hero:walk(vx, jumps and -JUMP or select(2, hero:velocity()) + GRAVITY * dt, dt)
  assert(not jumps or select(2, hero:at()) <= fromY - JUMP * dt + hero:tolerance(), "no jump")
  assert(jumps or rose or not stood or hero.ground, "the ground flickered")
  if not input.liftGoesFirst then self:moveBeam(input) end
  assert(select(2, self:footOnBeam()) <= hero:tolerance(), "it sank")
  assert(self.plan.isOneWay or not hero.shape:overlaps(self.beam), "it is in the platform")
end

return lift
