-- Prints the Lua files named as arguments as the C table `embedded_parts`, and any other file,
-- which is a licence, as a comment.
-- They become arrays of bytes, since C compilers may limit the length of a string.

local BYTES_A_LINE = 24

local entries = {}

local function embed(path)
  local index = #entries + 1
  local file = assert(io.open(path, "rb"))
  print(("static const unsigned char embedded_text_%d[] = {"):format(index))
  for bytes in file:lines(BYTES_A_LINE) do
    print(table.concat({ bytes:byte(1, -1) }, ",") .. ",")
  end
  file:close()
  print("};")

  local name = path:match("^.*/(carom/.*)%.lua$")
  local chunkName, moduleName = "@" .. name .. ".lua", name:gsub("/", ".")
  local entry = '    {"%s", "%s", embedded_text_%d, sizeof embedded_text_%d},'
  entries[index] = entry:format(moduleName, chunkName, index, index)
end

for _, path in ipairs(arg) do
  if path:find("%.lua$") then
    embed(path)
  else
    for line in io.lines(path) do print("// " .. line) end
  end
end

print("static const EmbeddedPart embedded_parts[] = {")
print(table.concat(entries, "\n"))
print("};")
