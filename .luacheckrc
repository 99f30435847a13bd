std = "max"
max_line_length = 100
read_globals = { "love" }
exclude_files = { "build" }

files["lua/examples"] = { globals = { "love" } }
files["tests"] = { globals = { "love" } }
files["tests/spec"] = { std = "+busted" }
files["tests/install/*_spec.lua"] = { std = "+busted" }
