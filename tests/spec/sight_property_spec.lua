local carom = require "carom"
local clutter = require "support.clutter"
local lists = require "support.lists"
local near = require "support.near"
local rounds = require "support.rounds"
local sight = require "support.sight"

local SLACK = 1e-8

local function anyFilter(random, world)
  local shapes = world:getShapes()
  return random:pick { false, false, "a", { oneWay = false }, { except = random:pick(shapes) },
    { "b", "a", where = function(shape) return shape ~= shapes[1] end } } or nil
end

describe("queryNearest", function()
  it("lists what sorting by distance does", function()
    rounds(60, function(random, round)
      local onGrid, world = round % 2 == 0, carom.newWorld()
      local makers = round % 3 == 0 and { clutter.MOVABLE[1] } or clutter.MOVABLE
      for _ = 1, random:pick { 5, 40, 300 } do
        local shape = world:add(clutter.make(random, onGrid, makers), random:pick { "a", "b" })
        shape:setPosition(shape.x * 20, shape.y * random:integer(1, 20))
      end
      for _ = 1, 8 do
        random:pick((world:getShapes())):translate(random:integer(-9, 9), 0)
        local x, y =
          random:integer(-200, 200) * random:pick { 1, 1, 1, 30 }, random:integer(-99, 99)
        local count, filter = random:pick { 0, 1, 2, 7, 32, 33, 70, 1e9 }, anyFilter(random, world)
        local limit = random:chance(0.3) and random:between(0, 150) or nil
        sight.checkNearest(world:getShapes(filter), x, y, count, limit, SLACK,
          world:queryNearest(x, y, count, filter, limit))
      end
    end)
  end)
end)

describe("visibility", function()
  -- Where a curve meets another part of its shape, a ray from the very joint goes in unhindered.
  local function leadsInAtCurve(world, filter, x, y, dx, dy)
    return #lists.keep(world:queryPoint(x + dx * 1e-7, y + dy * 1e-7, filter), function(shape)
      return shape.data.isCurved and (shape.kind == "compound" or shape.kind == "tilemap")
    end) > 0
  end

  local function checkRay(world, filter, outline, x, y, radius, angle)
    local dx, dy = math.cos(angle), math.sin(angle)
    local other, t = world:raycast(x, y, x + dx * radius, y + dy * radius, filter)
    local distance, reach = (t or 1) * radius, sight.reach(outline, x, y, dx, dy)
    if reach == 0 and leadsInAtCurve(world, filter, x, y, dx, dy) then return end
    if other and not other.data.isCurved and t < 0.999 then
      return near(distance, reach, 1e-6, "the reach")
    end
    -- Along a ray that grazes it, a curve of radius 3 is this far from its chord.
    near(distance, reach, 2 * math.sqrt(2 * 3 * radius / 1000) + radius / 1000, "the reach")
    near(0, sight.outlineGap(outline, x + dx * distance, y + dy * distance), radius / 1000,
      "the gap")
  end

  -- The angles that the sides subtend add up to the view, and none runs backward.
  local function checkWinding(outline, x, y, width)
    local total = 0
    for i = 1, #outline, 2 do
      local k = (i + 1) % #outline + 1
      local ax, ay, bx, by = outline[i] - x, outline[i + 1] - y, outline[k] - x, outline[k + 1] - y
      if sight.segmentGap(0, 0, ax, ay, bx, by) > SLACK then
        local angle = carom.atan2(ax * by - ay * bx, ax * bx + ay * by)
        assert(angle > -1e-6, "the angle falls")
        total = total + angle
      end
    end
    assert(total <= width + 1e-6, "it winds too far")
  end

  it("ends where rays do, also from on a wall, at a corner or in line with an edge", function()
    rounds(400, function(random, round)
      local onGrid = round % 2 == 0
      local world = clutter.world(random, onGrid, random:pick { 1, 2, 4, 12 })
      for _ = 1, 4 do
        local x, y =
          clutter.number(random, onGrid, -10, 10), clutter.number(random, onGrid, -10, 10)
        if random:chance(0.25) then
          local other, _, hitX, hitY = world:raycast(x, y, 0.1, 0.2)
          if other then x, y = hitX, hitY end
        end
        local radius, filter = random:pick { 3, 10, 40 }, anyFilter(random, world)
        local from, width = random:pick { 0, -math.pi / 4, random:between(-9, 9) },
          random:pick { math.pi / 2, math.pi, 2 * math.pi, random:between(0.1, 6) }
        local isCone = random:chance(0.4)
        if not isCone then width = 2 * math.pi end
        local outline, n =
          world:visibility(x, y, radius, filter, isCone and from or nil,
            isCone and from + width or nil)
        assert(#outline == 2 * n and n > 0, "n does not count the points")
        if isCone then near({ x, y }, { outline[1], outline[2] }, 0, "the first point") end
        checkWinding(outline, x, y, width)
        for _ = 1, 24 do
          checkRay(world, filter, outline, x, y, radius, from + random:between(0, width))
        end
      end
    end)
  end)

  it("ends where rays do among thousands of edges", function()
    rounds(4, function(random)
      local tiles, world = {}, carom.newWorld()
      local density = random:pick { 0.02, 0.2 }
      for i = 1, 200 * 200 do tiles[i] = random:chance(density) and 1 or 0 end
      world:add(carom.newTileMap(-70, -70, 0.7, 0.7, 200, tiles), "a", {})
      local x, y = random:between(-9, 9), random:between(-9, 9)
      local outline = world:visibility(x, y, 1000)
      for _ = 1, 100 do checkRay(world, nil, outline, x, y, 1000, random:between(0, 7)) end
    end)
  end)
end)

