-- Returns the function that runs one input of the fuzzer: a sequence of operations on one world.
local carom = require "carom"
local core = require "carom.core"
local brute = require "support.safety.brute"
local newInput = require "fuzz.input"

-- Each file of operations/ returns a list of function(run, input).
local TOPICS = {
  "agreement",
  "art",
  "bodies",
  "bytes",
  "changes",
  "crowds",
  "layers",
  "loading",
  "movement",
  "outlines",
  "questions",
  "rollback",
  "rules",
  "sight",
}

local OPERATIONS = {}
for _, topic in ipairs(TOPICS) do
  for _, operation in ipairs(require("fuzz.operations." .. topic)) do
    table.insert(OPERATIONS, operation)
  end
end

local Run = { LAYERS = { "a", "b", "c" } }
Run.__index = Run

function Run.length(x, y)
  local longer = math.max(math.abs(x), math.abs(y), 2 ^ -1074)
  return longer * math.max(1, math.sqrt((x / longer) ^ 2 + (y / longer) ^ 2))
end

function Run:shape() return self.input:pick(self.shapes) end

function Run:layer() return self.input:pick(self.LAYERS) end

function Run:layerOrNil() return self.input:oneIn(2) and self:layer() or nil end

local function isEven(shape) return shape.data % 2 == 0 end

function Run:filter() return ({ "a", { "c", "b" }, isEven })[self.input:integer(1, 5)] end

-- Twice the rounding of the largest coordinate among the shapes and the given numbers.
function Run:rounding(...)
  local largest = 0
  for _, number in ipairs { ... } do largest = math.max(largest, math.abs(number)) end
  for _, shape in ipairs(self.shapes) do
    local x, y, width, height = shape:getBounds()
    largest = math.max(largest, math.abs(x) + width, math.abs(y) + height, math.abs(shape.x),
      math.abs(shape.y))
  end
  return largest * 2 ^ -43
end

function Run:inAddOrder(shapes)
  local rank = {}
  for i, member in ipairs(self.members) do rank[member] = i end
  table.sort(shapes, function(a, b) return rank[a] < rank[b] end)
  return shapes
end

-- carom may refuse what it is given; any other error is a failed check.
local function refusalOrTraceback(message)
  if message:find("'%w+' %(") or message:find("has no field") then return false end
  return debug.traceback(message, 2)
end

local function playInput(run)
  local input = run.input
  while not input:ended() do
    local operation = input:pick(OPERATIONS)
    local ok, failure = xpcall(function() operation(run, input) end, refusalOrTraceback)
    if not ok and failure then error(failure, 0) end
  end
end

-- A test may pass drive(run, playInput), to feed the run with input of its own.
return function(bytes, drive)
  local input = newInput(bytes)
  core.useKernel(input:pick(core.kernels))
  local world = carom.newWorld()
  local first = world:add(carom.newCircle(input.origin, input.origin, input.scale), "a", 1)
  local run = setmetatable({
    input = input, world = world, shapes = { first }, members = { first }, oneWay = {}, out = {},
    watcher = world:newWatcher("a", "b"), entered = {},
  }, Run)
  playInput(run)
  if drive then drive(run, playInput) end
  brute.sameShapes(run.members, world:getShapes(), "getShapes")
  brute.checkSound(world)
end
