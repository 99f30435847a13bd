-- remote.lua FRAMES [WELCOME]: the second peer or, given a welcome in hexadecimal, a spectator. It
-- answers each line of messages with a line.
assert(jit and jit.status(), "this is not LuaJIT with its compiler on")
local frames = tonumber(arg[1])
local function toByte(hex) return string.char(tonumber(hex, 16)) end
local welcome = arg[2] and arg[2]:gsub("..", toByte)
local peer = welcome and require "netplay.spectator"(welcome, frames)
  or require "netplay.peer"(2, frames)

for messages in io.lines() do
  local message, report = peer:tick(messages)
  io.write(message, "|", report or "", "\n")
  io.flush()
end
