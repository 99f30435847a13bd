local shell = require("support.shell")

describe("make", function()
  -- Each setting hides one thing that the build needs.
  for setting, package in pairs({
    ["CC=no-such-compiler"] = "gcc",
    ["CFLAGS=-nostdinc"] = "libc6-dev",
    ["LIBRARY_DIR=. -k UNITS="] = "lua-penlight",
    ["LUA_CFLAGS=-I."] = "liblua5.4-dev",
    ["LUA_CFLAGS=-I. LUA=luajit"] = "libluajit-5.1-dev",
  }) do
    it("names " .. package .. " when it is missing", function()
      local output = shell.refused(".", ("make BUILD=%s/refused %s"):format(shell.out, setting))
      assert.matches("Install the Debian package " .. package .. ".", output, 1, true)
    end)
  end
end)
