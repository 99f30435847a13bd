-- Runs the code in README.md and docs/. How a block is fenced says what is done with it:
--   ```lua            runs, in one chunk with the page's other blocks. A line
--                     `print(...) --> text` must print that text, with numbers to the digits shown
--   ```lua love       needs LÖVE or a game's folder, so it is only compiled
--   ```lua signature  lists calls, each of which must exist
local carom = require "carom"
local dir, path, utils = require "pl.dir", require "pl.path", require "pl.utils"

-- The lines of one kind of block, each on its own line of the page so that errors point there.
local function blocksOf(text, wanted)
  local lines, fence = {}, nil
  for line in (text .. "\n"):gmatch("(.-)\r?\n") do
    local marker = line:match("^%s*```(.*)")
    if marker then fence = not fence and marker or nil end
    lines[#lines + 1] = not marker and fence == wanted and line or ""
  end
  return lines
end

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do list[#list + 1] = word end
  return list
end

local function matches(expected, printed)
  expected, printed = words(expected), words(printed)
  for i = 1, math.max(#expected, #printed) do
    local shown, got = tonumber(expected[i] or ""), tonumber(printed[i] or "")
    if shown and got then
      local decimals = expected[i]:match("%.(%d+)$")
      if math.abs(shown - got) > (decimals and 0.5 / 10 ^ #decimals or 1e-9) then return false end
    elseif expected[i] ~= printed[i] then
      return false
    end
  end
  return true
end

local function run(page, text)
  local lines, reached = blocksOf(text, "lua"), {}
  local function promised(number) return lines[number]:match("%f[%w]print%(.*%-%->(.*)") end
  local function check(...)
    local number, values = debug.getinfo(2, "l").currentline, {}
    for i = 1, select("#", ...) do values[i] = tostring((select(i, ...))) end
    local expected, printed = promised(number), table.concat(values, " ")
    if expected and not matches(expected, printed) then error("printed " .. printed, 2) end
    reached[number] = true
  end
  local function refuse(_, name) error("undefined global " .. name, 2) end
  local globals = setmetatable({ print = check }, {
    __index = function(_, name) return _G[name] or refuse(_, name) end,
    __newindex = refuse,
  })

  assert(utils.load(table.concat(lines, "\n"), "@" .. page, "t", globals))()
  for number = 1, #lines do
    assert(reached[number] or not promised(number), page .. ":" .. number .. ": never printed")
  end
end

local function listedCalls(text)
  local calls, listing = {}, table.concat(blocksOf(text, "lua signature"), "\n")
  for owner, name in listing:gmatch("(%w+)[.:](%w+)%(") do
    calls[#calls + 1] = { owner = owner, name = name }
  end
  return calls
end

describe("the manual", function()
  local pages = dir.getfiles("docs", "*.md")
  table.sort(pages)
  table.insert(pages, 1, "README.md")

  for _, page in ipairs(pages) do
    local text = assert(utils.readfile(page))

    it(page .. " has code that does what it says", function()
      run(page, text)
      assert(utils.load(table.concat(blocksOf(text, "lua love"), "\n"), "@" .. page))
      for marker in text:gmatch("```lua ([^\r\n]*)") do
        assert(marker == "love" or marker == "signature", "unknown kind of block: " .. marker)
      end
    end)

    it(page .. " lists calls and links to files that exist", function()
      local world = carom.newWorld()
      local owners = { carom = carom, world = world, watcher = world:newWatcher("any") }
      for _, call in ipairs(listedCalls(text)) do
        assert.is_function((owners[call.owner] or carom.Shape)[call.name], call.name)
      end
      for target in text:gmatch("%]%(([%w_./-]+)[#)]") do
        assert(path.exists(path.normpath(path.join(path.dirname(page), target))), target)
      end
    end)
  end

  it("lists every call of the module", function()
    local listed = {}
    for _, page in ipairs(pages) do
      for _, call in ipairs(listedCalls(utils.readfile(page))) do listed[call.name] = true end
    end
    for _, owner in ipairs { carom, carom.Shape, carom.World } do
      for name, value in pairs(owner) do
        assert(listed[name] or type(value) ~= "function", name .. " has no signature in docs/")
      end
    end
  end)

  it("has a current index, which `make index` writes, and one signature for each call", function()
    local lines = {}
    local function keep(line) lines[#lines + 1] = line .. "\n" end
    local globals = setmetatable({ print = keep }, { __index = _G })
    assert(utils.load(utils.readfile(".make/index.lua"), "@.make/index.lua", "t", globals))()
    assert.equal(table.concat(lines), utils.readfile("docs/api.md"))
  end)

  it("is checked by a runner that notices wrong claims", function()
    local function page(code)
      return function() run("page.md", "```lua\n" .. code .. "\n```") end
    end
    assert.has_no_error(page('print(4 / 15, "a", nil) --> 0.267 a nil'))
    assert.error_matches(page("print(4 / 15) --> 0.266"), "printed 0.2666")
    assert.error_matches(page("print(5.2) --> 5"), "printed")
    assert.error_matches(page("print(1, 2) --> 1"), "printed")
    assert.error_matches(page("if false then print(1) end --> 1"), "never printed")
    assert.error_matches(page("local x = missing"), "undefined global missing")
  end)
end)
