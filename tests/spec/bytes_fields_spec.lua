-- No field of the engine may be left out of the hash and the bytes. This reads the structs from
-- their headers, and a new field fails here until it is listed: with a change that it must tell
-- apart, or with the reason why it need not be stored. To store one, see docs/format.md.
local carom = require "carom"
local twinOf = require "support.twin"
local utils = require "pl.utils"

local DART = { 0, 0, 8, -6, 5, 0, 8, 6 }

-- Each takes a world with the shapes a, b and c, and whether to make the second of two variants.
-- Those differ in the field alone.
local function field(name, value)
  return function(_, isSecond, a) if isSecond then a[name] = value end end
end

local function either(first, second)
  return function(world, isSecond) world:add((isSecond and second or first):clone()) end
end

-- In a parent of no size an offset does not show in the child's own fields.
local function link(change)
  return function(_, isSecond, a, b, c)
    a:attach(b, 1, 2)
    if isSecond then change(a, b, c) end
    b.scale, c.scale = 0, 0
  end
end

local function rule(first, second)
  return function(world, isSecond) world:setRule("default", isSecond and second or first) end
end

local function newMap(...) return carom.newTileMap(0, 0, 8, 8, 2, ...) end
local function newCompound(...) return carom.newCompound(0, 0, { ... }) end
local function newPolygon(...) return carom.newPolygon(0, 0, ...) end

local DERIVED = "follows from what is stored"
local OWN = "is this world's own bookkeeping, on which no result depends"
local IN_CALL = "is set only in a call's filter, and never in a rule"
local IN_VIEW = "is set only in a passing copy"

local SQUARE, DOT = { 0, 0, 9, 0, 9, 9, 0, 9 }, carom.newCircle(0, 0, 1)
local PLAIN_MAP = newMap { 1, 2 }

