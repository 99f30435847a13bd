-- The benchmark's command line, for Lua 5.4. `make bench` builds what it needs and calls it.
-- It fails if contestants disagree or one breaks, but not for a missed target.
local argparse = require "argparse"
local catalogue = require "bench.catalogue"
local chart = require "bench.chart"
local contest = require "bench.contest"
local judge = require "bench.judge"
local process = require "bench.process"
local report = require "bench.report"
local runtimes = require "bench.runtimes"

local parser = argparse("make bench")
parser:argument("scenes", "scenes or groups of them; all by default"):args("*")
parser:option("--out", "the folder that holds the builds", "build")
parser:option("--runtime", "luajit, lua5.4 or joff; all by default"):count("*")
parser:option("--rounds", "how many turns each contestant takes", "7"):convert(function(text)
  local rounds = math.tointeger(tonumber(text))
  return rounds and rounds > 0 and rounds or nil
end)
parser:option("--kernel", "the vector kernel; the best by default")
parser:option("--chart", "write an SVG chart to this file")
parser:option("--markdown", "write the tables to this file")
parser:flag("--no-peers", "measure carom only")
parser:flag("--list", "list the scenes")
local options = parser:parse()

-- The items that have one of the names as their name or group, or all if there are no names.
local function choose(items, names, what)
  local wanted, chosen, known = {}, {}, {}
  for _, name in ipairs(names) do wanted[name] = true end
  for i, item in ipairs(items) do
    if #names == 0 or wanted[item.name] or wanted[item.group] then chosen[#chosen + 1] = item end
    known[i], known[item.name], known[item.group or item.name] = item.name, true, true
  end
  for _, name in ipairs(names) do
    if not known[name] then
      io.stderr:write(("There is no %s '%s'. Try: %s\n"):format(what, name,
        table.concat(known, " ")))
      os.exit(false)
    end
  end
  return chosen
end

local function writeFile(path, content)
  local file = assert(io.open(path, "w"))
  assert(file:write(content))
  assert(file:close())
end

local function describeMachine()
  local processor = process.output("lscpu"):match("Model name:%s*([^\n]*)")
  local cores = process.output("nproc"):match("%d+")
  local luajit = process.output("luajit -v"):match("LuaJIT %S+")
  local kernel = options.kernel or require("carom.core").kernels[1]
  return ("%s, %s cores; %s kernel; %s, %s."):format(processor, cores, kernel, luajit, _VERSION)
end

local scenes = choose(catalogue, options.scenes, "scene")
if options.list then
  for _, scene in ipairs(scenes) do
    print(("%-12s %-7s %s"):format(scene.name, scene.group, scene.about))
  end
  return
end

local settings = {
  out = options.out, rounds = options.rounds, kernel = options.kernel,
  peers = not options.no_peers, runtimes = choose(runtimes, options.runtime, "runtime"),
}
local onTerminal = os.execute("test -t 2")
local function showProgress(text)
  if onTerminal then io.stderr:write("\r\27[K", text) end
end

local machine, sections, faults = describeMachine(), {}, 0
io.stdout:setvbuf("line")
print(machine .. "\n")
for index, scene in ipairs(scenes) do
  local place = ("[%d/%d] "):format(index, #scenes)
  local outcome = contest(scene, settings, function(step)
    showProgress(place .. scene.name .. ": " .. step)
  end)
  showProgress("")
  sections[index], faults = judge(outcome, settings.runtimes), faults + #outcome.faults
  print(place .. report.section(sections[index], settings.runtimes))
end

print(report.summary(sections, settings.runtimes))
if faults > 0 then
  print("A contestant failed or found other results: see FAULT above.")
  os.exit(false)
end
print("All contestants found the same results.")
if options.chart then writeFile(options.chart, chart(sections, settings.runtimes, machine)) end
if options.markdown then
  writeFile(options.markdown, report.markdown(sections, settings.runtimes, machine))
end
