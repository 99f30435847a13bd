-- Prints C files as one, with each quoted header and that of stb in place of its first #include,
-- and a template in place of every one.
--   lua join.lua FOLDER:FOLDER... FILE...

local headerPath = arg[1]:gsub("[^:]+", "%0/?"):gsub(":", ";")
local included = {}

local function printFile(path, name)
  print("// ---- " .. name)
  for line in io.lines(path) do
    local header = line:match('^#include "(.-)"') or line:match("^#include <(stb/.-)>")
    local found = header and package.searchpath(header, headerPath, "")
    if found and not included[found] then
      included[found] = not header:find("_template%.h$")
      printFile(found, header)
    elseif not found and line ~= "#pragma once" then
      print(line)
    end
  end
end

for line in io.lines("LICENSE") do
  print(line == "" and "//" or "// " .. line)
end
for index = 2, #arg do
  printFile(arg[index], arg[index])
end
