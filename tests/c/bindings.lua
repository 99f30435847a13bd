-- On LuaJIT, makes every call with every value through the classic binding, then installs the
-- overlay and makes them again, cold and in compiled loops. Results and errors must be the same.
local core = require "carom.core"
package.loaded.carom = core.carom

local calls = require "support.safety.calls"
local flatten = require "support.safety.flatten"
local same = require "support.safety.same"
local scenes = require "support.safety.scene"
local values = require "support.safety.values"

local ENOUGH_TO_COMPILE = 150

-- Outcomes are kept as text, which the many full collections of these calls need not traverse.
local function pack(flat)
  for i, value in ipairs(flat) do
    if type(value) ~= "number" then
      flat[i] = type(value) .. " " .. tostring(value):gsub("\n", " ")
    else
      flat[i] = ("%.17g"):format(value)
    end
  end
  return table.concat(flat, "\n")
end

local function lines(text)
  local flat = {}
  for line in text:gmatch "[^\n]+" do flat[#flat + 1] = line end
  return flat
end

local function outcomes()
  local all = {}
  for _, call in ipairs(calls) do
    -- Good calls come first, so that the changed one arrives in the compiled loop.
    local function try(label, goodCalls, change)
      local scene, lists = scenes.new(), {}
      for i = 1, goodCalls + 1 do lists[i] = call:goodArguments(scene) end
      change(lists[#lists], scene)
      local ok, results = call:run(scene, lists)
      local state = call.receiver ~= "carom" and ok and scenes.snapshot(scene)
      all[#all + 1] = pack(flatten(call.label .. label, ok, results, state))
    end
    try(" at first", 0, function() end)
    try(" once compiled", ENOUGH_TO_COMPILE, function() end)
    for position in ipairs(call.types) do
      for _, value in ipairs(values) do
        try((" with %s as argument %d"):format(value.name, position), 2,
          function(arguments, scene) arguments[position] = value.make(scene) end)
      end
      if not call.isField then
        try(" without argument " .. position, 0, function(arguments) arguments.n = position - 1 end)
      end
    end
  end
  return all
end

local classicMethod, classic = core.carom.Shape.setPosition, outcomes()
require("carom.overlay.install")(core, "carom")
assert(core.carom.Shape.setPosition ~= classicMethod, "the overlay is not in place")
jit.flush()

local differences = 0
for i, outcome in ipairs(outcomes()) do
  if outcome ~= classic[i] then
    differences = differences + 1
    print(select(2, pcall(same, lines(classic[i]), lines(outcome), outcome:match "[^\n]*")))
  end
end
assert(differences == 0, "the bindings differ")
print(("  %d outcomes agree"):format(#classic))
