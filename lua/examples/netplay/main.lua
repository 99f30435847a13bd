-- Two peers play a minute over a bad link, without a window, and a spectator joins them half-way.
-- peer.lua is the file to read.
local link = require "netplay.link"
local newPeer = require "netplay.peer"
local newSpectator = require "netplay.spectator"

local FRAMES, NAMES = 3600, { "peer 1", "peer 2", "spectator" }

local reports = link(newPeer(1, FRAMES), newPeer(2, FRAMES), 1800,
  function(welcome) return newSpectator(welcome, FRAMES) end)
for i, report in ipairs(reports) do
  print(("%s: %s"):format(NAMES[i], report))
  assert(report:match("hash %x+") == reports[1]:match("hash %x+"), "it is out of step")
end
