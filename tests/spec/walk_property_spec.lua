local roam = require "support.roam"
local rounds = require "support.rounds"
local stroll = require "support.stroll"
local tumble = require "support.tumble"

require("support.validation").during(setup, teardown)

describe("a character with random input", function()
  it("keeps its ground, speed, jumps and place, also in a mirrored or turned level", function()
    rounds(40, function(random) stroll(random, 60) end)
  end)

  it("is never held without a cause in a cave, and gains no speed from it", function()
    rounds(40, function(random) roam(random, 150) end)
  end)
end)

describe("a mover that is not convex", function()
  it("stops where a sweep does, ends clear, and shows no seam of its own", function()
    rounds(40, function(random) tumble(random, 40) end)
  end)
end)
