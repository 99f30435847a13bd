-- Lists all that the getters tell of a world, and what some calls answer there, as a flat array.
local carom = require "carom"
local core = require "carom.core"
local flatten = require "support.safety.flatten"

local MOST_TILES = 32 -- across and down

local function surveyShape(shape, places)
  local seen = { flatten(shape:getOneWay()), flatten(shape:getBounds()), shape:getWorldVertices() }
  for _, field in ipairs(core.fields) do
    seen[#seen + 1] = flatten(field == "parent" and places[shape.parent] or shape[field])
  end
  if shape.kind == "polygon" or shape.kind == "chain" then seen[#seen + 1] = shape:getVertices() end
  if shape.kind == "polygon" then seen[#seen + 1] = shape:getHoles() end
  for _, part in ipairs(shape.kind == "compound" and shape:getParts() or {}) do
    seen[#seen + 1] = surveyShape(part, places)
  end
  for row = 1, math.min(shape.rows or 0, MOST_TILES) do
    for column = 1, math.min(shape.columns, MOST_TILES) do
      seen[#seen + 1] = shape:getTile(column, row)
    end
  end
  return seen
end

local function surveyRule(world, layer)
  local lines = {}
  for other, response in pairs(world:getRule(layer) or { no = "rule" }) do
    lines[#lines + 1] = other .. " " .. response
  end
  table.sort(lines)
  return lines
end

local function answer(ok, ...) return ok and flatten(...) or "refused" end

return function(world)
  local shapes, places, seen = world:getShapes(), {}, { world:hash() }
  for place, shape in ipairs(shapes) do places[shape] = place end
  for _, shape in ipairs(shapes) do
    local x, y, width, height = shape:getBounds()
    seen[#seen + 1] = {
      surveyShape(shape, places), surveyRule(world, shape.layer), core.edges(shape),
      answer(pcall(world.raycastAll, world, x - 1, y, x + width, y + height)),
      answer(pcall(world.check, world, shape, shape.x + width / 2, shape.y + height)),
      answer(pcall(carom.contact, shape, shapes[1])),
    }
  end
  for a, b in world:collisions() do seen[#seen + 1] = { places[a], places[b] } end
  -- Like the hash, the bytes take -0 for 0.
  seen = flatten(seen)
  for i = 1, #seen do seen[i] = seen[i] == 0 and 0 or seen[i] end
  return seen
end
