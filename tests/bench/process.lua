-- Starts the benchmark's other processes, and talks to them.
local process = {}

-- The shell command that runs a script of this folder on a runtime, or on a peer's host.
function process.command(settings, runtime, script, ...)
  local path = ("%s/%s/?"):format(settings.out, runtime.build)
  return ("LUA_PATH='tests/?.lua;tests/spec/?.lua;%s.lua;;' LUA_CPATH='%s.so;%s/bench/?.so;;' "
    .. "%s tests/bench/%s %s"):format(path, path, settings.out, runtime.command, script,
    table.concat({ ... }, " "))
end

function process.output(command)
  local pipe = assert(io.popen(command))
  local text = pipe:read("a")
  assert(pipe:close(), "this failed: " .. command)
  return text
end

local Worker = {}
Worker.__index = Worker

function Worker:ask(...)
  self.input:write(table.concat({ ... }, " "), "\n"):flush()
  local answer
  -- Some builds of Chipmunk print a greeting.
  repeat answer = self.output:read("l") until not answer or answer:find("^{")
  if not answer then error("this failed: " .. self.command, 0) end
  return assert(load("return " .. answer))()
end

function Worker:stop()
  self.input:write("quit\n"):flush()
  self.output:close()
  self.input:close()
  os.remove(self.pipe)
end

-- Starts worker.lua. As popen goes one way only, its commands go through a named pipe.
function process.startWorker(command)
  local pipe = os.tmpname()
  os.remove(pipe)
  assert(os.execute("mkfifo " .. pipe))
  local output = assert(io.popen(command .. " <" .. pipe))
  -- Opened for reading too, so that writing to a worker that has died raises no signal.
  local input = assert(io.open(pipe, "r+"))
  return setmetatable({ command = command, pipe = pipe, input = input, output = output }, Worker)
end

return process
