-- What an error says. That every argument of every call is checked is the safety specs' concern.
local carom = require "carom"
local kinds = require "support.kinds"

local NAN, INFINITY = 0 / 0, math.huge

describe("an error", function()
  local world, circle, box, polygon

  before_each(function()
    world = carom.newWorld()
    circle = world:add(carom.newCircle(1, 2, 3), "ball", "data")
    box = world:add(carom.newRectangle(4, 5, 6, 7), "ball")
    polygon = world:add(carom.newPolygon(0, 0, kinds.L_SHAPE), "wall")
    circle.vx, box.vx = 1, 1e15
  end)

  local function state()
    local shapes = {}
    for i, s in ipairs((world:getShapes())) do
      shapes[i] = {
        s, s.x, s.y, s.angle, s.scale, s.vx, s.vy, s.layer, s:getWorldVertices(), { s:getBounds() },
        (world:queryShape(s)), data = s.data,
      }
    end
    return shapes
  end

  -- The call must fail on its own line, with the words in its message, and change nothing.
  local function assertFails(call, ...)
    local before = state()
    local ok, message = pcall(call)
    assert.is_false(ok)
    assert.matches("error_spec%.lua:" .. debug.getinfo(call, "S").linedefined .. ": ", message)
    for _, word in ipairs { ... } do assert.matches(word, message, 1, true) end
    assert.same(before, state())
  end

  it("names a wrong type", function()
    assertFails(function() circle:setPosition(9) end, "'setPosition'", "#2 'y'", "number", "nil")
    assertFails(function() carom.newCircle("ten", 0, 1) end, "'newCircle'", "#1 'x'", "string")
    assertFails(function() circle:overlaps(world) end, "'overlaps'", "#1", "shape")
    assertFails(function() carom.contact(circle, {}) end, "'contact'", "#2", "shape", "table")
    assertFails(function() world:add(circle, {}, "new") end, "'add'", "#2 'layer'", "table")
    assertFails(function() world:queryPoint(0, 0, nil, 7) end, "'queryPoint'", "#4 'out'")
    assertFails(function() circle.x = true end, "'x'", "number", "boolean")
    assertFails(function() circle.layer = 7 end, "'layer'", "string")
  end)

  it("names NaN and infinity", function()
    assertFails(function() circle:translate(1, NAN) end, "'translate'", "#2 'dy'", "finite", "nan")
    assertFails(function() circle:setVelocity(5, -INFINITY) end, "'setVelocity'", "#2", "inf")
    assertFails(function() world:raycast(0, 0, INFINITY, 0) end, "'raycast'", "#3 'x2'", "finite")
    assertFails(function() world:advance(NAN) end, "'advance'", "#1 'dt'", "finite")
    assertFails(function() box.angle = NAN end, "'angle'", "finite")
  end)

  it("names a magnitude above 1e15, given or reached", function()
    assertFails(function() circle:setPosition(0, -1e15 - 1) end, "'setPosition'", "#2", "1e15")
    assertFails(function() circle.vy = 2e15 end, "'vy'", "1e15")
    assertFails(function() circle:translate(5, 1e15) end, "'translate'", "1e15")
    assertFails(function() world:advance(2) end, "'advance'", "1e15")
  end)

  it("names a negative size", function()
    assertFails(function() carom.newCircle(0, 0, -1) end, "#3 'radius'", "negative", "-1")
    assertFails(function() carom.newRectangle(0, 0, 1, -1) end, "#4 'height'", "negative")
    assertFails(function() carom.newCapsule(0, 0, 1, 1, -1) end, "#5 'radius'", "negative")
    assertFails(function() carom.circlesOverlap(0, 0, 1, 0, 0, -1) end, "#6", "negative")
    assertFails(function() circle:fitSprite(9, 9, -1, 1) end, "#3 'width'", "negative")
    assertFails(function() world:queryCircle(0, 0, -1) end, "#3 'radius'", "negative")
    assertFails(function() world:nearest(0, 0, nil, -1) end, "#4 'maxDistance'", "negative")
    assertFails(function() circle.radius = -1 end, "'radius'", "negative")
    assertFails(function() box.width = -1 end, "'width'", "negative")
    assertFails(function() box.scale = -1 end, "'scale'")
  end)

  it("says to use a colon", function()
    assertFails(function() circle.setPosition(1, 2) end, "'setPosition'", "use ':'")
    assertFails(function() circle.overlaps(box) end, "'overlaps'", "use ':'")
    assertFails(function() world.add(circle) end, "'add'", "use ':'")
    assertFails(function() world.collisions() end, "'collisions'", "use ':'")
  end)

  it("points to data for an unknown field, and guards those that are read only", function()
    assertFails(function() circle.hp = 3 end, "hp", "data")
    assertFails(function() circle[1] = 3 end, "data")
    assertFails(function() circle.kind = "polygon" end, "kind", "read")
    assertFails(function() circle.world = nil end, "world", "read")
  end)

  it("names the kind that a call or field does not suit", function()
    assertFails(function() circle:centerDistance(box) end, "'centerDistance'", "circle")
    assertFails(function() box:centerDistance(circle) end, "'centerDistance'", "circle")
    assertFails(function() box:fitSprite(0, 0, 1, 1) end, "'fitSprite'", "circle")
    assertFails(function() circle:getVertices() end, "'getVertices'", "polygon")
    assertFails(function() box:setVertices(kinds.L_SHAPE) end, "'setVertices'", "polygon")
    assertFails(function() polygon.radius = 1 end, "radius", "polygon")
    assertFails(function() circle.width = 1 end, "width", "circle")
  end)

  it("in positions moves no shape at all", function()
    assertFails(function() world:setPositions("ball", { 9, 9 }) end, "'setPositions'", "#2", "4")
    assertFails(function() world:setPositions("wall", { 9, 9, 9, 9 }) end, "'setPositions'", "#2")
    assertFails(function() world:setPositions("ball", { 9, 9, 9, NAN }) end, "finite", "4")
    assertFails(function() world:setPositions("ball", { 9, 9, {}, 9 }) end, "number", "3")
  end)

  it("in add leaves the shape in its old world", function()
    local full = carom.newWorld()
    for i = 1, 256 do full:add(carom.newCircle(0, 0, 1), "layer " .. i) end
    assertFails(function() full:add(circle, "one more", "new") end, "'add'", "256")
  end)
end)
