-- The checks of includes and of folders in `make lint`, on small trees.
local dir, path, utils = require "pl.dir", require "pl.path", require "pl.utils"

-- Takes what each file includes. Returns whether the tree passes, and the complaints.
local function run(command, tree)
  local root = path.tmpname()
  os.remove(root)
  for file, includes in pairs(tree) do
    dir.makepath(path.dirname(path.join(root, file)))
    utils.writefile(path.join(root, file), (includes:gsub("%S+ ?", function(header)
      header = header:match("%S+")
      return (header:find("<") and "#include %s\n" or '#include "%s"\n'):format(header)
    end)))
  end
  local passes, _, _, complaints = utils.executeex(command:format(root))
  dir.rmtree(root)
  return passes, complaints
end

local function check(tree)
  return run(".make/includes.sh %s low high/inner high binding/lua binding", tree)
end

local function assertRefused(words, tree)
  local passes, complaints = check(tree)
  assert.is_false(passes)
  assert.matches(words, complaints, 1, true)
end

describe("the check of includes", function()
  it("passes those that stay in a folder or go to an earlier one", function()
    assert.same({ true, "" }, { check {
      ["base.h"] = "", ["low/a.h"] = "base.h", ["low/a.c"] = "low/a.h low/b.h", ["low/b.h"] = "",
      ["high/c.c"] = "low/a.h low/b.h",
    } })
  end)

  it("refuses one that goes to a later folder, however it is spelled", function()
    assertRefused("low/a.c includes high/c.h", { ["low/a.c"] = "high/c.h", ["high/c.h"] = "" })
    assertRefused("not a path from", { ["low/a.c"] = "low/../high/c.h", ["high/c.h"] = "" })
  end)

  it("refuses a circle of modules, even if the headers alone make none", function()
    assertRefused("low/b", {
      ["low/a.h"] = "", ["low/a.c"] = "low/b.h", ["low/b.h"] = "low/c.h", ["low/c.h"] = "low/a.h",
    })
  end)

  it("refuses what could hide either: a bare name, or a folder that is not listed", function()
    assertRefused("not a path from", { ["low/a.c"] = "b.h", ["low/b.h"] = "" })
    assertRefused("the only folders", { ["new/a.c"] = "low/b.h", ["low/b.h"] = "" })
  end)

  it("ranks a nested folder by its own place in the list", function()
    assert.same({ true, "" }, { check {
      ["low/a.h"] = "", ["high/inner/b.h"] = "low/a.h", ["high/c.h"] = "high/inner/b.h",
    } })
    assertRefused("against the order", { ["high/inner/b.c"] = "high/c.h", ["high/c.h"] = "" })
    assertRefused("the only folders", { ["low/new/a.c"] = "low/b.h", ["low/b.h"] = "" })
  end)

  it("lets only the binding include Lua's headers", function()
    assert.same({ true, "" }, { check {
      ["low/a.h"] = "<math.h>", ["binding/lua/b.h"] = "<lauxlib.h>",
      ["binding/c.c"] = "<lua.h> low/a.h",
    } })
    for _, header in ipairs { "<lua.h>", "<lauxlib.h>", "<luaconf.h>", "<lua5.4/lua.h>" } do
      assertRefused("Only the binding", { ["low/a.c"] = header .. " low/b.h", ["low/b.h"] = "" })
    end
  end)
end)

describe("the check of folders", function()
  it("counts each folder's own files, and names one that has too many", function()
    local tree = { ["a/1.c"] = "", ["a/1.h"] = "", ["a/b/2.c"] = "", ["a/b/2.h"] = "" }
    assert.same({ true, "" }, { run(".make/folders.sh %s 2", tree) })

    tree["a/b/3.h"] = ""
    local passes, complaints = run(".make/folders.sh %s 2", tree)
    assert.is_false(passes)
    assert.matches("^%S*/a/b holds 3 files, and the limit is 2\n$", complaints)
  end)
end)