local STRUCTS = {
  { "world/world.h", "Body",
    layer = field("layer", "other"), velocity = field("vy", 1), shape = field("x", 1),
    is_sensor = field("sensor", true), is_disabled = field("enabled", false),
    weight = field("weight", 2),
    one_way = function(_, isSecond, a) a:setOneWay(isSecond and 1 or -1, 0) end,
    attachment = function(_, isSecond, a, b) if isSecond then a:attach(b) end end,
    id = OWN, handle = OWN, serial = OWN },
  { "geometry/shape/form.h", "Shape",
    position = field("y", 1), radius = field("radius", 2), scale = field("scale", 2),
    angle = field("angle", 1), flips = field("flipY", true), form = either(DOT, newPolygon(DART)),
    scaled_radius = DERIVED },
  { "geometry/shape/form.h", "Form",
    kind = either(carom.newSegment(0, 0, 4, 4), carom.newCapsule(0, 0, 4, 4, 0)),
    count = either(carom.newChain(0, 0, DART), carom.newChain(0, 0, { 0, 0, 8, -6, 5, 0 })),
    first_given = either(newPolygon(SQUARE), newPolygon { 9, 0, 9, 9, 0, 9, 0, 0 }),
    reversed = either(newPolygon(SQUARE), newPolygon { 0, 0, 0, 9, 9, 9, 9, 0 }),
    outline = either(carom.newChain(0, 0, DART), carom.newChain(0, 0, DART, true)),
    hole_count = either(newPolygon(SQUARE), newPolygon(SQUARE, { { 1, 1, 2, 1, 1, 2 } })),
    ["local"] = either(carom.newRectangle(0, 0, 2, 2), carom.newRectangle(0, 0, 2, 2, 1, 0)),
    size = either(carom.newRectangle(0, 0, 2, 2), carom.newRectangle(0, 0, 2, 3)),
    leaves = DERIVED, link_count = DERIVED, convex = DERIVED, closed = DERIVED, is_box = DERIVED,
    is_union = DERIVED, has_one_way = OWN, hides_one_way = IN_VIEW, arc_steps = IN_VIEW,
    bounds = DERIVED, placed = DERIVED, tree = DERIVED, links = DERIVED, rotation = DERIVED },
  { "geometry/shape/compound.h", "Compound",
    count = either(newCompound(DOT), newCompound(DOT, DOT)),
    children = either(newCompound(DOT), newCompound(carom.newCircle(0, 1, 1))),
    form = DERIVED, corners = DERIVED, origins = DERIVED, size = DERIVED, groups = DERIVED },
  { "geometry/shape/tilemap.h", "TileMap",
    tile_size = either(PLAIN_MAP, carom.newTileMap(0, 0, 8, 9, 2, { 1, 2 })),
    columns = either(newMap { 1, 1 }, carom.newTileMap(0, 0, 8, 8, 3, { 1, 1, 1 })),
    rows = either(newMap { 1, 1 }, newMap { 1, 1, 1, 1 }),
    values = either(PLAIN_MAP, newMap { 1, 3 }),
    kinds = either(newMap({ 1, 2 }, { [9] = DART }), newMap({ 1, 2 }, { [9] = DOT })),
    form = DERIVED, corners = DERIVED, grid = DERIVED, overhang = DERIVED, kind_count = DERIVED,
    size = DERIVED, compounds_size = DERIVED, fills = DERIVED, top_level = DERIVED,
    marks = DERIVED },
  { "world/palette.h", "Palette",
    default_fill = either(PLAIN_MAP, newMap({ 1, 2 }, nil, "oneway")),
    kind_count = either(PLAIN_MAP, newMap({ 1, 2 }, { unused = false })),
    entries = either(newMap { 1, "a" }, newMap { 1, "b" }),
    level = OWN, load = OWN, entry_end = OWN, first_free = OWN, next_serial = OWN, text_end = OWN },
  { "world/attachment.h", "Attachment",
    state = link(function(a) a:detach() end),
    root = DERIVED, first_child = DERIVED, next_sibling = DERIVED },
  { "world/attachment.h", "AttachmentState",
    parent = link(function(a, _, c) a:attach(c, 1, 2) end),
    offset = link(function(a) a.x = 5 end),
    own_velocity = link(function(a) a.vx = 1 end) },
  { "world/attachment.h", "Placement",
    position = link(function(a) a.y = 5 end), angle = link(function(a) a.angle = 1 end),
    scale = link(function(a) a.scale = 2 end), flips = link(function(a) a.flipX = true end) },
  { "query/rules.h", "Rules",
    known = function(_, isSecond)
      return carom.newWorld { a = { [isSecond and "b" or "c"] = false } }
    end,
    ruled = rule(nil, {}), rules = rule({}, { "default" }),
    is_saved = OWN, count = OWN, room = OWN, places = OWN },
  { "query/rules.h", "Rule", responses = rule({ a = "push" }, { a = "yield" }), solids = DERIVED },
  { "query/filter.h", "Filter",
    layers = rule({ "a" }, { "b" }), responses = rule("touch", "bounce"),
    names_layers = rule({ default = "touch" }, "touch"),
    kind = DERIVED, names_unused = IN_CALL, verdict_count = IN_CALL, is_for_mover = IN_CALL,
    verdicts = IN_CALL, first_new_serial = IN_CALL, omits_one_way = IN_CALL, exceptions = IN_CALL },
  { "world/world.h", "World",
    is_strict = function(_, isSecond)
      local world = carom.newWorld(isSecond and {} or nil)
      world:add(DOT:clone())
      return world
    end,
    rules = rule(nil, "slide"),
    bodies = function(world, isSecond, a) world:remove(isSecond and a or DOT) end,
    roster = function(world, isSecond, a)
      a.x = 1
      if isSecond and world:remove(a) then world:add(a) end
    end,
    known_layers = DERIVED, occupied = DERIVED, special_layers = DERIVED, special_count = DERIVED,
    count = DERIVED, workspace = OWN, dirty = OWN, layers = OWN, layer_count = OWN,
    free_handles = OWN, removals = OWN, next_serial = OWN, changes = OWN, changed_layers = OWN,
    restore_serial = OWN },
}

local function fieldsOf(source, struct)
  source = source:gsub("//[^\n]*", "")
  local body = source:match("struct " .. struct .. " (%b{})")
    or source:match("(%b{}) " .. struct .. ";")
  local names = {}
  body = body:gsub("%b()", ""):gsub("%b[]", ""):gsub(":%s*%d+", "")
  for declarator in body:gmatch("[^,;]+[,;]") do
    names[#names + 1] = declarator:match("([%w_]+)%s*.$")
  end
  table.sort(names)
  return names
end

local function newVariant(change, isSecond)
  local world = carom.newWorld()
  local function add() return world:add(DOT:clone()) end
  return change(world, isSecond, add(), add(), add()) or world
end

for _, struct in ipairs(STRUCTS) do
  describe("struct " .. struct[2], function()
    local listed = {}
    for name in pairs(struct) do listed[#listed + 1] = type(name) == "string" and name or nil end
    table.sort(listed)

    it("has just the fields that are listed here", function()
      assert.same(listed, fieldsOf(assert(utils.readfile("src/" .. struct[1])), struct[2]))
    end)

    for _, name in ipairs(listed) do
      if type(struct[name]) == "function" then
        it("has its " .. name .. " hashed, stored and read back", function()
          local first, second = newVariant(struct[name], false), newVariant(struct[name], true)
          assert.not_equal(first:hash(), second:hash())
          assert.not_equal(first:serialize(), (second:serialize()))
          twinOf(first)
          twinOf(second)
        end)
      end
    end
  end)
end
