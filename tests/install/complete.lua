-- A helper for busted that lets no spec drop out unseen. It is an error if a spec is pending, or if
-- a line of a spec file begins with `it(` and is never reached. Specs that a filter or a tag leaves
-- out are excused.
local busted = require "busted"

local reached, skippedBlocks

local function complain(file, line, problem)
  local message = ("%s:%d: this spec %s"):format(file.name, line, problem)
  busted.publish({ "error", "file" }, file, nil, message, {})
end

local function isInSkippedBlock(line)
  for body in pairs(skippedBlocks) do
    local block = debug.getinfo(body, "S")
    if block.linedefined <= line and line <= block.lastlinedefined then return true end
  end
  return false
end

local function on(event, handle)
  busted.subscribe(event, function(...)
    handle(...)
    return nil, true
  end, { priority = 1 })
end

-- By the start of the suite the filters have subscribed, so these handlers go ahead of them.
on({ "suite", "start" }, function()
  local file

  on({ "file", "start" }, function(started) file, reached, skippedBlocks = started, {}, {} end)
  on({ "register", "describe" }, function(_, body) skippedBlocks[body] = true end)
  on({ "describe", "start" }, function(block) skippedBlocks[block.run] = nil end)

  on({ "register", "it" }, function(_, _, trace)
    if trace.source == "@" .. file.name then reached[trace.currentline] = true end
  end)

  on({ "test", "end" }, function(spec, _, status)
    if status == "pending" then complain(file, spec.trace.currentline, "is pending") end
  end)

  on({ "file", "end" }, function()
    local line = 0
    for text in io.lines(file.name) do
      line = line + 1
      if text:match("^%s*it%(") and not reached[line] and not isInSkippedBlock(line) then
        complain(file, line, "was never reached. One for LuaJIT alone takes the tag #luajit.")
      end
    end
  end)
end)
