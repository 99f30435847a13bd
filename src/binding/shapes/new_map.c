// carom.newTileMap: reading the tables of kinds and tiles.
#include "binding/shapes/new_map.h"

#include "binding/lua/membership.h"
#include "binding/shapes/clone.h"
#include "binding/shapes/tile_values.h"
#include "binding/shapes/vertices.h"

#include <string.h>

enum { ARG_TILES = 6, ARG_KINDS, ARG_DEFAULT, NEW_MAP };

// Two tables follow a new map on the stack, with something for each shaped kind.
enum { AFTER_MAP_GIVEN = 1, AFTER_MAP_MEMORY };

Body *push_map_to_make(lua_State *L, MapMaker *maker) {
  Body *body = new_body(L, 0);
  maker->shape = lua_gettop(L);
  ensure_own_anchor(L, maker->shape, OWN_PALETTE);
  maker->palette = give_palette(L, maker->shape);
  lua_newtable(L);
  lua_newtable(L);
  return body;
}

ShapeFault pop_into_kinds(lua_State *L, MapMaker *maker, TileFill *fill) {
  const Body *given = to_body(L, -1);
  void *memory = lua_newuserdata(L, shaped_kind_size(&given->shape));
  int number = maker->plan.kinds.count + 1;
  lua_rawseti(L, maker->shape + AFTER_MAP_MEMORY, number);
  lua_rawseti(L, maker->shape + AFTER_MAP_GIVEN, number);
  return shaped_kinds_add(&maker->plan.kinds, memory, given, fill);
}

TileMap *begin_tiles(lua_State *L, MapMaker *maker) {
  palette_finish_kinds(maker->palette);
  TileMap *map = lua_newuserdata(L, map_size_for(&maker->plan));
  lua_pushvalue(L, maker->shape + AFTER_MAP_GIVEN);
  pop_into_anchor(L, -2);
  pop_into_own(L, maker->shape, OWN_FORM);
  to_body(L, maker->shape)->shape = map_begin(map, &maker->plan, maker->palette);
  return map;
}

static void push_slope(lua_State *L, int vertices, Blame blame) {
  Outline outline = check_outline(L, vertices, blame, 0, OUTLINE_POLYGON, SLOPE_VERTEX_LIMIT);
  Body *slope = new_body(L, form_size_for_outline(&outline, OUTLINE_POLYGON));
  slope->shape = shape_circle(VEC_ZERO, 0);
  shape_set_outline(&slope->shape, body_extra(slope), &outline, OUTLINE_POLYGON);
}

// A kind has no use for data, so it does not keep that alive.
static void push_copy_as_kind(lua_State *L, int shape) {
  if (!has_own_anchor(push_clone(L, shape))) return;
  lua_pushnil(L);
  pop_into_own(L, lua_gettop(L) - 1, OWN_DATA);
}

static const char *push_key_context(lua_State *L, int key) {
  return lua_pushfstring(L, "tile %s: ",
                         lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key)
                         : lua_type(L, key) == LUA_TNUMBER
                             ? push_number_text(L, lua_tonumber(L, key))
                             : type_name(L, key));
}

// An error names the tile value at `key`, unless that is 0. May leave values on the stack.
static TileFill check_tile_kind(lua_State *L, MapMaker *maker, int value, Blame blame, int key) {
  const char *word = lua_type(L, value) == LUA_TSTRING ? lua_tostring(L, value) : "";
  if (!lua_toboolean(L, value)) return TILE_EMPTY;
  if (!strcmp(word, "solid")) return TILE_SOLID;
  if (!strcmp(word, "oneway")) return TILE_ONE_WAY;

  if (key) blame.context = push_key_context(L, key);
  const Body *body = to_body(L, value);
  if (!body && !lua_istable(L, value))
    BLAME(L, blame, "'solid', 'oneway', false, a shape or vertices expected, got %s",
          *word ? lua_pushfstring(L, "'%s'", word) : type_name(L, value));
  if (body && shape_kind(&body->shape) == KIND_TILEMAP)
    check_shape_fault(L, blame, shape_fault(SHAPE_MAP_AS_TILE));
  if (body)
    push_copy_as_kind(L, value);
  else
    push_slope(L, value, blame);
  TileFill fill = TILE_EMPTY;
  check_shape_fault(L, blame, pop_into_kinds(L, maker, &fill));
  return fill;
}

