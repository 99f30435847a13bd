-- near(expected, actual, tolerance [, label]) asserts that two numbers, or two arrays of numbers,
-- agree. NaN and nil never do. It avoids luassert, which is too slow for property tests.
local function show(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for i = 1, #value do parts[i] = show(value[i]) end
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function agree(expected, actual, tolerance)
  if type(expected) ~= type(actual) then return false end
  if type(expected) == "number" then return math.abs(expected - actual) <= tolerance end
  if type(expected) ~= "table" or #expected ~= #actual then return false end
  for i = 1, #expected do
    if not agree(expected[i], actual[i], tolerance) then return false end
  end
  return true
end

return function(expected, actual, tolerance, label)
  if agree(expected, actual, tolerance) then return end
  local message = "%s: expected %s within %g, got %s"
  error(message:format(label or "value", show(expected), tolerance, show(actual)), 2)
end
