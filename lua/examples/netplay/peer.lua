-- One player's machine. It plays on with a guess at the other's input, and when the real one turns
-- out to differ, goes back and plays those frames again.
local carom = require "carom"
local Game = require "netplay.game"

-- A peer waits, rather than run more frames than this ahead of what it knows.
local RING = 10

---@class netplay.Peer
---@field game netplay.Game
---@field player integer
---@field lastFrame integer
---@field frame integer the last that has been played
---@field known integer the other's inputs are all here up to this frame
---@field own integer[] inputs by frame
---@field heard integer[] the other's
---@field used integer[] the other's, or the guess, as each frame was last played
---@field saves table[] from just before each frame
---@field replayed integer
---@field relayed integer a spectator has been sent all up to this frame
local Peer = {}
Peer.__index = Peer

---Stands in for a person, who steers for the nearest coin as this machine shows it.
---@return integer
function Peer:readInput()
  local ship = self.game.ships[self.player]
  local coin = assert(self.game.world:nearest(ship.x, ship.y, "coin"))
  local aside = carom.sin(carom.atan2(coin.y - ship.y, coin.x - ship.x) - ship.angle)
  return (aside < -0.1 and 0 or aside > 0.1 and 2 or 1) + (self.frame % 50 < 30 and 3 or 0)
end

---@param frame integer
function Peer:play(frame)
  self.saves[frame % RING] = self.game:save(self.saves[frame % RING])
  self.used[frame] = self.heard[frame] or self.used[frame - 1] or 1
  self.game:step { [self.player] = self.own[frame], [3 - self.player] = self.used[frame] }
end

---@param messages string each is "frame:input"
function Peer:receive(messages)
  local firstWrong = math.huge
  for frameText, inputText in messages:gmatch("(%d+):(%d)") do
    local frame, input = tonumber(frameText), tonumber(inputText)
    self.heard[frame] = input
    if frame <= self.frame and input ~= self.used[frame] then
      firstWrong = math.min(firstWrong, frame)
    end
  end
  while self.heard[self.known + 1] do self.known = self.known + 1 end
  if firstWrong > self.frame then return end

  self.game:restore(self.saves[firstWrong % RING])
  for frame = firstWrong, self.frame do self:play(frame) end
  self.replayed = self.replayed + self.frame - firstWrong + 1
end

---One tick of the clock.
---@param messages string what has come from the other peer
---@return string message for the other peer; empty if there is none
---@return string? report once the match is over and certain
function Peer:tick(messages)
  self:receive(messages)
  if self.frame == self.lastFrame and self.known == self.lastFrame then
    return "", ("%s, after playing %d frames again"):format(self.game:summary(), self.replayed)
  end
  if self.frame == self.lastFrame or self.frame - self.known >= RING then return "" end

  self.frame = self.frame + 1
  self.own[self.frame] = self:readInput()
  self:play(self.frame)
  return ("%d:%d"):format(self.frame, self.own[self.frame])
end

---The game at the last frame that is certain, for a spectator to start from.
---@return string
function Peer:welcome()
  self.relayed = math.min(self.known, self.frame)
  local now = self.game:save()
  if self.relayed < self.frame then self.game:restore(self.saves[(self.relayed + 1) % RING]) end
  local packed = self.game:pack()
  self.game:restore(now)
  return packed
end

---The inputs that have become certain since, for the spectator.
---@return string messages each is "frame:input,input"
function Peer:relay()
  local messages = {}
  for frame = self.relayed + 1, math.min(self.known, self.frame) do
    local inputs = { [self.player] = self.own[frame], [3 - self.player] = self.heard[frame] }
    messages[#messages + 1], self.relayed = ("%d:%d,%d"):format(frame, inputs[1], inputs[2]), frame
  end
  return table.concat(messages, " ")
end

---@param player integer 1 or 2
---@param frames integer how long the match is
---@return netplay.Peer
return function(player, frames)
  return setmetatable({
    game = Game.new(), player = player, lastFrame = frames, frame = 0, known = 0,
    own = {}, heard = {}, used = {}, saves = {}, replayed = 0, relayed = 0,
  }, Peer)
end
