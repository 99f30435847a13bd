local art = require "support.art"
local carom = require "carom"
local context = require "support.context"
local newRandom = require "support.random"

local function trace(rows, options) return carom.newSpriteShape(0, 0, art.sprite(rows), options) end

local function partsOf(shape) return shape.kind == "compound" and shape:getParts() or { shape } end

local function outlinesOf(shape)
  local outlines = {}
  for _, part in ipairs(partsOf(shape)) do
    table.insert(outlines, (part:getVertices()))
    for _, hole in ipairs(part:getHoles() or {}) do table.insert(outlines, hole) end
  end
  return outlines
end

local function disc(radius)
  return art.image(2 * radius, 2 * radius, function(x, y)
    return (x + 0.5 - radius) ^ 2 + (y + 0.5 - radius) ^ 2 < radius ^ 2 and 1 or 0
  end)
end

-- Noise of some density and grain, which is full of holes, islands and pixels that meet at corners.
local function noise(random)
  local width, height = random:integer(1, 24), random:integer(1, 24)
  local grain = random:pick { 1, 1, 2, 3 }
  local density, alphas = random:between(0.3, 0.9), {}
  for i = 0, 24 * 24 do alphas[i] = (i == 0 or random:chance(density)) and 1 or 0 end
  return art.image(width, height, function(x, y)
    return alphas[math.floor(y / grain) * 24 + math.floor(x / grain)]
  end), width, height
end

