-- What carom.deserialize refuses, and in which words.
local carom = require "carom"
local brute = require "support.safety.brute"
local newRandom = require "support.random"
local newSample = require "support.sample_world"
local stored = require "support.stored"
local twinOf = require "support.twin"

local count, numbers = stored.count, stored.numbers

local function refusal(bytes)
  local ok, message = pcall(carom.deserialize, bytes, false)
  return ok and "it was taken" or message
end

local function assertRefused(words, bytes)
  local message = refusal(bytes)
  assert(message:find("#1 'bytes' to 'deserialize' %(they are " .. words), message)
end

local function replaced(bytes, at, byte)
  return bytes:sub(1, at - 1) .. string.char(byte % 256) .. bytes:sub(at + 1)
end

local SAMPLE = newSample():serialize()

describe("bytes that met with an accident", function()
  it("are called cut, wherever they end", function()
    for length = 0, #SAMPLE - 1 do assertRefused("cut short", SAMPLE:sub(1, length)) end
    assertRefused("cut short, after 100 of " .. #SAMPLE .. " bytes", SAMPLE:sub(1, 100))
  end)

  it("are called damaged, whichever has changed or been added", function()
    for at = 9, #SAMPLE do
      assertRefused("damaged", replaced(SAMPLE, at, SAMPLE:byte(at) + 2 ^ (at % 8)))
    end
    assertRefused("damaged", SAMPLE .. "\n")
  end)

  it("are called no world without the signature", function()
    for _, bytes in ipairs { "{}", SAMPLE:gsub("\r\n", "\n"), (SAMPLE:gsub("\n", "\r\n")) } do
      assertRefused("not a world", bytes)
    end
  end)
end)

describe("bytes of a later version", function()
  it("are called so", function()
    assertRefused("of a later version of the format, 1000; this carom reads up to",
      stored.seal("anything", 1000))
  end)
end)

local LAYER = "\0\1\1a\0" -- not strict; one layer, with no rule
local function shape(kind, fields, rest, link)
  return count(kind) .. count(fields) .. numbers(0, 0) .. rest .. "\0" .. (link or "")
end
local function world(...) return LAYER .. count(select("#", ...)) .. table.concat { ... } end
local function ring(...) return count(select("#", ...) / 2) .. numbers(...) end
local function link(parent, scale) return count(parent) .. numbers(0, 0, 0, scale or 1) .. "\0" end
local function map(columns, rows, rest, fields, ownLink)
  return shape(8, fields or 0, numbers(8, 8) .. count(columns) .. count(rows) .. rest, ownLink)
end
local ONE, SQUARE = numbers(1), ring(0, 0, 9, 0, 9, 9, 0, 9)
local CIRCLE, TILES = shape(1, 0, ONE), "\1\0\1\1\0" -- solid by default; no kinds; all `true`

describe("invalid bytes with a good checksum", function()
  it("differ here only in their fault from some that are taken", function()
    local bytes = world(CIRCLE, shape(5, 0, "\0" .. SQUARE), map(2, 2, TILES),
      shape(1, 512, ONE, link(1)), shape(7, 0, "\1" .. CIRCLE))
    assert.equal(5, carom.deserialize(stored.seal(bytes)):count())
  end)

  local family, zigzag = { CIRCLE }, {}
  for i = 2, 1025 do family[i] = shape(1, 512, ONE, link(1)) end
  for i = 1, 257 do zigzag[i] = numbers(i, i % 2) end

  for _, case in ipairs {
    { "2 stands for no kind of world", "\2\0\0" },
    { "they end before", "" },
    { "they go on after the last shape", world(CIRCLE) .. "\0" },
    { "a count has no end", "\0" .. ("\128"):rep(20) },
    { "a count of 257 is past its limit", "\0" .. count(257) .. ("\0"):rep(600) },
    { "layer 0 is named twice", "\0\2\1a\1a\0\0\0" },
    { "the rules do not know the layer 'default'", "\1\1\1a\0\0" },
    { "3 stands for no form of rule", "\0\1\1a\3\0" },
    { "0 stands for no response", "\0\1\1a\1\0\0" },
    { "7 stands for no response", "\0\1\1a\2\1\0\7\0" },
    { "there is no layer 1", "\0\1\1a\2\1\1\1\0" },
    { "shape 1: there is no layer 0", "\0\0\1" .. CIRCLE },
    { "shape 2: 9 stands for no kind of shape", world(CIRCLE, shape(9, 0, ONE)) },
    { "fields that it cannot have: 1024", world(shape(1, 1024, ONE)) },
    { "must be finite, got nan", world("\1\0" .. numbers(0 / 0, 0, 1) .. "\0") },
    { "must be at most 1e15", world("\1\0" .. numbers(0, 2e15, 1) .. "\0") },
    { "must not be negative, got %-1", world(shape(1, 0, numbers(-1))) },
    { "must be finite, got inf", world(shape(1, 1, numbers(math.huge, 1))) },
    { "must not be negative, got %-2", world(shape(1, 2, numbers(-2, 1))) },
    { "one%-way side has no direction", world(shape(1, 16, numbers(0, 0, 1))) },
    { "at most 1e15, got 2e%+15", world(shape(1, 32, numbers(2e15, 0, 1))) },
    { "must be above 0, got 0", world(shape(1, 64, numbers(0, 1))) },
    { "must not be negative, got %-3", world(shape(2, 0, numbers(0, 0, 1, 1, -3))) },
    { "at most 1e15, got 3e%+15", world(shape(3, 0, numbers(0, 0, 1, 3e15))) },
    { "must not be negative, got %-4", world(shape(4, 0, numbers(1, -4, 0, 0))) },
    { "has no area", world(shape(5, 0, "\0" .. ring(0, 0, 1, 1, 2, 2))) },
    { "has no area", world(shape(5, 0, "\0\0" .. ONE)) },
    { "crosses itself", world(shape(5, 0, "\0" .. ring(0, 0, 9, 9, 9, 0, 0, 9))) },
    { "hole 1 crosses", world(shape(5, 0, "\1" .. ring(5, 5, 20, 5, 5, 8) .. SQUARE)) },
    { "at least 2 different", world(shape(6, 0, "\0" .. ring(1, 1, 1, 1))) },
    { "2 is neither true nor false", world(shape(6, 0, "\2" .. SQUARE)) },
    { "is empty", world(shape(7, 0, "\0" .. ONE)) },
    { "a compound cannot be a part", world(shape(7, 0, "\1" .. shape(7, 0, "\1" .. CIRCLE))) },
    { "a tilemap cannot be a part", world(shape(7, 0, "\1" .. map(2, 2, TILES))) },
    { "cannot have: 512", world(shape(7, 0, "\1" .. shape(1, 512, ONE, link(1)))) },
    { "cannot have: 4", world(map(2, 2, TILES, 4)) },
    { "must be above 0, got 0", world(shape(8, 0, numbers(0, 8) .. "\2\2" .. TILES)) },
    { "a map cannot have 0 tiles", world(map(0, 2, TILES)) },
    { "a map cannot have 67117056 tiles", world(map(8192, 8193, TILES)) },
    { "4 stands for no kind of tile", world(map(2, 2, "\4\0\1\1\0")) },
    { "a tile map cannot be a tile", world(map(2, 2, "\3" .. map(2, 2, TILES))) },
    { "each part of a tile is 256",
      world(map(2, 2, "\3" .. shape(6, 0, "\0" .. count(257) .. table.concat(zigzag)))) },
    { "5 stands for no type of tile value", world(map(2, 2, "\1\0\1\5\0")) },
    { "must be finite, got nan", world(map(2, 2, "\1\0\1\2" .. numbers(0 / 0) .. "\0")) },
    { "a tile has value 1 out of turn", world(map(2, 2, "\1\0\0\0")) },
    { "a tile has value 2 out of turn", world(map(2, 2, "\1\0\1\1\2")) },
    { "no tile has value 2", world(map(2, 2, "\1\0\2\0\1\0")) },
    { "shape 2, and there is none", world(shape(1, 512, ONE, link(2))) },
    { "shape 0, and there is none", world(shape(1, 512, ONE, link(0))) },
    { "must not be negative, got %-5", world(CIRCLE, shape(1, 512, ONE, link(1, -5))) },
    { "shape 2: parents cannot form a circle",
      world(shape(1, 512, ONE, link(2)), shape(1, 512, ONE, link(1))) },
    { "a tile map cannot be attached", world(CIRCLE, map(2, 2, TILES, 512, link(1))) },
    { "shape 1025: its family has too many", LAYER .. count(1025) .. table.concat(family) },
  } do
    it("are refused: " .. case[1], function()
      assertRefused("invalid: .*" .. case[1], stored.seal(case[2]))
    end)
  end

  it("are refused before memory is taken, if they are short and claim much", function()
    local function kilobytesFor(bytes)
      collectgarbage()
      collectgarbage("stop")
      local before = collectgarbage("count")
      local message = refusal(bytes)
      local taken = collectgarbage("count") - before
      collectgarbage("restart")
      return taken, message
    end
    local forEmptyWorld = kilobytesFor(carom.newWorld():serialize())
    for label, claim in pairs {
      shapes = LAYER .. count(2 ^ 26) .. CIRCLE,
      name = "\0\1" .. count(2 ^ 31),
      tiles = world(map(8192, 8192, TILES)),
      values = world(map(64, 64, "\1\0" .. count(4096) .. ("\0"):rep(600))),
      kinds = world(map(2, 2, "\1" .. count(2 ^ 31))),
      text = world(map(2, 2, "\1\0\1\3" .. count(2 ^ 30))),
      vertices = world(shape(5, 0, "\0" .. count(10000) .. SQUARE)),
      holes = world(shape(5, 0, count(50000) .. SQUARE)),
      parts = world(shape(7, 0, count(1024) .. CIRCLE)),
    } do
      local taken, message = kilobytesFor(stored.seal(claim))
      assert.matches("invalid: .*they end before all that they announce", message, label)
      assert.is_true(taken < forEmptyWorld + 6, label .. " took " .. taken)
    end
  end)

  it("are refused or give a sound world, whichever byte has changed", function()
    local random, own, taken = newRandom(1), stored.unseal(SAMPLE), 0
    for at = 1, #own do
      local bytes = stored.seal(replaced(own, at, own:byte(at) + random:pick { 1, -1, 128, 77 }))
      local ok, result = pcall(carom.deserialize, bytes)
      if not ok then assertRefused("invalid", bytes) end
      taken = taken + (ok and 1 or 0)
      if ok and taken % 8 == 0 then brute.checkSound((twinOf(result))) end
    end
    assert.is_true(taken > 500 and taken < #own - 100, taken)
  end)
end)
