-- Runs commands and keeps scratch folders for the install specs.

local dir = require("pl.dir")
local path = require("pl.path")
local utils = require("pl.utils")

local shell = {
  root = path.currentdir(),
  out = assert(os.getenv("OUT"), "run these specs with `make test-install`"),
}

-- Nothing of the make that started the specs, nor of the user's own Lua setup, may leak in.
local CLEAN = "unset MAKEFLAGS MAKELEVEL CFLAGS CAROM_OBJECTS LUA_INIT LUA_PATH LUA_CPATH"

-- Runs a command in a folder. Returns all that it printed, and whether it succeeded.
function shell.try(folder, command)
  local line = ("%s; cd %s && { %s; } 2>&1"):format(CLEAN, utils.quote_arg(folder), command)
  local process = assert(io.popen(line))
  local output = process:read("a")
  return output, process:close() == true
end

function shell.run(folder, command)
  local output, succeeded = shell.try(folder, command)
  assert(succeeded, ("`%s` failed:\n%s"):format(command, output))
  return output
end

-- Returns what a command printed as it failed.
function shell.refused(folder, command)
  local output, succeeded = shell.try(folder, command)
  assert(not succeeded, ("`%s` should have failed:\n%s"):format(command, output))
  return output
end

function shell.read(file)
  return assert(utils.readfile(file, true))
end

function shell.write(file, text)
  assert(dir.makepath(path.dirname(file)))
  assert(utils.writefile(file, text, true))
end

function shell.replace(file, pattern, replacement)
  local text, count = shell.read(file):gsub(pattern, replacement)
  assert(count > 0, pattern .. " is not in " .. file)
  shell.write(file, text)
end

-- Copies the carom folder of a build ("luajit", "dist", ...) into a folder.
function shell.copyModule(build, folder)
  assert(dir.makepath(folder))
  shell.run(folder, "cp -R " .. utils.quote_arg(shell.out .. "/" .. build .. "/carom") .. " .")
end

-- The space in the name keeps every test honest about quoting.
function shell.newFolder()
  return (shell.run(".", "mktemp -d -t 'carom test.XXXXXX'"):gsub("\n$", ""))
end

function shell.removeFolder(folder)
  shell.run(".", "rm -rf " .. utils.quote_arg(folder))
end

return shell
