local rounds = require "support.rounds"
local walk = require "support.walk"

-- Levels of each scene for each kind of mover. `make soak` runs the same checks at length.
local LEVELS = { room = 4, floor = 2, shaft = 1 }
local MOVES_A_LEVEL = 50

-- One set of walks serves all the promises, as walking costs more than checking.
local function judgeWalks(tileSize)
  local verdicts = {}
  for _, promise in ipairs(walk.promises) do verdicts[promise] = { tested = 0 } end
  local function judge(trial)
    local allHeld = true
    for promise, verdict in pairs(verdicts) do
      local held, message = promise.check(trial)
      if held then verdict.tested = verdict.tested + 1 end
      if held == false then
        verdict.breach, allHeld = verdict.breach or message .. "\n" .. walk.repro(trial), false
      end
    end
    return allHeld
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
  return verdicts
end

for _, tileSize in ipairs { 1, 16 } do
  describe(("a mover in random levels of %d x %d tiles"):format(tileSize, tileSize), function()
    local verdicts
    lazy_setup(function() verdicts = judgeWalks(tileSize) end)

    for _, promise in ipairs(walk.promises) do
      it(promise.name, function()
        local verdict = verdicts[promise]
        if verdict.breach then error(verdict.breach, 0) end
        assert.is_true(verdict.tested >= 10, "too few moves put the promise to the test")
      end)
    end
  end)
end

describe("a mover in a level where the soak has found a fault", function()
  for _, case in ipairs {
    { 201942, "crosses a line that lies where one leg ends and the next begins" },
    { 202056, "is not stopped by the back of a one-way polygon's edge" },
    { 204995, "closes a gap of a few roundings to a wall" },
    { 209242, "passes into a one-way polygon at an inner corner" },
    { 209504, "does not pass a one-way chain that a wall turns it away from" },
    { 214153, "tells hits from inside where it heads after a bounce" },
    { 326039, "stays in a valley of a one-way polygon" },
    { 102279, "does not stop on a corner that the same move again would miss" },
    { 102938, "goes on if settling frees it from a corner" },
    { 202461, "stays in the cusp between a circle and a line" },
    { 302216, "ends flush after it has turned back from a pinch" },
    { 302333, "is not held by a corner that only its skin touches" },
    { 305770, "keeps a step that is short, but far longer than rounding" },
    { 309334, "keeps its bounces in a tiny pocket" },
    { 310945, "is not stopped by the far face of a one-way corner" },
    { 400021, "reports what holds it when it ends short in a pinch" },
    { 413203, "does not drop through a ledge to make room for its skin" },
    { 420921, "reports a line that it crosses flat on, just at a stop" },
    { 424029, "moves after a push as it would from the free place" },
    { 430442, "lands a sharp corner beside a seam with the floor's normal" },
    { 503706, "does not creep into a seam along its own face" },
    { 520754, "slides from a ledge onto a solid on its way to a pinch" },
    { 528368, "closes a gap of five roundings to a floor" },
    { 531794, "keeps the floor's normal when it lies all but flat on it" },
    { 539768, "is not pushed through a wall from the cusp beside a circle" },
    { 600826, "is stopped by the next link of a one-way chain that it has left" },
    { 607519, "does not sink into a face after grazing its corner" },
    { 611291, "slides the last bit when it is all but square on" },
    { 620640, "stays put rather than settle farther than a tiny request" },
    { 712714, "stays balanced on a vertex" },
    { 731146, "keeps the floor's normal at a seam at the very end of a move" },
    { 822728, "gets out of a seam between ledges under a ceiling" },
    { 904199, "ends against the mouth of a pinch" },
    { 911288, "gets past a corner that it is within rounding of clearing" },
    { 1227697, "lands a sharp corner beside the seam of a slope tile with the floor's normal" },
    { 1228567, "is not held up by a face that it has passed just clear of" },
  } do
    it(case[2], function()
      walk.runLevel(case[1], math.huge, function(trial)
        for _, promise in ipairs(walk.promises) do
          local held, message = promise.check(trial)
          if held == false then error(message .. "\n" .. walk.repro(trial), 0) end
        end
        return true
      end)
    end)
  end
end)
