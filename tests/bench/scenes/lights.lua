-- Lights among blocks of tiles, which are a map or rectangles. The level is one pattern, laid
-- `options.repeats` times each way.
local newProbes = require "bench.probes"
local newRandom = require "support.random"

local TILE, PLOT, PLOTS, RADIUS, LIGHTS = 16, 7, 10, 300, 100
local SIDE = PLOT * PLOTS * TILE

local scene = {}

function scene.new(options)
  local random, blocks = newRandom(5), {}
  for plot = 0, PLOTS * PLOTS - 1 do
    local width, height = random:integer(1, 4), random:integer(1, 4)
    local column = plot % PLOTS * PLOT + random:integer(1, PLOT - width)
    local row = math.floor(plot / PLOTS) * PLOT + random:integer(1, PLOT - height)
    for copy = 0, options.repeats ^ 2 - 1 do
      blocks[#blocks + 1] = {
        column + copy % options.repeats * PLOT * PLOTS,
        row + math.floor(copy / options.repeats) * PLOT * PLOTS, width, height,
      }
    end
  end
  -- The first row of each plot is open.
  local lights = newProbes(LIGHTS, function(source)
    return source:between(RADIUS, SIDE - RADIUS),
      (source:integer(3, 7) * PLOT + source:unit()) * TILE
  end)
  lights.blocks, lights.options = blocks, options
  return lights
end

local function worldOf(lights)
  local carom = require "carom"
  local world, map = carom.newWorld(), nil
  if lights.options.walls == "map" then
    local side = PLOT * PLOTS * lights.options.repeats
    local tiles = require("bench.common").filled(side * side, 0)
    map = world:add(carom.newTileMap(0, 0, TILE, TILE, side, tiles), "wall")
  end
  for _, block in ipairs(lights.blocks) do
    local column, row, width, height = block[1], block[2], block[3], block[4]
    if map then
      map:fillTiles(column + 1, row + 1, width, height, 1)
    else
      world:add(carom.newRectangle(column * TILE, row * TILE, width * TILE, height * TILE), "wall")
    end
  end
  return world
end

-- Both count the lights that reach anywhere, since their outlines have different points.
function scene.carom(lights)
  local world, outline = worldOf(lights), {}
  return {
    frame = function()
      local lit = 0
      for i = 1, lights.count do
        local _, n = world:visibility(lights.x[i], lights.y[i], RADIUS, "wall", nil, nil, outline)
        lit = lit + math.min(n, 1)
      end
      return lit
    end,
  }
end

-- A ray passes just either side of each corner in reach. This draws no rim, which flatters it.
function scene.rays(lights)
  local world, edges, angles, outline = worldOf(lights), {}, {}, {}
  local atan2, cos, sin = math.atan2 or math.atan, math.cos, math.sin
  local function light(x, y)
    local _, n = world:queryEdges(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS, "wall", edges)
    local count = 0
    for i = 1, 4 * n, 4 do
      local dx, dy = edges[i] - x, edges[i + 1] - y
      if dx * dx + dy * dy < RADIUS * RADIUS then
        count = count + 1
        angles[count] = atan2(dy, dx)
      end
    end
    for i = #angles, count + 1, -1 do angles[i] = nil end
    table.sort(angles)
    for ray = 1, 2 * count do
      local angle = angles[math.ceil(ray / 2)] + (ray % 2 == 1 and -1e-6 or 1e-6)
      local endX, endY = x + RADIUS * cos(angle), y + RADIUS * sin(angle)
      local _, _, hitX, hitY = world:raycast(x, y, endX, endY, "wall")
      outline[2 * ray - 1], outline[2 * ray] = hitX or endX, hitY or endY
    end
    return outline[1] and count or 0
  end
  return {
    frame = function()
      local lit = 0
      for i = 1, lights.count do lit = lit + math.min(light(lights.x[i], lights.y[i]), 1) end
      return lit
    end,
  }
end

return scene
