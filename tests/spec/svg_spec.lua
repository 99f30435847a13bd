local carom = require "carom"
local kinds = require "support.kinds"

-- The long side of what is shown is 800 pixels, inside a margin of 16.
local function figures(...)
  local list = {}
  for name, attributes in carom.toSVG(...):gmatch("<(%a+) ([^>]*)/>") do
    if name ~= "rect" then list[#list + 1] = attributes end
  end
  return list
end

local function legend(...)
  local list = {}
  for text in carom.toSVG(...):gmatch("<text [^>]*>(.-)</text>") do list[#list + 1] = text end
  return list
end

local function legendOf(layer)
  return legend(carom.newWorld():add(carom.newCircle(0, 0, 1), layer))[1]
end

describe("carom.toSVG", function()
  it("draws each kind of shape", function()
    local function check(expected, shape) assert.same({ expected }, figures(shape)) end
    check('cx="416" cy="416" r="400"', carom.newCircle(3, 4, 5))
    check('d="M16 16L816 16L816 416L16 416Z"', carom.newRectangle(1, 1, 8, 4))
    check('d="M116 216A100 100 0 0 1 116 16L716 16A100 100 0 0 1 716 216Z"',
      carom.newCapsule(1, 1, 7, 1, 1))
    check('d="M16 116L816 16" fill="none"', carom.newSegment(0, 1, 8, 0))
    check('d="M16 16L816 16L416 116L16 816Z"', carom.newPolygon(9, 9, { 0, 0, 8, 0, 4, 1, 0, 8 }))
    check('d="M16 16L816 16L16 116" fill="none"', carom.newChain(0, 0, { 0, 0, 8, 0, 0, 1 }))
    check('d="M16 16L816 16L16 116L16 16" fill="none"',
      carom.newChain(0, 0, { 0, 0, 8, 0, 0, 1 }, true))
  end)

  it("draws a tile map's outline and none of its seams", function()
    local length = 0
    local outline = figures(carom.newTileMap(0, 0, 1, 1, 2, { 1, 1, 1, 0 }))[1]
    for x1, y1, x2, y2 in outline:gmatch("M(%d+) (%d+)L(%d+) (%d+)") do
      length = length + math.abs(x2 - x1) + math.abs(y2 - y1)
    end
    assert.equal(8 * 400, length)
  end)

  it("follows a shape's angle and scale", function()
    local world = carom.newWorld()
    world:add(carom.newSegment(-4, 0, 4, 0)).angle = math.pi / 2
    world:add(carom.newCircle(0, 0, 1)).scale = 2
    assert.same({ 'd="M216 16L216 816" fill="none"', 'cx="216" cy="416" r="200"' }, figures(world))
  end)

  it("shows shapes of no size, and an empty world", function()
    for _, shape in ipairs {
      carom.newCircle(7, 7, 0), carom.newRectangle(7, 7, 0, 0), carom.newSegment(7, 7, 7, 7),
    } do
      assert.same({ 'cx="16" cy="16" r="1.5"' }, figures(shape))
    end
    for _, length in ipairs { 0, 1e-200 } do
      assert.same(figures(carom.newCircle(0, 0, 2)), figures(carom.newCapsule(0, 0, length, 0, 2)))
    end
    assert.same({}, figures(carom.newWorld()))
    assert.matches('^<svg [^>]*width="%d+" height="%d+".*</svg>\n$', carom.toSVG(carom.newWorld()))
  end)

  it("gives the same picture at any scale and place", function()
    kinds.each(function(shape)
      local picture = carom.toSVG(shape)
      shape.scale = 2 ^ -10
      shape:setPosition(2 ^ 30, -2 ^ 30)
      assert.equal(picture, carom.toSVG(shape))
    end)
  end)

  it("takes every form of filter, for a world and for a shape", function()
    local world = carom.newWorld()
    local shot = world:add(carom.newCircle(0, 0, 1), "shot")
    for _, layer in ipairs { "wall", "shot", "coin" } do world:add(shot:clone(), layer) end
    local function isShot(shape) return shape.layer == "shot" end

    assert.same({ "shot", "wall", "coin" }, legend(world))
    assert.equal(4, #figures(world))
    assert.same({ "wall", "coin" }, legend(world, { "coin", "wall" }))
    for _, filter in ipairs { "shot", { "none", "shot" }, isShot } do
      assert.equal(2, #figures(world, filter))
      assert.equal(1, #figures(shot, filter))
    end
    for _, filter in ipairs { "wall", { "wall" }, function() end } do
      assert.same({}, figures(shot, filter))
    end
  end)

  it("keeps a layer's name as text", function()
    assert.equal("&lt;/text&gt;&lt;script&gt;&amp;amp;]]&gt;", legendOf("</text><script>&amp;]]>"))
    for _, name in ipairs { "", "100%s %1", "\"it's\"", "LÖVE", "敵", "\240\159\154\128" } do
      assert.equal(name, legendOf(name))
    end
  end)

  it("spells out the bytes of a name that XML cannot hold", function()
    assert.equal([[a\000\010\127b]], legendOf("a\0\n\127b"))
    assert.equal([[\255\195é\169]], legendOf("\255\195é\169"))
    assert.equal([[\192\128]], legendOf("\192\128")) -- An overlong form.
    assert.equal([[\237\160\128]], legendOf("\237\160\128")) -- A surrogate.
    assert.equal([[\239\191\191]], legendOf("\239\191\191")) -- U+FFFF.
    assert.equal([[\244\144\128\128]], legendOf("\244\144\128\128")) -- Past the end of Unicode.
  end)
end)
