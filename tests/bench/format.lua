-- Numbers as the benchmark prints them.
local format = {}

function format.number(number)
  local decimals = number >= 99.95 and 0 or number >= 9.995 and 1 or 2
  return ("%." .. decimals .. "f"):format(number)
end

function format.time(seconds)
  if seconds >= 1 then return format.number(seconds) .. " s" end
  if seconds >= 1e-3 then return format.number(seconds * 1e3) .. " ms" end
  if seconds >= 1e-6 then return format.number(seconds * 1e6) .. " µs" end
  return format.number(seconds * 1e9) .. " ns"
end

return format