describe("queryEdges", function()
  local function isSurface(shape, x, y, dx, dy)
    return shape:contains(x - dy * 1e-6, y + dx * 1e-6)
      and not shape:contains(x + dy * 1e-6, y - dx * 1e-6)
  end

  local function checkEdge(shape, area, x1, y1, x2, y2)
    assert(carom.newSegment(x1, y1, x2, y2):distance(area) <= SLACK, "an edge misses the area")
    if shape.kind == "segment" or shape.kind == "chain" then return end
    local length = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
    local dx, dy = (x2 - x1) / length, (y2 - y1) / length
    for _, share in ipairs { 0.113, 0.517, 0.891 } do
      assert(isSurface(shape, x1 + dx * length * share, y1 + dy * length * share, dx, dy),
        "an edge is no surface, or runs the wrong way")
    end
    if shape.data.isCurved or shape.kind == "polygon" then return end
    assert(not isSurface(shape, x1 - dx * 1e-4, y1 - dy * 1e-4, dx, dy)
      and not isSurface(shape, x2 + dx * 1e-4, y2 + dy * 1e-4, dx, dy), "a run is cut short")
  end

  it("gives each whole surface that rays find in the area, once", function()
    rounds(400, function(random, round)
      local onGrid, world = round % 2 == 0, carom.newWorld()
      local shape = clutter.make(random, onGrid, round % 4 < 2 and clutter.MAPS or clutter.MOVABLE)
      world:add(shape, "a", shape.data)
      local function number(low, high) return clutter.number(random, onGrid, low, high) end
      local x, y = shape.x + number(-4, 6), shape.y + number(-4, 6)
      local width, height = number(0, 8), number(0, 8)
      local edges, n = world:queryEdges(x, y, width, height)
      assert(#edges == 4 * n, "n does not count the edges")
      local area = carom.newRectangle(x, y, width, height)
      for i = 1, #edges, 4 do
        checkEdge(shape, area, edges[i], edges[i + 1], edges[i + 2], edges[i + 3])
      end
      for _ = 1, width * height > 0 and 30 or 0 do
        local t, hitX, hitY, nx, ny = shape:raycast(x + random:between(0, width),
          y + random:between(0, height), x + random:between(0, width),
            y + random:between(0, height))
        local count = 0
        for i = 1, t and #edges or 0, 4 do
          local x1, y1, x2, y2 = edges[i], edges[i + 1], edges[i + 2], edges[i + 3]
          local facesRay = nx * (y2 - y1) - ny * (x2 - x1) > 0
          if facesRay and sight.segmentGap(hitX, hitY, x1, y1, x2, y2) < SLACK then
            count = count + 1
          end
        end
        local mayBeCurve = shape.data.isCurved and (shape.kind ~= "tilemap" or nx ~= 0 and ny ~= 0)
        assert(count == 1 or count == 0 and (not t or mayBeCurve),
          "a surface is missed or repeated")
      end
    end)
  end)
end)

describe("queryPoint", function()
  it("lists the shapes at a point if they cover a ring round it, or else those round it", function()
    rounds(150, function(random)
      local world = clutter.world(random, true, 8)
      for _ = 1, 20 do
        local x, y, filter = random:integer(-8, 8), random:integer(-8, 8), anyFilter(random, world)
        if type(filter) == "table" and filter.oneWay == false then filter = nil end
        local point = carom.newCircle(x, y, 0)
        local expected = lists.keep(world:getShapes(filter), function(shape)
          return point:distance(shape) < 1e-12
        end)
        local isCovered = true
        for step = 0, 719 do
          -- Just either side of each degree, so as to find the gap between a curve and its tangent.
          local angle = math.rad(math.floor(step / 2)) + (step % 2 - 0.5) * 1e-4
          point:setPosition(x + 1e-3 * math.cos(angle), y + 1e-3 * math.sin(angle))
          isCovered = #lists.keep(expected, function(shape)
            return point:distance(shape) < 1e-12
          end) > 0
          if not isCovered then break end
        end
        if not isCovered then
          expected = lists.keep(expected, function(shape) return shape:contains(x, y) end)
        end
        lists.assertEqual(expected, world:queryPoint(x, y, filter))
      end
    end)
  end)
end)

