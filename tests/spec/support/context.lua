-- context(describe, body) calls body(), and adds describe() to any failure inside it, so
-- that a test which loops says which round broke.
local function withSpecLine(problem)
  local message = type(problem) == "table" and problem.message or tostring(problem)
  return message .. "\n  at " .. (debug.traceback():match("[%w_]+_spec%.lua:%d+") or "?")
end

return function(describe, body)
  local ok, message = xpcall(body, withSpecLine)
  if not ok then error(message .. "\n  " .. describe(), 0) end
end
