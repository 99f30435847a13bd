-- What the example games share. None of it is about collision.
local kit = {}

local SAMPLE_RATE = 22050

---@param title string
---@param width integer
---@param height integer
---@return fun(settings: table) conf for love.conf
function kit.window(title, width, height)
  return function(settings)
    settings.window.title = "carom: " .. title
    settings.window.width, settings.window.height = width, height
  end
end

---Sets the drawing colour from 0xRRGGBB.
---@param rgb integer
---@param alpha? number
function kit.colour(rgb, alpha)
  local red, green, blue = math.floor(rgb / 65536), math.floor(rgb / 256) % 256, rgb % 256
  love.graphics.setColor(red / 255, green / 255, blue / 255, alpha or 1)
end

---An image of what `paint` draws. Painting at twice the size and halving smooths the edges.
---@param width integer
---@param height integer
---@param paint fun()
---@return table image
function kit.sprite(width, height, paint)
  local large = love.graphics.newCanvas(width, height, { dpiscale = 2 })
  local canvas = love.graphics.newCanvas(width, height, { dpiscale = 1 })
  love.graphics.push("all")
  large:renderTo(paint)
  love.graphics.reset()
  love.graphics.setCanvas(canvas)
  love.graphics.setBlendMode("replace", "premultiplied")
  love.graphics.draw(large)
  love.graphics.pop()
  -- A canvas holds colours multiplied by their alpha, which would give the sprite a dark fringe.
  local pixels = canvas:newImageData()
  pixels:mapPixel(function(_, _, red, green, blue, alpha)
    if alpha == 0 then return 0, 0, 0, 0 end
    return red / alpha, green / alpha, blue / alpha, alpha
  end)
  return love.graphics.newImage(pixels)
end

---Fills the top-left `width` by `height` with a colour that fades downward into another.
---@param width number
---@param height number
---@param top integer
---@param bottom integer
function kit.gradient(width, height, top, bottom)
  kit.colour(top)
  love.graphics.rectangle("fill", 0, 0, width, height)
  for y = 0, height do
    kit.colour(bottom, y / height)
    love.graphics.rectangle("fill", 0, y, width, 1)
  end
end

---A fading tone that glides between two pitches.
---@param fromHertz number
---@param toHertz number
---@param seconds number
---@return fun(volume?: number) play
function kit.tone(fromHertz, toHertz, seconds)
  local count, phase = math.floor(seconds * SAMPLE_RATE), 0
  local samples = love.sound.newSoundData(count, SAMPLE_RATE, 16, 1)
  for i = 0, count - 1 do
    local progress = i / count
    phase = phase + 2 * math.pi * (fromHertz + (toHertz - fromHertz) * progress) / SAMPLE_RATE
    samples:setSample(i, 0.4 * math.sin(phase) * math.min(1, i / 30) * (1 - progress) ^ 2)
  end
  local source = love.audio.newSource(samples)
  return function(volume)
    source:stop()
    source:setVolume(volume or 1)
    source:play()
  end
end

local fonts = {}

---Prints in the current colour. `x` is the left, centre or right of the text, as `align` says.
---@param text string
---@param x number
---@param y number
---@param size integer
---@param align? "left"|"center"|"right"
function kit.text(text, x, y, size, align)
  fonts[size] = fonts[size] or love.graphics.newFont(size)
  local share = align == "center" and 0.5 or align == "right" and 1 or 0
  love.graphics.print(text, fonts[size], math.floor(x - share * fonts[size]:getWidth(text)), y)
end

---A dark strip across the window, with text at each end.
---@param y number
---@param left string
---@param right string
function kit.bar(y, left, right)
  local width = love.graphics.getWidth()
  kit.colour(0x0b0e16, 0.75)
  love.graphics.rectangle("fill", 0, y, width, 28)
  kit.colour(0xf2f4f8)
  kit.text(left, 12, y + 6, 14)
  kit.text(right, width - 12, y + 6, 14, "right")
end

---A message across the middle of the window.
---@param title string
---@param subtitle string
function kit.banner(title, subtitle)
  local width, height = love.graphics.getDimensions()
  kit.colour(0x0b0e16, 0.8)
  love.graphics.rectangle("fill", 0, height / 2 - 60, width, 120)
  kit.colour(0xffffff)
  kit.text(title, width / 2, height / 2 - 42, 40, "center")
  kit.text(subtitle, width / 2, height / 2 + 16, 16, "center")
end

---The direction that the arrow keys or WASD ask for, each from -1 to 1.
---@return integer x, integer y
function kit.arrows()
  local function held(...) return love.keyboard.isDown(...) and 1 or 0 end
  return held("right", "d") - held("left", "a"), held("down", "s") - held("up", "w")
end

return kit
