-- Checks on the lists and pairs that a world gives. Shapes compare by identity.
local lists = {}

-- Asserts that `list, n` holds exactly the expected items, in order.
function lists.assertEqual(expected, list, n)
  for i = 1, math.max(#expected, #list) + 1 do
    if expected[i] ~= list[i] then
      error(("item %d: expected %s, got %s"):format(i, tostring(expected[i]), tostring(list[i])), 2)
    end
  end
  if n ~= #expected then error(("n: expected %d, got %s"):format(#expected, tostring(n)), 2) end
end

-- Runs a loop to its end, calling body(a, b) on each pair, and returns {a1, b1, a2, b2, ...}, n.
function lists.ofPairs(body, ...)
  local flat, n = {}, 0
  for a, b in ... do
    flat[n + 1], flat[n + 2], n = a, b, n + 2
    if body then body(a, b) end
  end
  return flat, n
end

-- Asserts that a loop, given after the expected flat list, yields exactly those pairs.
function lists.assertPairs(expected, ...) lists.assertEqual(expected, lists.ofPairs(nil, ...)) end

function lists.keep(list, wanted)
  local kept = {}
  for _, item in ipairs(list) do
    if wanted(item) then kept[#kept + 1] = item end
  end
  return kept
end

return lists
