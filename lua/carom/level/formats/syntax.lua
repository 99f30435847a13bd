-- Turns the text of a file into tables: XML and JSON by their libraries, and Lua by Lua.
local here = (...):gsub("syntax$", "")
local library = require(here .. "libraries")
local read = require((here:gsub("formats%.$", "read")))

local floor = math.floor

-- Penlight's time grows with the square of what a tag holds besides its values.
local LONGEST_TAG = 1000

local syntax = {}

---A parser's complaint, without its own file and line, and cut short of the text that it quotes.
---@param format string
---@param failure any
local function refuse(format, failure)
  if failure == "not enough memory" then error(failure, 0) end
  local cause = tostring(failure):gsub("^[^\n]-%.lua:%d+: ", ""):match("[^\r\n]*"):sub(1, 100)
  if cause:find("stack overflow") or cause:find("too many %a+ levels") then
    cause = "it is nested too deeply"
  end
  read.fail("it is not valid %s: %s", format, cause)
end

local ENTITIES = { [34] = "&quot;", [38] = "&amp;", [39] = "&apos;", [60] = "&lt;", [62] = "&gt;" }

---Penlight knows only the named references, so `&#233;` is written out as UTF-8 beforehand.
---@param hex string
---@param digits string
---@return string?
local function character(hex, digits)
  local code = #digits <= 8 and tonumber(digits, hex == "" and 10 or 16)
  if not code or code > 0x10FFFF then return nil end
  if code < 128 then return ENTITIES[code] or string.char(code) end
  local tail, room = "", 64
  repeat
    tail, code, room = string.char(128 + code % 64) .. tail, floor(code / 64), floor(room / 2)
  until code < room
  return string.char(256 - 2 * room + code) .. tail
end

---@param tag string
---@return boolean
local function isOverlong(tag)
  local attributes = not tag:find("<", 2, true) and tag:match("^</?[%w:_%-]+(.*)")
  return not attributes
    or #attributes:gsub("%f[%w:_%-][%w:_%-]+%s*=%s*([\"']).-%1", "") > LONGEST_TAG
end

---@class carom.XmlElement
---@field tag string
---@field attr table<string, string>
---@field [integer] carom.XmlElement|string

---@param text string
---@return carom.XmlElement root
function syntax.xml(text)
  if text:find("<!ENTITY", 1, true) then
    read.fail("it declares XML entities, which are not read")
  end
  local from = text:find("<!DOCTYPE", 1, true) -- which early versions of Tiled wrote
  local to = from and text:find(">", from, true)
  if to then text = text:sub(1, from - 1) .. text:sub(to + 1) end
  if text:find("<", text:match("^.*>()") or 1, true) then refuse("XML", "it ends inside a tag") end
  for tag in text:gmatch("<[^>]*>") do
    if #tag > LONGEST_TAG and not tag:find("^<!%-%-") and isOverlong(tag) then
      refuse("XML", "a tag is far too long")
    end
  end
  if text:find("&#", 1, true) then text = text:gsub("&#(x?)(%x+);", character) end

  local ok, root = pcall(library("pl.xml").basic_parse, text)
  if not ok then
    refuse("XML", tostring(root):find("attempt to perform") and "a comment is not closed" or root)
  end
  if type(root) ~= "table" then refuse("XML", "it has no element") end
  return root
end

---@param text string
---@return table
function syntax.json(text)
  local ok, value, after, cause = pcall(library("dkjson").decode, text, 1, nil, nil, nil)
  if not ok or cause then refuse("JSON", ok and cause or value) end
  if text:find("%S", after) then refuse("JSON", "there is more after its end") end
  return value
end

---The value of an expression, which must have no `(`. With none it can make no function, and so
---cannot loop; with no globals either, it has nothing to call.
---@param source string
---@return boolean ok
---@return any valueOrFailure
function syntax.evaluate(source)
  local setEnvironment = rawget(_G, "setfenv")
  ---@type function
  local compile = setEnvironment and rawget(_G, "loadstring") or load
  local chunk, failure = compile("return " .. source, "=line", "t", {})
  if not chunk then return false, failure end
  return pcall(setEnvironment and setEnvironment(chunk, {}) or chunk)
end

---@param text string
---@return table
function syntax.lua(text)
  if text:find("^\27") then read.fail("it is compiled Lua, and only text is read") end
  local at = text:match("^%s*()")
  while text:find("^%-%-", at) do at = text:match("^[^\n]*%s*()", at) end
  local expression = text:match("^return%f[^%w_](.*)", at)
  if not expression then read.fail("it is not a Lua export, which only returns a table") end

  -- In a string this escape is the same bracket, and anywhere else it does not compile.
  local source = text:sub(1, at - 1):gsub("[^\n]", "") .. expression:gsub("%(", "\\040")
  local ok, value = syntax.evaluate(source)
  if not ok and tostring(value):find("near '\\'") then
    read.fail("it has code at line %s, and a Lua export is only a table", value:match("%d+"))
  elseif not ok then
    refuse("Lua", tostring(value):gsub("^line:", "line "))
  elseif type(value) ~= "table" then
    read.fail("it returns %s, and a Lua export returns a table", read.show(value))
  end
  return value
end

return syntax
