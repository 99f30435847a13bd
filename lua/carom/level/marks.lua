-- What a level's author said of a thing, by its class, its properties or the name of its layer.
local read = require(((...):gsub("marks$", "read")))

local marks = {}

---@alias carom.LevelMark "solid"|"oneway"|"sensor"|"off"

local WORDS = {
  collidable = "solid", collides = "solid", collision = "solid", solid = "solid",
  oneway = "oneway", sensor = "sensor",
}
local NEGATIONS = { no = true, non = true, ["not"] = true, without = true }
local TRUTHS = { [true] = true, ["true"] = true, [false] = false, ["false"] = false }

---@param text string
---@return carom.LevelMark?
local function markOfWord(text) return WORDS[text:lower():gsub("[%s_%-]", "")] end

---The mark of a name that has such a word in it, as in `Solids` and `wallCollision 2`.
---@param name string
---@return carom.LevelMark?
function marks.ofName(name)
  local said, previous, isNegated = {}, "", false
  for word in name:gsub("(%l)(%u)", "%1 %2"):lower():gmatch("%a+") do
    local single = word:gsub("s$", "")
    local mark = WORDS[word] or WORDS[single] or previous == "one" and single == "way" and "oneway"
    if mark then said[mark] = not isNegated end
    previous, isNegated = word, NEGATIONS[word] or isNegated and word == "one"
  end
  if said.sensor or said.oneway then return said.sensor and "sensor" or "oneway" end
  if said.solid == nil then return nil end
  return said.solid and "solid" or "off"
end

---The mark of a thing: its own, or else that of what it is in. A property outweighs the class.
---@param class string
---@param properties table
---@param inherited carom.LevelMark?
---@return carom.LevelMark?
function marks.of(class, properties, inherited)
  local mark = class ~= "" and markOfWord(class) or nil
  local said
  for key, value in read.pairs(properties) do
    local word = type(key) == "string" and markOfWord(key)
    if word then
      said = said or {}
      local truth = TRUTHS[type(value) == "string" and value:lower() or value]
      if truth ~= nil then said[word] = said[word] or truth end
    end
  end
  if not said then return mark or inherited end

  if said.sensor or said.oneway then return said.sensor and "sensor" or "oneway" end
  if said.solid == false then return mark == "sensor" and mark or "off" end
  mark = mark or said.solid and "solid" or inherited
  return said[mark] == false and "solid" or mark
end

---@param mark carom.LevelMark?
---@return boolean
function marks.blocks(mark) return mark == "solid" or mark == "oneway" end

return marks
