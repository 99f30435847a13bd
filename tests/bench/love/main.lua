-- Lets LÖVE, with no window, stand in for an interpreter: love THIS_FOLDER script arguments...
local script = arg[2]
arg = { unpack(arg, 3) } -- luacheck: ignore 121
local ok, message = xpcall(dofile, debug.traceback, script)
if not ok then io.stderr:write(message, "\n") end
os.exit(ok)
