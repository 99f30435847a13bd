-- The guards against specs that drop out: complete.lua, and the report of `make test`.
local shell = require("support.shell")

local GOOD = 'it("runs", function() end)\n'

describe("a run of specs", function()
  local folder

  before_each(function() folder = shell.newFolder() end)
  after_each(function() shell.removeFolder(folder) end)

  local function busted(text, options, lua)
    shell.write(folder .. "/a_spec.lua", text)
    local command = "%s tests/install/busted.lua %s '%s/a_spec.lua'"
    return command:format(lua or "lua5.4", options or "", folder)
  end

  local function report(text)
    local command = [[{ %s; echo "exit status $?"; } >'%s/log' 2>&1; .make/report.sh a '%s/log']]
    return shell.try(".", command:format(busted(text), folder, folder))
  end

  it("fails if one is pending", function()
    for _, spec in ipairs { 'pending("later")', 'it("gives up", function() pending("x") end)' } do
      assert.matches("a_spec.lua:2: this spec is pending", shell.refused(".", busted(GOOD .. spec)))
    end
  end)

  it("fails if one is never reached", function()
    for _, block in ipairs {
      'describe("a", function() if true then return end\n%s end)', "for _ in pairs {} do\n%s end",
      '\nit("has no body")',
    } do
      local output = shell.refused(".", busted(GOOD .. block:format(GOOD)))
      assert.matches("a_spec.lua:3: this spec was never reached", output)
    end
  end)

  it("excuses those that a filter or a tag leaves out", function()
    local text = GOOD .. 'describe("#slow", function()\n it("waits", function() end)\n end)'
    assert.matches("\n1 success /", shell.run(".", busted(text, "--exclude-tags=slow")))
    assert.matches("\n1 success /", shell.run(".", busted(text, "--filter=waits")))
  end)

  it("has those tagged for LuaJIT only there", function()
    local text = GOOD .. 'it("#luajit", function() assert(jit) end)'
    assert.matches("\n1 success /", shell.run(".", busted(text)))
    assert.matches("\n2 successes /", shell.run(".", busted(text, "", "luajit")))
  end)

  it("is reported by its totals if it passes", function()
    local output, passes = report(GOOD .. GOOD)
    assert.is_true(passes)
    assert.matches("^2 successes / 0 failures / 0 errors / 0 pending", output)
  end)

  it("is reported as failed if a file fails, is empty, ends early or dies as it closes", function()
    for text, totals in pairs {
      [GOOD .. 'it("fails", function() assert.equal(1, 2) end)'] = "1 failures / 0 errors",
      [""] = "0 failures / 1 errors",
      [GOOD .. 'it("leaves", function() os.exit(0) end)'] = "0 failures / 1 errors",
      [GOOD .. "debug.getregistry().a = setmetatable({}, { __gc = function() os.exit(3) end })"] =
        "0 failures / 1 errors",
    } do
      local output, passes = report(text)
      assert.is_false(passes)
      assert.matches(totals .. "[^\n]* : a\n$", output)
    end
  end)
end)
