local shell = require("support.shell")

describe("the binaries of `make dist` #dist", function()
  local folder = shell.out .. "/dist/carom"

  -- The distinct captures of a pattern in a command's output, sorted.
  local function captures(command, pattern)
    local seen, list = {}, {}
    for capture in shell.run(folder, command):gmatch(pattern) do
      list[#list + 1] = not seen[capture] and capture or nil
      seen[capture] = true
    end
    table.sort(list)
    return list
  end

  -- These are the first versions of glibc for each architecture.
  for file, glibc in pairs({ ["core-linux-x64.so"] = "2.2.5", ["core-linux-arm64.so"] = "2.17" }) do
    it(file .. " needs only glibc " .. glibc, function()
      assert.same({ glibc }, captures("readelf --version-info " .. file, "GLIBC_([%d.]+)"))
      for _, library in ipairs(captures("readelf --dynamic " .. file, "library: %[(.-)%]")) do
        assert(library:find("^lib[cm]%.so") or library:find("^ld%-linux"), library)
      end
    end)

    it(file .. " exports one symbol", function()
      assert.same({ "luaopen_carom_core" }, captures("nm -D --defined-only " .. file, "(%S+)\n"))
    end)
  end

  local headers = "x86_64-w64-mingw32-objdump -p core-windows-x64.dll"

  it("the DLL needs only lua51.dll and Windows' own", function()
    assert.same({ "KERNEL32.dll", "lua51.dll", "msvcrt.dll" }, captures(headers, "DLL Name: (%S+)"))
  end)

  it("the DLL exports one symbol", function()
    assert.same({ "luaopen_carom_core" }, captures(headers, "\t%[ *%d+%] ([%a_][%w_]*)\n"))
  end)
end)
