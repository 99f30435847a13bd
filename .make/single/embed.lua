-- Prints the Lua files named as arguments as the C table `embedded_parts`.
-- They become arrays of bytes, since C compilers may limit the length of a string.

local BYTES_A_LINE = 24

local entries = {}
for index, path in ipairs(arg) do
  local file = assert(io.open(path, "rb"))
  print(("static const unsigned char embedded_text_%d[] = {"):format(index))
  for bytes in file:lines(BYTES_A_LINE) do
    print(table.concat({ bytes:byte(1, -1) }, ",") .. ",")
  end
  file:close()
  print("};")

  local chunkName = path:gsub("^lua/", "@")
  local moduleName = path:match("^lua/(.*)%.lua$"):gsub("/", ".")
  local entry = '    {"%s", "%s", embedded_text_%d, sizeof embedded_text_%d},'
  entries[index] = entry:format(moduleName, chunkName, index, index)
end

print("static const EmbeddedPart embedded_parts[] = {")
print(table.concat(entries, "\n"))
print("};")