describe("newSpriteShape", function()
  it("follows the pixels, from where the sprite is drawn", function()
    local shape = carom.newSpriteShape(100, 50, art.sprite { "....", ".#..", ".###" })
    assert.same({ "polygon", 100, 50 }, { shape.kind, shape:getPosition() })
    assert.same({ 1, 1, 2, 1, 2, 2, 4, 2, 4, 3, 1, 3 }, shape:getVertices())
  end)

  it("gives nil, and only that, if no pixel is opaque", function()
    assert.same({ 1 }, { select("#", trace { ".." }), trace { ".." } })
    assert.is_nil(carom.newSpriteShape(0, 0, art.image(0, 0)))
  end)

  it("gives one polygon for pixels that meet at a corner", function()
    assert.same({ 0, 0, 1, 0, 1, 1, 2, 1, 2, 2, 1, 2, 1, 1, 0, 1 },
      trace({ "#.", ".#" }):getVertices())
    assert.equal("polygon", trace({ ".#", "#." }).kind)
  end)

  it("gives holes, and a compound for islands, also for one in a hole", function()
    local ring = trace { "###", "#.#", "###" }
    assert.same({ "polygon", 1, false }, { ring.kind, #ring:getHoles(), ring:contains(1.5, 1.5) })
    local target = trace { "#####", "#...#", "#.#.#", "#...#", "#####" }
    assert.same({ "compound", 2 }, { target.kind, #target:getParts() })
  end)

  it("takes a pixel as opaque above the threshold", function()
    assert.same({ 1, 0, 1, 1 }, { trace({ "+#" }):getBounds() })
    assert.same({ 0, 0, 2, 1 }, { trace({ "+#." }, { threshold = 0 }):getBounds() })
  end)

  it("takes a region of a sheet, and an origin within that", function()
    local sheet = { "####", "##.#", "####" }
    assert.same({ 1, 0, 1, 1 }, { trace(sheet, { region = { 2, 1, 2, 1 } }):getBounds() })
    local shape = trace(sheet, { region = { x = 0, y = 1, width = 2, height = 2 }, ox = 1, oy = 2 })
    assert.same({ -1, -2, 2, 2 }, { shape:getBounds() })
    assert.same({ 0, 0 }, { shape:getPosition() })
  end)

  it("holds just the opaque pixels of any image", function()
    for seed = 1, 150 do
      context(function() return "with seed " .. seed end, function()
        local image, width, height = noise(newRandom(seed))
        local shape = carom.newSpriteShape(0, 0, image)
        for i = 0, width * height - 1 do
          local x, y = i % width, math.floor(i / width)
          local opaque = select(4, image:getPixel(x, y)) == 1
          assert(shape:overlaps(carom.newRectangle(x, y, 1, 1)) == opaque, x .. ", " .. y)
          assert(shape:contains(x + 0.5, y + 0.5) == opaque, x .. ", " .. y)
        end
      end)
    end
  end)

  describe("with a tolerance", function()
    it("drops most vertices, even beside a hair that must keep its own", function()
      local round = disc(100)
      local hairy = art.image(260, 200, function(x, y)
        if x < 200 then return select(4, round:getPixel(x, y)) end
        return (y == 100 or (y == 101 and x % 2 == 0)) and 1 or 0
      end)
      assert.equal(936, #carom.newSpriteShape(0, 0, round):getVertices())
      assert.is_true(#carom.newSpriteShape(0, 0, round, { tolerance = 2 }):getVertices() <= 64)
      local shape = carom.newSpriteShape(0, 0, hairy, { tolerance = 2 })
      assert.is_true(#shape:getVertices() <= 80)
      assert.is_true(select(3, shape:getBounds()) >= 258)
    end)

    it("keeps every outline, and within that distance both ways", function()
      local function assertNear(points, other, tolerance)
        local line = carom.newChain(0, 0, other, true)
        for i = 2, #points, 2 do
          local x, y = points[i - 1], points[i]
          local dx, dy = points[i % #points + 1] - x, points[i % #points + 2] - y
          for t = 0, 0.75, 0.25 do
            local gap = carom.newCircle(x + t * dx, y + t * dy, 0):distance(line)
            assert(gap <= tolerance + 1e-9, "an outline strays by " .. gap)
          end
        end
      end
      for seed = 1, 200 do
        context(function() return "with seed " .. seed end, function()
          local random = newRandom(seed)
          local image, tolerance = noise(random), random:pick { 0.5, 0.75, 1, 1.5, 3, 50 }
          local exact = outlinesOf(carom.newSpriteShape(0, 0, image))
          local simple = outlinesOf(carom.newSpriteShape(0, 0, image, { tolerance = tolerance }))
          assert.equal(#exact, #simple)
          for i = 1, #exact do
            assertNear(exact[i], simple[i], tolerance)
            assertNear(simple[i], exact[i], tolerance)
          end
        end)
      end
    end)
  end)

  describe("refuses", function()
    local function refused(text, image, options)
      local ok, message = pcall(function() carom.newSpriteShape(0, 0, image, options) end)
      assert.is_false(ok)
      assert.matches("^[^:]*sprite_spec.lua:%d+: bad argument #%d '%a+' to 'newSpriteShape'",
        message)
      assert.matches(text, message, 1, true)
    end

    it("what is not an image", function()
      refused("ImageData, as from love.image.newImageData, expected, got string", "ship.png")
      refused("getDimensions gave 1.5 and 2", art.image(1.5, 2))
      refused("getPixel(0, 0) gave no alpha", art.image(1, 1, function() end))
    end)

    it("options that are wrong", function()
      local image = art.sprite { "##" }
      refused("there is no option 'tolerence'", image, { tolerence = 1 })
      refused("tolerance: must not be negative, got -1", image, { tolerance = -1 })
      refused("threshold: must be from 0 to below 1, as alpha is from 0 to 1, got 128", image,
        { threshold = 128 })
      refused("threshold: number within 1e15 expected, got 'half'", image, { threshold = "half" })
      refused("region: height must be a whole number from 0, got nil", image,
        { region = { 0, 0, 1 } })
      refused("it reaches to 3, 1, outside the image of 2 x 1", image, { region = { 1, 0, 2, 1 } })
    end)

    it("an image past the limits", function()
      refused("8193 x 1 pixels are too many; the limit is 8192 on a side", art.image(8193, 1))
      refused("it has 1089 islands of opaque pixels; the limit is 1024",
        art.image(66, 66, function(x, y) return x % 2 * (y % 2) end))
      refused("the island at 0, 0 has 10201 holes; the limit is 10000",
        art.image(203, 203, function(x, y) return 1 - x % 2 * (y % 2) end))
      local comb = art.image(5002, 2, function(x, y) return math.max(x % 2, y) end)
      refused("the island at 1, 0 needs a higher 'tolerance': too many vertices", comb)
      assert.is_true(#carom.newSpriteShape(0, 0, comb, { tolerance = 1.5 }):getVertices() < 20)
    end)
  end)
end)
