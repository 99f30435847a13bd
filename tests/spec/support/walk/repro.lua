-- Writes a trial as a Lua program that needs only carom, leaving out the shapes that play no part.
local newStage = require "support.walk.stage"
local newTrial = require "support.walk.trial"

local function literal(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local items, keyed = {}, {}
  for i, item in ipairs(value) do items[i] = literal(item) end
  for key, item in pairs(value) do
    if not items[key] then keyed[#keyed + 1] = ("[%s] = %s"):format(literal(key), literal(item)) end
  end
  table.sort(keyed)
  for _, item in ipairs(keyed) do items[#items + 1] = item end
  return "{" .. table.concat(items, ", ") .. "}"
end

local function arguments(list)
  local items = {}
  for i, item in ipairs(list) do items[i] = literal(item) end
  return table.concat(items, ", ")
end

local function pieceSource(piece)
  return ("s = world:add(carom.%s(%s), %q)"):format(piece.make, arguments(piece),
    piece.layer or "wall")
    .. (piece.angle and " s.angle = " .. literal(piece.angle) or "")
    .. (piece.oneWay and (" s:setOneWay(%s)"):format(arguments(piece.oneWay)) or "")
end

local function piecesThatMatter(trial)
  local level, touched = trial.stage.level, {}
  for _, part in ipairs(trial.stage.parts) do
    if trial:legMeeting(part, trial.stage.unit / 50) then touched[part.shape.data] = true end
  end
  local kept = level.pieces
  for _, piece in ipairs(level.pieces) do
    if not touched[piece] then
      local rest = {}
      for _, other in ipairs(kept) do
        if other ~= piece then rest[#rest + 1] = other end
      end
      local stage = newStage { frame = level.frame, pieces = rest, mover = level.mover }
      local again = newTrial(stage):run(trial.step)
      if again.x == trial.x and again.y == trial.y and again.count == trial.count then
        kept = rest
      end
    end
  end
  return kept
end

local ENDING = [[
s:setPosition(%.17g, %.17g)
local x, y, hits = world:move(s, %.17g, %.17g, %s)
print(("ends at %%.17g, %%.17g"):format(x, y)) -- was %.17g, %.17g; rounding is %.3g
for i, h in ipairs(hits) do
  print(i, h.other, h.response, h.inside and "inside" or "", h.column, h.row)
  print(("  t %%.17g at %%.17g, %%.17g normal %%.17g, %%.17g then %%.17g, %%.17g"):format(
    h.t, h.touchX, h.touchY, h.nx, h.ny, h.dirX, h.dirY))
end
]]

return function(trial)
  local step = trial.step
  local lines = { 'local carom = require "carom"', "local world, s = carom.newWorld()" }
  for _, piece in ipairs(piecesThatMatter(trial)) do lines[#lines + 1] = pieceSource(piece) end
  lines[#lines + 1] = pieceSource(trial.stage.level.mover)
  lines[#lines + 1] = ENDING:format(step.x, step.y, step.goalX, step.goalY,
    literal(trial.mode.responses), trial.x, trial.y, trial.rounding)
  return table.concat(lines, "\n")
end
