-- Every call that takes a function as its filter, aimed so that it meets most of the scene.
-- Each returns the shapes that it reported.
local function others(hits)
  local shapes = {}
  for i, hit in ipairs(hits) do shapes[i] = hit.other end
  return shapes
end

local function moving(method)
  return function(scene, filter, out)
    local function respond(_, other) return filter(other) and "cross" or nil end
    return others((select(3, scene.world[method](scene.world, scene.loose, 45, 12, respond, out))))
  end
end

return {
  getShapes = function(s, filter, out) return (s.world:getShapes(filter, out)) end,
  queryPoint = function(s, filter, out) return (s.world:queryPoint(13, 10, filter, out)) end,
  queryCircle = function(s, filter, out) return (s.world:queryCircle(20, 15, 25, filter, out)) end,
  queryRectangle = function(s, filter, out)
    return (s.world:queryRectangle(0, 0, 40, 40, filter, out))
  end,
  queryShape = function(s, filter, out) return (s.world:queryShape(s.ball, filter, out)) end,
  nearest = function(s, filter) return { (s.world:nearest(20, 15, filter)) } end,
  raycast = function(s, filter) return { (s.world:raycast(-9, 10, 50, 8, filter)) } end,
  raycastAll = function(s, filter, out)
    return others((s.world:raycastAll(-9, 10, 50, 8, filter, out)))
  end,
  sweep = function(s, filter) return { (s.world:sweep(s.loose, 50, 0, filter)) } end,
  queryNearest = function(s, filter, out)
    return (s.world:queryNearest(20, 15, 9, { where = filter }, nil, out))
  end,
  sweepAll = function(s, filter, out)
    return others((s.world:sweepAll(s.carom.newSegment(0, 0, 40, 0), 9, 9, 3, filter, out)))
  end,
  visibility = function(s, filter)
    s.world:visibility(-9, 10, 80, { where = filter, except = s.loose })
    return {}
  end,
  queryEdges = function(s, filter)
    s.world:queryEdges(0, 0, 40, 40, filter)
    return {}
  end,
  hash = function(s, filter)
    s.world:hash(filter)
    return {}
  end,
  move = moving("move"),
  check = moving("check"),
  pushOut = function(s, filter)
    s.world:pushOut(s.carom.newCircle(15, 10, 6), filter)
    return {}
  end,
  separate = function(s, filter)
    s.world:separate("a", filter)
    return {}
  end,
}
