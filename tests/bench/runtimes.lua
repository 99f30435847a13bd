-- The Luas that carom is measured on, in the order of the report's columns.
return {
  { name = "luajit", title = "LuaJIT", command = "luajit", build = "luajit" },
  { name = "lua5.4", title = "Lua 5.4", command = "lua5.4", build = "lua5.4" },
  { name = "joff", title = "LuaJIT, JIT off", command = "luajit -joff", build = "luajit" },
}
