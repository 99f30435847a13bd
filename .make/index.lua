-- Prints docs/api.md: a line for each call and field of lua/carom/types, linked to the manual.
local dir, path, utils = require "pl.dir", require "pl.path", require "pl.utils"

local OWNERS = { "carom", "carom.World", "carom.Shape", "carom.Watcher" }
-- In a signature, any other word stands for a shape.
local IS_OWNER = { carom = true, world = true, watcher = true }

local function sortedFiles(folder, pattern)
  local files = dir.getfiles(folder, pattern)
  table.sort(files)
  return files
end

local function firstSentence(text) return text:match("^(.-%.)%s") or text end

-- Each entry has its `owner`, `name` and `about`, and `isField`.
local function readTypes()
  local entries = {}
  for _, file in ipairs(sortedFiles("lua/carom/types", "*.lua")) do
    local owner, about = nil, ""
    for _, line in ipairs(utils.readlines(file)) do
      owner = line:match("^%-%-%-@class ([%w.]+)") or owner
      local field, remark = line:match("^%-%-%-@field ([%w_]+) %S+ ?(.*)")
      local call = line:match("^function %w+[.:](%w+)")
      if field or call then
        entries[#entries + 1] = { owner = owner, name = field or call, isField = field ~= nil,
          about = firstSentence(remark or about:sub(2)) }
      end
      local prose = line:match("^%-%-%-([^@|].*)")
      about = prose and about .. " " .. prose or line:find("^%-%-%-") and about or ""
    end
  end
  return entries
end

-- Where the manual has each call's signature, and the best place that names each field.
local function readManual()
  local calls, fields, ranks = {}, {}, {}
  for _, page in ipairs(sortedFiles("docs", "*.md")) do
    local name, fence = path.basename(page), nil
    local link = name
    for _, line in ipairs(name == "api.md" and {} or utils.readlines(page)) do
      local marker, heading = line:match("^```(.*)"), not fence and line:match("^##+ (.*)")
      if marker then fence = not fence and marker or nil end
      if heading then link = name .. "#" .. heading:lower():gsub("[^%w -]", ""):gsub(" ", "-") end
      local prefix, call = line:match("(%w+)[.:](%w+)%(")
      if fence == "lua signature" and call then
        local key = (IS_OWNER[prefix] and prefix or "shape") .. call
        assert(not calls[key], call .. " has two signatures")
        calls[key] = link
      end
      local rank = ({ ["shapes.md"] = 1, ["conventions.md"] = 2 })[name]
      for field in (rank and line:match("^| (.-) |") or ""):gmatch("([%w_]+)`") do
        if not ranks[field] or rank < ranks[field] then fields[field], ranks[field] = link, rank end
      end
    end
  end
  return calls, fields
end

local entries = readTypes()
local calls, fields = readManual()
table.sort(entries, function(a, b) return a.name < b.name end)

print("# Index of calls and fields\n")
print("`make index` writes this page from the types in `lua/carom/types`.")
for _, owner in ipairs(OWNERS) do
  local prefix = owner:match("%w+$"):lower()
  print("\n## " .. prefix .. "\n")
  for _, entry in ipairs(entries) do
    if entry.owner == owner then
      local name = prefix .. ((entry.isField or owner == "carom") and "." or ":") .. entry.name
      local link = entry.isField and fields[entry.name] or calls[prefix .. entry.name]
      assert(link, name .. " is not in the manual")
      assert(entry.about ~= "", name .. " has no description in its type")
      print(("- [`%s`](%s) %s"):format(name, link, entry.about))
    end
  end
end