static void read_kinds(lua_State *L, MapMaker *maker) {
  if (!lua_isnil(L, ARG_DEFAULT))
    maker->palette->default_fill =
        check_tile_kind(L, maker, ARG_DEFAULT, (Blame){ARG_DEFAULT, "default", ""}, 0);
  if (lua_isnil(L, ARG_KINDS)) return;
  int key = lua_gettop(L) + 1;
  for (lua_pushnil(L); lua_next(L, ARG_KINDS); lua_settop(L, key)) {
    TileFill fill = check_tile_kind(L, maker, key + 1, (Blame){ARG_KINDS, "kinds", ""}, key);
    TileValue value;
    if (!to_tile_value(L, key, &value)) continue;
    reserve_tile_value(L, NEW_MAP, &maker->palette, key, &value);
    palette_set_kind(maker->palette, &value, fill);
  }
}

static bool has_rows(lua_State *L) {
  bool is_nested = raw_get_at(L, ARG_TILES, 1) == LUA_TTABLE;
  lua_pop(L, 1);
  return is_nested;
}

static int count_rows(lua_State *L, int columns, bool is_nested) {
  int per_entry = is_nested ? columns : 1;
  int64_t tiles = (int64_t)array_length(L, ARG_TILES, (size_t)(TILE_LIMIT / per_entry)) * per_entry;
  check_shape_fault(L, (Blame){ARG_TILES, "tiles", ""}, map_check_count(columns, tiles));
  return (int)(tiles / columns);
}

// Pushes a row of a nested array.
static void push_row(lua_State *L, int row, int columns) {
  if (raw_get_at(L, ARG_TILES, row + 1) != LUA_TTABLE)
    bad_argument(L, ARG_TILES, "tiles", "row %d: table expected, got %s", row + 1,
                 type_name(L, -1));
  int length = (int)array_length(L, lua_gettop(L), TILE_LIMIT);
  if (length != columns)
    bad_argument(L, ARG_TILES, "tiles", "row %d has %d tiles, but there are %d columns", row + 1,
                 length, columns);
}

static void read_tiles(lua_State *L, TileMap *map, bool is_nested) {
  int source = lua_gettop(L) + 1, value = source + 1;
  Palette **palette = palette_link(map);
  Tile tile = EMPTY_TILE;
  for (int row = 0; row < map->rows; row++, lua_pop(L, 1)) {
    if (is_nested)
      push_row(L, row, map->columns);
    else
      lua_pushvalue(L, ARG_TILES);
    for (int column = 0, at = row * map->columns; column < map->columns;
         column++, at++, lua_pop(L, 1)) {
      int index = (is_nested ? column : at) + 1;
      lua_rawgeti(L, source, index);
      if (!read_tile(L, NEW_MAP, palette, value, &tile))
        bad_argument(L, ARG_TILES, "tiles", "column %d of row %d, at index %d: %s", column + 1,
                     row + 1, index, push_tile_fault(L, value));
      map_put(map, at, tile);
    }
  }
}

static double check_tile_size(lua_State *L, int index, const char *name) {
  double size = check_size(L, index, name);
  if (size == 0) bad_argument(L, index, name, "must be above 0");
  return size;
}

int new_tile_map(lua_State *L) {
  MapPlan plan = {.position = check_vec(L, 1, "x", "y")};
  plan.tile_size.x = check_tile_size(L, 3, "tileWidth");
  plan.tile_size.y = check_tile_size(L, 4, "tileHeight");
  plan.count.columns = check_whole(L, 5, "columns", 1, TILE_LIMIT);
  lua_settop(L, ARG_DEFAULT);
  if (!lua_istable(L, ARG_TILES)) bad_type(L, ARG_TILES, "tiles", "table");
  if (!lua_isnil(L, ARG_KINDS) && !lua_istable(L, ARG_KINDS))
    bad_type(L, ARG_KINDS, "kinds", "table");
  bool is_nested = has_rows(L);
  plan.count.rows = count_rows(L, plan.count.columns, is_nested);
  // A wrong width is refused before memory is taken for it.
  if (is_nested) push_row(L, 0, plan.count.columns);
  lua_settop(L, ARG_DEFAULT);
  luaL_checkstack(L, 2 * LUA_MINSTACK, "carom");

  MapMaker maker = {.plan = plan};
  push_map_to_make(L, &maker);
  read_kinds(L, &maker);
  TileMap *map = begin_tiles(L, &maker);
  read_tiles(L, map, is_nested);
  tilemap_finish(map);
  lua_settop(L, NEW_MAP);
  return 1;
}
