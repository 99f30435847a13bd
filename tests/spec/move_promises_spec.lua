local regressions = require "support.walk.regressions"
local replay = require "support.walk.replay"
local rounds = require "support.rounds"
local walk = require "support.walk"

require("support.validation").during(setup, teardown)

-- Levels of each scene for each kind of mover. `make soak` runs the same checks at length.
local LEVELS = { room = 4, floor = 2, shaft = 1, press = 2, ledges = 1, terrain = 1 }
local MOVES_A_LEVEL = 50

-- One set of walks serves all the promises, as walking costs more than checking.
local function judgeWalks(tileSize)
  local tally, breaches = walk.newTally(walk.promises), {}
  local function judge(trial)
    return tally:judge(trial, function(promise, message)
      breaches[promise] = breaches[promise]
        or message .. "\n" .. walk.repro(trial, promise, "unnamed")
    end)
  end
  local kinds = walk.MOVER_KINDS
  for scene, levels in pairs(LEVELS) do
    rounds(levels * #kinds, function(random, round)
      -- Without this both sizes would walk the same levels.
      for _ = 1, tileSize do random:unit() end
      walk.run(random, {
        scene = scene, tileSize = tileSize, kind = kinds[round % #kinds + 1], moves = MOVES_A_LEVEL,
      }, judge)
    end)
  end
  return tally, breaches
end

for _, tileSize in ipairs { 1, 16 } do
  describe(("a mover in random levels of %d x %d tiles"):format(tileSize, tileSize), function()
    local tally, breaches
    lazy_setup(function() tally, breaches = judgeWalks(tileSize) end)

    for _, promise in ipairs(walk.promises) do
      it(promise.name, function()
        if breaches[promise] then error(breaches[promise], 0) end
        assert.is_true(tally.tested[promise] >= 10, "too few moves put the promise to the test")
      end)
    end

    it("is seldom excused", function() assert.is_nil(tally:commonException()) end)
  end)
end

describe("each exception of the judge", function()
  it("names a limit that the manual states", function()
    local page = require("pl.utils").readfile("docs/promises.md")
    for _, limit in pairs(walk.limits) do
      assert.truthy(page:find("**" .. limit.heading .. ".**", 1, true), limit.heading)
    end
  end)
end)

local function account(trial)
  local lines = {
    ("it ends at %.17g, %.17g; rounding is %.3g"):format(trial.x, trial.y, trial.rounding),
  }
  for i = 1, trial.count do
    local hit = trial.hits[i]
    lines[#lines + 1] = ("hit %d: %s%s, %s"):format(
      i, hit.response, hit.inside and " inside" or "", tostring(hit.other))
    lines[#lines + 1] = ("  t %.17g at %.17g, %.17g normal %.17g, %.17g then %.17g, %.17g"):format(
      hit.t, hit.touchX, hit.touchY, hit.nx, hit.ny, hit.dirX, hit.dirY)
  end
  return table.concat(lines, "\n")
end

-- What a scene asks for in a pinch, where the promises excuse the mover.
local function pinchBreach(scene, trial)
  local x, y, roomLeft = trial.x, trial.y, trial.step.roomLeft
  if roomLeft and roomLeft(x, y) < -4 * trial.rounding then return "it went through a wall" end
  if not scene.staysPut then return nil end
  local againX, againY = trial:check(x, y, x + trial.dx, y + trial.dy, trial.mode.responses)
  if math.sqrt((againX - x) ^ 2 + (againY - y) ^ 2) > 32 * trial.rounding then
    return ("the same move again takes it to %.17g, %.17g"):format(againX, againY)
  end
  return nil
end

local function promiseBreach(trial)
  for _, promise in ipairs(walk.promises) do
    local held, message = promise.check(trial)
    if held == false then return ("it breaches %q: %s"):format(promise.name, message) end
  end
  return nil
end

describe("a mover in a scene where the soak has found a fault", function()
  for _, scene in ipairs(regressions) do
    it(scene.name, function()
      local trial = replay(scene)
      local breach = promiseBreach(trial) or pinchBreach(scene, trial)
      if breach then error(breach .. "\n" .. account(trial), 0) end
      assert(scene.isCornerOnCorner or not trial.excused.corner,
        "it passes only as corner on corner")
    end)
  end
end)
