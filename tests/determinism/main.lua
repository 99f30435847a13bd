-- main.lua hash     prints the scenario's hash
-- main.lua values   prints every value that goes into it, to diff two builds that disagree
-- main.lua check    compares the hash on each kernel with the recorded one
require "carom"
local kernels = require("carom.core").kernels
local hash = dofile "tests/determinism/hash.lua"

local commands = {}

function commands.hash() print(hash(kernels[1])) end

function commands.values()
  dofile("tests/determinism/scenario.lua")(function(value)
    print(type(value) == "number" and ("%.17g"):format(value) or value)
  end)
end

function commands.check()
  local golden = io.lines("tests/determinism/golden.txt")()
  for _, kernel in ipairs(kernels) do
    local got = hash(kernel)
    print(("  %s %s"):format(got, kernel))
    assert(got == golden, "the recorded hash is " .. golden)
  end
end

assert(commands[arg[1]], "usage: main.lua hash|values|check")()
