-- Pushing and moving solids, in a world of their own that has rules.
local carom = require "carom"
local flatten = require "support.safety.flatten"
local same = require "support.safety.same"

local RESPONSES = { "push", "push", "push", "slide", "touch", "bounce", "cross" }

local function pushes() return "push" end

local STEPS = {
  function(world, shape, x, y, input)
    local responses, hash = input:pick { "push", pushes, false } or nil, world:hash()
    local foretold = flatten(world:check(shape, x, y, responses))
    assert(world:hash() == hash, "check has moved something")
    same(foretold, flatten(world:move(shape, x, y, responses)), "check against move")
  end,
  function(world, shape, x, y, input)
    shape:setVelocity(x - shape.x, y - shape.y)
    world:walk(shape, 1, { responses = input:pick { "push", pushes, false } or nil })
  end,
  function(world, shape, x, y, input)
    shape:setVelocity(x - shape.x, y - shape.y)
    world:advance(1, nil, input:pick { pushes, false } or nil, input:oneIn(2) and {} or nil)
  end,
  function(world, shape, x, y, input)
    local hits, force = {}, input:oneIn(3)
    local _, crushed = world:moveSolid(shape, x, y, input:pick { false, false, 0.5, -3 } or nil, {
      force = force, corner = math.abs(x - shape.x) * input:integer(0, 1), hits = hits,
      upY = input:pick { -1, -1, 0 }, movers = input:pick { pushes, false } or nil,
    })
    assert(crushed > 0 and not force or shape.parent or x == shape.x and y == shape.y,
      "the solid has stopped for nothing")
    for _, hit in ipairs(hits) do assert(hit.mover and hit.response == "cross", "a solid's hit") end
  end,
  function(world, shape, _, _, input) shape:attach(input:pick((world:getShapes()))) end,
}

return {
  function(run, input)
    local rules, shapes = {}, {}
    for _, layer in ipairs(run.LAYERS) do
      rules[layer] = {}
      for _, other in ipairs(run.LAYERS) do rules[layer][other] = input:pick(RESPONSES) end
    end
    local world = carom.newWorld(rules)
    for i = 1, 6 do
      shapes[i] = world:add(run:shape():clone(), run:layer())
      shapes[i]:setPosition(input:point())
    end
    for _ = 1, input:integer(1, 6) do
      local hash, x, y = world:hash(), input:point()
      local step, shape = input:pick(STEPS), input:pick(shapes)
      local vx, vy = shape:getVelocity()
      local ok, message = pcall(step, world, shape, x, y, input)
      if not ok then
        assert(message:find("^%S* ?bad "), message)
        shape:setVelocity(vx, vy)
        assert(world:hash() == hash, "an error has changed the world")
      end
    end
  end,
}
