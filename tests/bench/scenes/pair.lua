-- a:overlaps(b) for each of one set of circles against each of another.
local newCrowd = require "bench.crowd"

local scene = {}

function scene.new(options) return newCrowd { count = 2 * options.count } end

local function twoSets(crowd, newCircle)
  local as, bs, half = {}, {}, crowd.count / 2
  for i = 1, crowd.count do
    table.insert(i <= half and as or bs, newCircle(crowd.x[i], crowd.y[i], crowd.radius[i]))
  end
  return as, bs
end

local function byMethod(as, bs)
  return {
    frame = function()
      local others, n = bs, 0
      for i = 1, #as do
        local a = as[i]
        for j = 1, #others do
          if a:overlaps(others[j]) then n = n + 1 end
        end
      end
      return n
    end,
  }
end

function scene.carom(crowd) return byMethod(twoSets(crowd, require("carom").newCircle)) end

function scene.caromLocal(crowd)
  local carom = require "carom"
  local as, bs = twoSets(crowd, carom.newCircle)
  return {
    frame = function()
      local overlaps, others, n = carom.Shape.overlaps, bs, 0
      for i = 1, #as do
        local a = as[i]
        for j = 1, #others do
          if overlaps(a, others[j]) then n = n + 1 end
        end
      end
      return n
    end,
  }
end

function scene.plain(crowd)
  local Circle = {}
  Circle.__index = Circle
  function Circle:overlaps(other)
    local dx, dy, reach = self.x - other.x, self.y - other.y, self.radius + other.radius
    return dx * dx + dy * dy < reach * reach
  end
  return byMethod(twoSets(crowd, function(x, y, radius)
    return setmetatable({ x = x, y = y, radius = radius }, Circle)
  end))
end

return scene
