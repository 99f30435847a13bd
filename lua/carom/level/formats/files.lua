-- Finds and reads the files of a level.
local here = (...):gsub("files$", "")
local read = require((here:gsub("formats%.$", "read")))
local syntax = require(here .. "syntax")

local files = {}

---The path of a file that another names, with no `..` that can go: love.filesystem takes none.
---@param from string? the file that names it
---@param name string
---@return string
function files.resolve(from, name)
  local path = name:gsub("\\", "/")
  if from and not (path:find("^/") or path:find("^%a?:/")) then
    path = (from:gsub("\\", "/"):match("^.*/") or "") .. path
  end
  local parts = {}
  for part in path:gmatch("[^/]+") do
    if part == ".." and parts[1] and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return path:match("^/?/?") .. table.concat(parts, "/")
end

---@param path string
---@return string? text
---@return any reason
local function readFile(path)
  local love, io = rawget(_G, "love"), rawget(_G, "io")
  if love and love.filesystem then return love.filesystem.read(path) end
  if not (io and io.open) then return nil, "this Lua has no io, so pass the option 'read'" end
  local file, reason = io.open(path, "rb")
  if not file then return nil, reason and reason:sub(#path + 3) end
  -- No more than its size is read, since a device may never end.
  local text, failure = file:read(0)
  local size = text and file:seek("end")
  if size and file:seek("set") then text, failure = file:read(size) end
  file:close()
  return text or not failure and "" or nil, failure
end

---Reads and parses a file. Errors name it from here on.
---@param load carom.LevelLoad
---@param path string
---@return table content
---@return boolean isXml
function files.parse(load, path)
  load.file = path
  local text, reason
  if load.read then
    text, reason = load:ask(load.read, path)
  else
    text, reason = readFile(path)
  end
  if type(text) ~= "string" then
    read.fail("it cannot be read: %s",
      type(reason) == "string" and reason or "the option 'read' gave " .. read.show(text))
  end
  if text:find("^\239\187\191") then text = text:sub(4) end -- a byte order mark

  local first = text:match("^%s*(.?)")
  if first == "" then read.fail("it is empty") end
  if text:find("^\255\254") or text:find("^\254\255") or text:sub(1, 2):find("\0", 1, true) then
    read.fail("it is in UTF-16 or is not text; save it as UTF-8")
  end
  if path:lower():find("%.lua$") then return syntax.lua(text), false end
  if first == "<" then return syntax.xml(text), true end
  if first ~= "{" then read.fail("it is not XML or JSON, and its name does not end in .lua") end
  return syntax.json(text), false
end

return files
