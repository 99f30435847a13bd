-- The process that one contestant lives in, so that it has a heap and a JIT to itself.
--   worker.lua SCENE ENTRY SETTING [KERNEL]
-- It reads a command a line, and answers each with a line that holds a Lua table.
local catalogue = require "bench.catalogue"
local newPlayer = require "bench.player"

local CHECKED_FRAMES, GARBAGE_TRIES = 64, 5

local entry = catalogue[arg[1]].entries[tonumber(arg[2])]
if arg[4] and not entry.peer then require("carom.core").useKernel(arg[4]) end
local player = newPlayer(entry, entry.settings and entry.settings[tonumber(arg[3])])
local aborts, results = player:watchAborts(), {}
collectgarbage()

local function encode(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) == "string" then return ("%q"):format(value) end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = "[" .. encode(key) .. "]=" .. encode(field)
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

local commands = {}

-- Plays for this many seconds and at least this many frames. The mean, unlike a median, counts
-- the work that is only done now and then.
function commands.play(seconds, leastFrames)
  local deadline, total, frames = os.clock() + seconds, 0, 0
  repeat
    total, frames = total + player:play(), frames + 1
    if #results < CHECKED_FRAMES then results[#results + 1] = { player:result() } end
  until frames >= leastFrames and os.clock() >= deadline
  return { time = total / frames, frames = frames }
end

function commands.garbage(frames) return { bytes = player:garbage(frames, GARBAGE_TRIES) } end

function commands.report()
  return { results = results, aborts = aborts, setupTime = player.setupTime }
end

if jit then jit.off(commands.play) end

for line in io.lines() do
  local name, first, second = line:match("(%S+) ?(%S*) ?(%S*)")
  if name == "quit" then break end
  io.write(encode(commands[name](tonumber(first), tonumber(second))), "\n")
  io.flush()
end
