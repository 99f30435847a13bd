-- Runs Tiled's programs on files in a scratch folder.
local dir, utils = require "pl.dir", require "pl.utils"

local Editor = {}
Editor.__index = Editor

function Editor:run(command, ...)
  local words = {}
  for i, word in ipairs { ... } do words[i] = utils.quote_arg(word) end
  -- Tiled is kept from the user's own settings, which could change what it exports.
  local line = "cd %s && HOME=$PWD XDG_CONFIG_HOME=$PWD QT_QPA_PLATFORM=offscreen %s %s"
  local ok, _, _, errors =
    utils.executeex(line:format(utils.quote_arg(self.folder), command, table.concat(words, " ")))
  assert(ok, errors)
end

function Editor:path(file) return self.folder .. "/" .. file end

function Editor:write(file, text) assert(utils.writefile(self:path(file), text, true)) end

-- Saves a picture that has this colour wherever isLit(x, y) holds for the centre of a pixel.
function Editor:paint(file, width, height, isLit, green)
  local image = love.image.newImageData(width, height)
  image:mapPixel(function(x, y) return 1, green or 1, 1, isLit(x + 0.5, y + 0.5) and 1 or 0 end)
  self:write(file, image:encode("png"):getString())
end

function Editor:export(file, ...)
  self:run(file:find("%.tsx$") and "tiled --export-tileset lua" or "tiled --export-map lua", file,
    "export.lua", ...)
  return dofile(self:path("export.lua"))
end

-- The option `read`, since LÖVE reads only the game's own folder.
function Editor:reader()
  return function(file) return utils.readfile(self:path(file), true) end
end

function Editor:draw(file)
  self:run("tmxrasterizer --no-smoothing --ignore-visibility", file, "picture.png")
  local bytes = assert(utils.readfile(self:path("picture.png"), true))
  return love.image.newImageData(love.filesystem.newFileData(bytes, "picture.png"))
end

function Editor:close() assert(dir.rmtree(self.folder)) end

return function()
  local _, _, folder = assert(utils.executeex("mktemp -d"))
  return setmetatable({ folder = folder:gsub("\n$", "") }, Editor)
end
