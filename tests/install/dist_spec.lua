local shell = require("support.shell")

describe("the binaries of `make dist-all` #dist", function()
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
        local isOfGlibc = library:find("^lib[cm]%.so") or library:find("^libpthread%.so")
        assert(isOfGlibc or library:find("^ld%-linux"), library)
      end
    end)

    it(file .. " exports one symbol", function()
      assert.same({ "luaopen_carom_core" }, captures("nm -D --defined-only " .. file, "(%S+)\n"))
    end)
  end

  for arch, processor in pairs({ arm64 = "ARM64", x64 = "X86_64" }) do
    local file = "core-osx-" .. arch .. ".so"

    it(file .. " is a library for its processor, with one export", function()
      local header = shell.run(folder, "llvm-objdump --macho --private-header " .. file)
      assert.matches("MH_MAGIC_64 +" .. processor .. " .* DYLIB ", header)
      assert.same({ "_luaopen_carom_core" }, captures("llvm-nm -gU " .. file, "(%S+)\n"))
    end)

    -- codesign adds a load command of 16 bytes, and writes over the code if that is in the way.
    it(file .. " has room for a signature after its load commands", function()
      local HEADER_BYTES = 32
      local commandBytes = string.unpack("<I4", shell.read(folder .. "/" .. file), 21)
      local commands = shell.run(folder, "llvm-objdump --macho --private-headers " .. file)
      local firstSection = tonumber(commands:match("sectname .-\n +offset (%d+)"))
      local room = firstSection - HEADER_BYTES - commandBytes
      assert(room >= 256, room .. " bytes are free")
    end)

    -- The linker leaves any name that it lacks to be found at run time, and so never complains.
    it(file .. " needs only libSystem and Lua", function()
      local libraries = captures("llvm-objdump --macho --dylibs-used " .. file, "\t(/%S+)")
      assert.same({ "/usr/lib/libSystem.B.dylib" }, libraries)
      local unbound = captures("llvm-objdump --macho --bind --lazy-bind " .. file, "flat%S+ +(%S+)")
      assert.is_true(#unbound > 0)
      for _, name in ipairs(unbound) do
        assert.matches("^_luaL?_", name)
      end
    end)
  end

  -- On arm64, macOS kills a process that maps a page whose hash is not in the signature.
  it("core-osx-arm64.so is signed, page by page", function()
    local file = "core-osx-arm64.so"
    local bytes = shell.read(folder .. "/" .. file)
    local commands = shell.run(folder, "llvm-objdump --macho --private-headers " .. file)
    local signature = tonumber(commands:match("LC_CODE_SIGNATURE.-dataoff (%d+)"))
    local directory = signature + string.unpack(">I4", bytes, signature + 17)
    local magic, hashes, pages, signed, kind, pageBits =
      string.unpack(">I4 xxxx xxxx xxxx I4 xxxx xxxx I4 I4 x B x B", bytes, directory + 1)
    local CODE_DIRECTORY, SHA256 = 0xfade0c02, 2
    assert.same({ CODE_DIRECTORY, SHA256, signature }, { magic, kind, signed })

    local hashPages = "head -c %d %s | split -b %d --filter=sha256sum"
    local actual = shell.run(folder, hashPages:format(signed, file, 1 << pageBits)):gsub("%X", "")
    local recorded = bytes:sub(directory + hashes + 1, directory + hashes + 32 * pages)
    assert.equal(actual, (recorded:gsub(".", function(c) return ("%02x"):format(c:byte()) end)))
  end)

  for arch, machine in pairs({ x64 = "AMD64", x86 = "I386", arm64 = "ARM64" }) do
    local file = "core-windows-" .. arch .. ".dll"

    it(file .. " is for its processor, with one export", function()
      local machines = captures("llvm-readobj --file-headers " .. file, "FILE_MACHINE_(%w+)")
      assert.same({ machine }, machines)
      local exports = captures("llvm-readobj --coff-exports " .. file, "Name: (%S+)")
      assert.same({ "luaopen_carom_core" }, exports)
    end)

    it(file .. " needs only lua51.dll and Windows' own", function()
      local imports = shell.run(folder, "llvm-readobj --coff-imports " .. file)
      -- zig uses the C runtime that is part of Windows 10, and MinGW the one in every Windows.
      local runtime = arch == "x64" and "^msvcrt%.dll$" or "^api%-ms%-win%-crt%-"
      for library in imports:gmatch("Name: (%S+)") do
        local isKnown = library == "KERNEL32.dll" or library == "lua51.dll"
        assert(isKnown or library:find(runtime), library)
      end
      assert.matches("Symbol: lua_gettop ", imports)
    end)
  end

  it("are alone with the Lua files and the licences", function()
    assert.same({
      "LICENSE", "LICENSES", "core-linux-arm64.so", "core-linux-x64.so", "core-osx-arm64.so",
      "core-osx-x64.so", "core-windows-arm64.dll", "core-windows-x64.dll", "core-windows-x86.dll",
    }, captures("find . -type f ! -name '*.lua'", "([^/]+)\n"))
  end)
end)
