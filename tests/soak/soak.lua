-- Holds millions of random moves to the promises of movement.
-- Usage: soak.lua MOVES FIRST_LEVEL FOLDER. Each breach is written to FOLDER as a scene to paste
-- into tests/spec/support/walk/regressions.lua. A level's number is its seed, so a run can also
-- start again from that level.
local haul = require "support.haul"
local newRandom = require "support.random"
local roam = require "support.roam"
local stroll = require "support.stroll"
local tumble = require "support.tumble"
local walk = require "support.walk"

local wanted, level, folder = tonumber(arg[1]), tonumber(arg[2]), arg[3]
assert(wanted and level and folder, "usage: soak.lua MOVES FIRST_LEVEL FOLDER")

local REPROS_A_PROMISE, PROGRESS_EVERY = 20, 1000000

-- After every so many levels these play too, and their moves are counted apart.
local GAME_EVERY, GAME_LENGTH = 20, 250
local games = {
  { name = "walks", play = stroll, moves = 0, breaches = 0 },
  { name = "walks in caves", play = roam, moves = 0, breaches = 0, times = 4 },
  { name = "moves of shapes that are not convex", play = tumble, moves = 0, breaches = 0 },
  { name = "calls for stacks on lifts", play = haul.stacks, moves = 0, breaches = 0 },
  { name = "calls for crates in a room", play = haul.room, moves = 0, breaches = 0 },
}

local tally = walk.newTally(walk.promises)

local function judge(trial)
  local allHeld = tally:judge(trial, function(promise, message)
    if tally.breached[promise] > REPROS_A_PROMISE then return end
    local path = ("%s/level-%d-%s.txt"):format(folder, level, promise.name:gsub("%W+", "-"))
    local file = assert(io.open(path, "w"))
    assert(file:write(walk.repro(trial, promise, "level " .. level)))
    assert(file:close())
    print(("level %d breaches %q: %s\n  scene: %s"):format(level, promise.name, message, path))
  end)
  if tally.moves % PROGRESS_EVERY == 0 and tally.moves < wanted then
    print(("%d moves so far, %d breaches"):format(tally.moves, tally.breaches))
  end
  return allHeld
end

local function playGames()
  for _, game in ipairs(games) do
    for nth = 0, (game.times or 1) - 1 do
      local seed = (level + nth) * (level + nth) % 2147483647 + 1
      local held, result = pcall(game.play, newRandom(seed), GAME_LENGTH)
      if held then
        game.moves = game.moves + result
      else
        game.breaches = game.breaches + 1
        print(("level %d breaches a rule of %s: %s"):format(level + nth, game.name, result))
      end
    end
  end
end

io.stdout:setvbuf("line")
while tally.moves < wanted do
  walk.runLevel(level, wanted - tally.moves, judge)
  if level % GAME_EVERY == 0 then playGames() end
  level = level + 1
end

print(("%-32s %10s %10s"):format("promise", "tested", "breached"))
for _, promise in ipairs(walk.promises) do
  print(("%-32s %10d %10d"):format(promise.name, tally.tested[promise], tally.breached[promise]))
end
for name, limit in pairs(walk.limits) do
  print(("%d moves were excused by the limit %q"):format(tally.excused[name], limit.heading))
end
local common = tally:commonException()
if common then print(("The exception %q has grown common."):format(common)) end
print(("%d moves, %d breaches"):format(tally.moves, tally.breaches))
local breaches = tally.breaches
for _, game in ipairs(games) do
  print(("%d %s, %d breaches"):format(game.moves, game.name, game.breaches))
  breaches = breaches + game.breaches
end
os.exit(breaches == 0 and not common and 0 or 1)
