-- A headless game that loads carom by the name in MODULE: itself, or in THREADS threads at once.

local name = assert(os.getenv("MODULE"))

local WORKER = [[
  local result = require("exercise")(require(...))
  love.thread.getChannel("results"):push(result)
]]

local function runThreads(count)
  local threads = {}
  for index = 1, count do
    threads[index] = love.thread.newThread(WORKER)
    threads[index]:start(name)
  end
  for _, thread in ipairs(threads) do
    thread:wait()
    assert(not thread:getError(), thread:getError())
    print(love.thread.getChannel("results"):pop())
  end
end

function love.load()
  local threadCount = tonumber(os.getenv("THREADS") or "")
  if threadCount then
    runThreads(threadCount)
  else
    print(require("exercise")(require(name)))
  end
  love.event.quit()
end
