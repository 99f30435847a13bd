-- Operations that change shapes and the world. Each takes the run and keeps `run.members`, its own
-- record of what the world should hold, in step.
local carom = require "carom"
local shapes = require "fuzz.shapes"

local MAX_SHAPES = 150

local function forget(run, shape)
  for i, member in ipairs(run.members) do
    if member == shape then return table.remove(run.members, i) end
  end
end

local function add(run, shape, layer)
  if shape.world ~= run.world then run.members[#run.members + 1] = shape end
  run.world:add(shape, layer)
end

local function create(run, shape, layer)
  if #run.shapes >= MAX_SHAPES then return end
  run.shapes[#run.shapes + 1] = shape
  shape.data = #run.shapes
  add(run, shape, layer)
end

local function addNew(run, input) create(run, shapes.new(input), run:layer()) end

return {
  addNew, addNew, addNew, addNew,

  -- Many shapes for few bytes, so that layers grow large enough to be indexed.
  function(run, input)
    local model, layer, dx, dy = run:shape(), run:layer(), input:vector()
    for i = 1, model.kind == "tilemap" and 1 or input:integer(1, 48) do
      local copy = model:clone()
      run.oneWay[copy] = run.oneWay[model]
      copy:translate(i % 7 * dx, math.floor(i / 7) * dy)
      create(run, copy, layer)
    end
  end,

  function(run) add(run, run:shape(), run:layer()) end,
  function(run)
    local shape = run:shape()
    assert(run.world:remove(shape) == (forget(run, shape) ~= nil), "remove's answer is wrong")
  end,
  function(run, input)
    if input:oneIn(8) then
      run.world:clear()
      run.members = {}
    else
      forget(run, carom.newWorld():add(run:shape()))
    end
  end,

  function(run, input) run:shape():setPosition(input:point()) end,
  function(run, input) run:shape():translate(input:vector()) end,
  function(run, input) run:shape():setVelocity(input:vector()) end,
  function(run, input) run:shape()[input:pick { "x", "y" }] = input:point() end,
  function(run, input) run:shape()[input:pick { "vx", "vy" }] = input:offset() end,
  function(run, input) run:shape().angle = input:angle() end,
  function(run, input) run:shape().scale = input:size() / input.scale end,
  function(run, input) run:shape()[input:pick { "radius", "width", "height" }] = input:size() end,
  function(run, input) run:shape()[input:pick { "ox", "oy", "length" }] = input:size() end,
  function(run) run:shape().layer = run:layer() end,
  function(run, input) run:shape():setVertices(shapes.outline(input)) end,
  function(run, input)
    local shape = run:shape()
    shape:setOneWay(input:vector())
    run.oneWay[shape] = true
  end,
  function(run, input)
    for _, shape in ipairs(run.shapes) do
      if shape.kind == "tilemap" then
        shape:setTile(input:integer(1, 4), input:integer(1, 3), shapes.tile(input))
        local x, y, width, height = shape:getBounds()
        assert(x <= shape.x and y <= shape.y, "a map's bounds leave out its corner")
        local column, row = shape:toTile(shape.x, shape.y)
        width, height = math.min(width, shape.tileWidth), math.min(height, shape.tileHeight)
        -- A first tile that is smaller than the rounding of its place may hold no point at all.
        assert(column == 1 and row == 1 or math.min(width, height) <= run:rounding(),
          "a map's corner is not in its first tile")
      end
    end
  end,

  function(run, input) run.world:advance(input:integer(-2, 4) / 2, run:layerOrNil()) end,
  function(run, input)
    local layer, shift = run:layer(), input:offset()
    local positions = run.world:getPositions(layer)
    for i = 1, #positions do positions[i] = positions[i] + shift * (i % 3) end
    run.world:setPositions(layer, positions)
  end,
}