describe("sweepAll", function()
  it("meets what small steps of the turn do, when they do", function()
    rounds(300, function(random, round)
      local onGrid = round % 3 == 0
      local world = clutter.world(random, onGrid, 5)
      local subject = clutter.make(random, onGrid, clutter.MOVABLE)
      local dx, dy = 0, 0
      if random:chance(0.6) then
        dx, dy = clutter.number(random, onGrid, -15, 15), clutter.number(random, onGrid, -15, 15)
      end
      local turn =
        random:pick { 0, math.pi / 2, -math.pi, random:between(-2, 2), random:between(-20, 20) }
      local filter = random:pick { false, false, "a" } or nil
      sight.checkSwing(world:getShapes(filter), subject, dx, dy, turn, 100, SLACK,
        (world:sweepAll(subject, dx, dy, turn, filter)))
    end)
  end)

  it("gives on the spot what it gives with a motion too small to matter", function()
    rounds(200, function(random)
      local world = carom.newWorld()
      for _ = 1, 30 do
        world:add(carom.newCircle(random:between(-9, 9), random:between(-9, 9),
          random:between(0, 1)))
      end
      local blade = clutter.make(random, false, { (table.unpack or unpack)(clutter.MOVABLE, 2, 6) })
      local turn = random:between(-8, 8)
      local still, moving = world:sweepAll(blade, 0, 0, turn), world:sweepAll(blade, 1e-20, 0, turn)
      assert(#still == #moving, "they list different shapes")
      for i, a in ipairs(still) do
        local b = moving[i]
        assert(a.other == b.other and a.inside == b.inside, "they list different shapes")
        near({ a.t, a.x, a.y, a.nx, a.ny }, { b.t, b.x, b.y, b.nx, b.ny }, 1e-6, "the hit")
      end
    end)
  end)
end)
