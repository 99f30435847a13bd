-- same(expected, actual, label) asserts that two flat arrays are equal, down to the sign of zero.
local function show(value)
  return type(value) == "number" and ("%.17g"):format(value) or tostring(value)
end

return function(expected, actual, label)
  for i = 1, math.max(#expected, #actual) do
    local a, b = expected[i], actual[i]
    local areBothNan = a ~= a and b ~= b
    if (a ~= b and not areBothNan) or (a == 0 and 1 / a ~= 1 / b) then
      error(("%s: value %d should be %s, not %s"):format(label, i, show(a), show(b)), 2)
    end
  end
end
