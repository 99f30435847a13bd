-- across.lua COMMAND: plays matches against the peer that COMMAND starts, through a pipe each way.
-- It also starts the spectator.
local link = require "netplay.link"
local Game = require "netplay.game"
local newPeer = require "netplay.peer"

local FRAMES, MATCHES = 2000, 3

local function startRemote(welcome)
  local pipe = os.tmpname()
  assert(os.remove(pipe) and os.execute("mkfifo " .. pipe))
  local hex = (welcome or ""):gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)
  local input = assert(io.popen(("%s %d %s >%s"):format(arg[1], FRAMES, hex, pipe), "w"))
  local output = assert(io.open(pipe))
  os.remove(pipe)
  return {
    tick = function(_, messages)
      assert(input:write(messages, "\n")):flush()
      local message, report = assert(output:read(), "the other peer has gone"):match("(.*)|(.*)")
      return message, report ~= "" and report or nil
    end,
    stop = function() assert(input:close() and output:close()) end,
  }
end

for seed = 1, MATCHES do
  math.randomseed(seed)
  local here, there = newPeer(1, FRAMES), startRemote()
  local spectator
  local reports = link(here, there, 500 * seed, function(welcome)
    spectator = startRemote(welcome)
    return spectator
  end)
  spectator.stop()
  there.stop()

  local straight = Game.new()
  for frame = 1, FRAMES do straight:step { here.own[frame], here.heard[frame] } end
  assert(straight.state[1] + straight.state[2] > 10, "little happened")
  for player, report in ipairs(reports) do
    print(("  %-8s %s"):format(player == 1 and _VERSION or "LuaJIT", report))
    local summary, frames = report:match("(.*), after %D+(%d+)")
    assert(summary == straight:summary(), "it differs from a game that never went back")
    if player <= 2 then assert(tonumber(frames) > FRAMES / 4, "it hardly rolled back") end
    if player == 3 then assert(math.abs(frames - 500 * seed) <= 10, "it joined at another time") end
  end
end
