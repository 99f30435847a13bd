-- Rules, flags and attachments, in a world of their own, since the other operations hold theirs to
-- tests of one shape at a time.
local carom = require "carom"

local RULES =
  { "slide", "a", false, {}, { a = "bounce", b = "cross" }, { "b", "c" }, { c = "touch" } }

local function rootOf(shape) return shape.parent and rootOf(shape.parent) or shape end

local STEPS = {
  function(_, a, b) a:attach(b) end,
  function(_, a, b, input) a:attach(b, input:integer(-9, 9), input:integer(-9, 9), 1) end,
  function(_, a) a:detach() end,
  function(_, a, b) a.sensor, b.enabled = not a.sensor, not b.enabled end,
  function(_, a, b) a.angle, a.flipX, b.scale = b.angle + 1, not a.flipX, a.scale * 2 end,
  function(world, a) world:remove(a) end,
  function(world, a) world:add(a) end,
  function(_, a) carom.newWorld():add(a) end,
  function(world, a, b) world:move(a, b.x, b.y) end,
  function(world) world:advance(0.5) end,
  function(world, a, _, input) world:setRule(a.layer, input:pick(RULES)) end,
  function(world, a) world:getRule(a.layer) end,
}

return {
  function(run, input)
    local world, shapes = carom.newWorld { a = {}, b = {}, c = {} }, {}
    for i = 1, 5 do shapes[i] = world:add(run:shape():clone(), run:layer()) end
    local saved, hash = world:save(), world:hash()
    for _ = 1, input:integer(1, 16) do
      local step, first, second = input:pick(STEPS), input:pick(shapes), input:pick(shapes)
      local ok, message = pcall(step, world, first, second, input)
      assert(ok or message:find("^%S* ?bad "), message)
      if input:oneIn(4) then
        local later, laterHash = world:save(), world:hash()
        world:restore(saved)
        assert(world:hash() == hash, "a restore's hash")
        saved, hash = later, laterHash
      end
      for a, b in world:collisions() do
        assert(a.enabled and b.enabled and rootOf(a) ~= rootOf(b), "a pair that never meets")
      end
      for _, shape in ipairs(shapes) do
        assert(shape.world == rootOf(shape).world, "a family in two worlds")
      end
    end
  end,
}
