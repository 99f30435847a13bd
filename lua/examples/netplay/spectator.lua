-- One who joins in mid-game to watch. It starts from a peer's world as bytes, and plays only the
-- frames whose inputs are certain, so it never goes back.
local Game = require "netplay.game"

---@class netplay.Spectator
---@field game netplay.Game
---@field joined integer the frame
---@field lastFrame integer
---@field inputs integer[][] by frame and player
local Spectator = {}
Spectator.__index = Spectator

---One tick of the clock.
---@param messages string from Peer:relay; each is "frame:input,input"
---@return string message always empty
---@return string? report once the match is over
function Spectator:tick(messages)
  local game = self.game
  for frame, first, second in messages:gmatch("(%d+):(%d),(%d)") do
    self.inputs[tonumber(frame)] = { tonumber(first), tonumber(second) }
  end
  while self.inputs[game.state.frame + 1] do game:step(self.inputs[game.state.frame + 1]) end
  if game.state.frame < self.lastFrame then return "" end
  return "", ("%s, after joining at frame %d"):format(game:summary(), self.joined)
end

---@param welcome string from Peer:welcome
---@param frames integer how long the match is
---@return netplay.Spectator
return function(welcome, frames)
  local game = Game.unpack(welcome)
  return setmetatable({ game = game, joined = game.state.frame, lastFrame = frames, inputs = {} },
    Spectator)
end
