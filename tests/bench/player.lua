-- Plays one contestant in one scene, and measures it.
--
-- A module in scenes/ has new(options), which returns the scene's data, with a step function if
-- that changes between frames. Its other functions take the data and return a contestant:
--   frame()      the work that is timed; returns up to two numbers that sum up what it found
--   prepare()    optional: runs between the step and the frame
--   result(...)  optional: works out those two numbers afterwards, from what the frame returned,
--                and perhaps a third that is only shown
local HERE = "tests[/\\]bench"

local Player = {}
Player.__index = Player

local function nothing() end

local function unchanged(...) return ... end

-- LuaJIT ends a trace where a vararg function returns. Without this one in between, a trace that
-- ran on into the functions below, which are never compiled, would abort.
local function call(f, ...)
  local first, second, third = f(...)
  return first, second, third
end

-- Plays a frame and returns the time that it took, in seconds.
function Player:play()
  local clock = self.clock
  call(self.step)
  call(self.prepare)
  self.inFrame = true
  local before, start = clock(), clock()
  self.first, self.second = call(self.frame)
  local finish = clock()
  self.inFrame = false
  -- Reading the clock takes as long as some frames do.
  return (finish - start) - (start - before)
end

-- The two numbers that sum up the last frame.
function Player:result()
  local first, second, third = call(self.summarize, self.first, self.second)
  return first, second or 0, third
end

-- The bytes of garbage that a frame makes, as a mean over `frames`. It is the least of `tries`,
-- as a list that reaches a new length, or a trace that LuaJIT compiles, is not garbage.
function Player:garbage(frames, tries)
  local least = math.huge
  collectgarbage("stop")
  for _ = 1, tries do
    local before = collectgarbage("count")
    for _ = 1, frames do self:play() end
    least = math.min(least, (collectgarbage("count") - before) * 1024 / frames)
    if least == 0 then break end
  end
  collectgarbage("restart")
  return least
end

-- Returns a list to which each trace that LuaJIT aborts during a frame adds its place and reason.
function Player:watchAborts()
  local aborts = {}
  if not jit then return aborts end
  local util, vmdef = require "jit.util", require "jit.vmdef"
  local function describe(f, pc)
    local info = util.funcinfo(f, pc)
    return info.loc or vmdef.ffnames[info.ffid] or "C function"
  end
  local startsAtFrame
  jit.attach(function(event, _, f, pc, code, detail)
    if event == "start" then startsAtFrame = pc == 0 and util.funcinfo(f).source:find(HERE) end
    if event ~= "abort" or not self.inFrame then return end
    if type(detail) == "function" then detail = describe(detail) end
    local reason = type(code) == "number" and vmdef.traceerr[code]:format(detail) or code
    -- Once a frame's own function is hot, LuaJIT tries to trace it from the top, and gives up at
    -- any `for ... in`. The loop itself stays compiled.
    if startsAtFrame and reason == "inner loop in root trace" then return end
    aborts[#aborts + 1] = describe(f, pc) .. ": " .. tostring(reason)
  end, "trace")
  return aborts
end

if jit then
  for _, f in ipairs { Player.play, Player.result, Player.garbage } do jit.off(f) end
end

-- `entry` names a scene module, its options and a contestant; `setting` is a peer's tuning.
return function(entry, setting)
  if not entry.peer then require("carom").setThreads(entry.threads or 1) end
  -- Processor time is the steadier, but adds up the time of all threads.
  local clock = entry.threads and require("system").monotime or os.clock
  local scene = require("bench.scenes." .. entry.scene)
  local data = scene.new(entry.options)
  local start = clock()
  local contestant = scene[entry.contestant](data, setting)
  return setmetatable({
    clock = clock,
    setupTime = clock() - start,
    step = data.step or nothing,
    prepare = contestant.prepare or nothing,
    frame = contestant.frame,
    summarize = contestant.result or unchanged,
  }, Player)
end
