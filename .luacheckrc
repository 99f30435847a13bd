std = "max"
max_line_length = 100
read_globals = { "love" }
exclude_files = { "build" }

-- carom must load under strict globals and in sandboxes. So it reads only the globals that every
-- Lua has, and reaches `io`, `debug`, `jit` and `love` by rawget or package.loaded.
files["lua/carom"] = { std = "min", not_globals = { "io", "os", "debug", "love" } }
files["lua/carom/overlay"] = { read_globals = { "debug" } }
files["lua/carom/loader/game.lua"] = { read_globals = { "love", "os" } }
files["lua/examples"] = { globals = { "love" } }
files["tests"] = { globals = { "love" } }
files["tests/spec"] = { std = "+busted" }
files["tests/install/*_spec.lua"] = { std = "+busted" }
