// Tile maps: reading what Lua gives for tiles and kinds.
#include "binding/lua/membership.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "binding/palette.h"
#include "binding/history/tile_history.h"
#include "binding/tile_kinds.h"
#include "world/body.h"

typedef struct {
  uint32_t value;
  TileFill fill;
} Tile;

// A numeric string counts as its number.
static void push_tile_key(lua_State *L, int index) {
  if (lua_isnumber(L, index) && !isnan(lua_tonumber(L, index)))
    lua_pushnumber(L, lua_tonumber(L, index));
  else
    lua_pushvalue(L, index);
}

// Pops a key; gives -1 if `kinds` did not name it.
static int pop_fill(lua_State *L, Palette palette) {
  int fill = raw_get(L, palette.fills) == LUA_TNIL ? -1 : (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return fill;
}

static bool is_tile_id(double number) {
  return number >= 0 && number <= UINT32_MAX && number == (uint32_t)number;
}

// The default kind is kept under a key that no tile can have.
static void push_default_key(lua_State *L, Palette palette) { lua_pushvalue(L, palette.fills); }

static TileFill fill_of_value(lua_State *L, int value, Palette palette) {
  double number = lua_isnumber(L, value) ? lua_tonumber(L, value) : -1;
  if (!lua_toboolean(L, value) || number == 0) return TILE_EMPTY;
  push_tile_key(L, value);
  int fill = pop_fill(L, palette), flips = 0;
  if (fill < 0 && is_tile_id(number) && number > ID_MASK) {
    uint32_t id = (uint32_t)number;
    if (!(id & ID_MASK)) return TILE_EMPTY;
    lua_pushnumber(L, id & ID_MASK);
    fill = pop_fill(L, palette);
    flips = (int)(id >> FLIP_SHIFT);
  }
  if (fill < 0) {
    push_default_key(L, palette);
    fill = pop_fill(L, palette);
  }
  return fill < 0 ? TILE_SOLID : (TileFill)(fill >= TILE_SHAPED ? fill + flips : fill);
}

static uint32_t palette_place(lua_State *L, int value, Palette palette) {
  lua_pushvalue(L, value);
  int place = raw_get(L, palette.places) == LUA_TNIL ? 0 : (int)lua_tointeger(L, -1);
  lua_pop(L, 1);
  if (place) return (uint32_t)place;
  place = (int)raw_length(L, palette.values) + 1;
  lua_pushvalue(L, value);
  lua_rawseti(L, palette.values, place);
  lua_pushvalue(L, value);
  lua_pushinteger(L, place);
  lua_rawset(L, palette.places);
  return (uint32_t)place;
}

// False if the value cannot be a tile.
static bool read_tile(lua_State *L, int value, Palette palette, Tile *tile) {
  int type = lua_type(L, value);
  double number = type == LUA_TNUMBER ? lua_tonumber(L, value) : -1;
  if (type == LUA_TNUMBER ? !within_limit(number) : type != LUA_TSTRING && type != LUA_TBOOLEAN)
    return false;
  bool is_plain = is_tile_id(number) && !((uint32_t)number & IN_PALETTE);
  uint32_t stored = is_plain ? (uint32_t)number : IN_PALETTE | palette_place(L, value, palette);
  // Maps are mostly runs of one value.
  if (stored != tile->value) *tile = (Tile){stored, fill_of_value(L, value, palette)};
  return true;
}

static const char *push_tile_fault(lua_State *L, int value) {
  if (lua_type(L, value) == LUA_TNUMBER) return push_number_fault(L, value);
  return lua_pushfstring(L, "number, string or boolean expected, got %s%s", type_name(L, value),
                         lua_isnoneornil(L, value) ? "; an empty tile is 0 or false" : "");
}

enum { ARG_TILES = 6, ARG_KINDS, ARG_DEFAULT };

// Pushes the list of the shaped kinds.
static void read_kinds(lua_State *L, Palette palette, Vec tile_size) {
  lua_newtable(L);
  KindList list = {lua_gettop(L), tile_size};
  int key = list.index + 1;
  if (!lua_isnil(L, ARG_DEFAULT)) {
    TileFill fill =
        check_tile_kind(L, list, (VertexSource){ARG_DEFAULT, ARG_DEFAULT, "default", ""}, 0);
    lua_settop(L, list.index);
    push_default_key(L, palette);
    lua_pushinteger(L, fill);
    lua_rawset(L, palette.fills);
  }
  if (lua_isnil(L, ARG_KINDS)) return;
  for (lua_pushnil(L); lua_next(L, ARG_KINDS); lua_settop(L, key)) {
    TileFill fill = check_tile_kind(L, list, (VertexSource){key + 1, ARG_KINDS, "kinds", ""}, key);
    push_tile_key(L, key);
    lua_pushinteger(L, fill);
    lua_rawset(L, palette.fills);
  }
}

static bool has_rows(lua_State *L) {
  bool is_nested = raw_get_at(L, ARG_TILES, 1) == LUA_TTABLE;
  lua_pop(L, 1);
  return is_nested;
}

static int count_rows(lua_State *L, int columns, bool is_nested) {
  int most = is_nested ? TILE_LIMIT / columns : TILE_LIMIT;
  int length = (int)array_length(L, ARG_TILES, (size_t)most);
  if (length > most)
    bad_argument(L, ARG_TILES, "tiles", "too many tiles; the limit is 2^26 (%d)", TILE_LIMIT);
  if (length == 0) bad_argument(L, ARG_TILES, "tiles", "the array is empty");
  if (!is_nested && length % columns)
    bad_argument(L, ARG_TILES, "tiles", "%d tiles do not fill whole rows of %d columns", length,
                 columns);
  return is_nested ? length : length / columns;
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

static void read_tiles(lua_State *L, TileMap *map, Palette palette, bool is_nested) {
  int source = lua_gettop(L) + 1, value = source + 1;
  Tile tile = {0, TILE_EMPTY};
  for (int row = 0; row < map->rows; row++, lua_pop(L, 1)) {
    if (is_nested)
      push_row(L, row, map->columns);
    else
      lua_pushvalue(L, ARG_TILES);
    for (int column = 0, at = row * map->columns; column < map->columns;
         column++, at++, lua_pop(L, 1)) {
      int index = (is_nested ? column : at) + 1;
      lua_rawgeti(L, source, index);
      if (!read_tile(L, value, palette, &tile))
        bad_argument(L, ARG_TILES, "tiles", "column %d of row %d, at index %d: %s", column + 1,
                     row + 1, index, push_tile_fault(L, value));
      map->values[at] = tile.value;
      map->fills[at] = tile.fill;
    }
  }
}

static double check_tile_size(lua_State *L, int index, const char *name) {
  double size = check_size(L, index, name);
  if (size == 0) bad_argument(L, index, name, "must be above 0");
  return size;
}

static int new_tile_map(lua_State *L) {
  Vec position = check_vec(L, 1, "x", "y"), size;
  size.x = check_tile_size(L, 3, "tileWidth");
  size.y = check_tile_size(L, 4, "tileHeight");
  TileCount count = {check_whole(L, 5, "columns", 1, TILE_LIMIT), 0};
  lua_settop(L, ARG_DEFAULT);
  if (!lua_istable(L, ARG_TILES)) bad_type(L, ARG_TILES, "tiles", "table");
  if (!lua_isnil(L, ARG_KINDS) && !lua_istable(L, ARG_KINDS))
    bad_type(L, ARG_KINDS, "kinds", "table");
  bool is_nested = has_rows(L);
  count.rows = count_rows(L, count.columns, is_nested);
  // A wrong width is refused before memory is taken for it.
  if (is_nested) push_row(L, 0, count.columns);
  luaL_checkstack(L, 2 * LUA_MINSTACK, "carom");

  Body *body = new_body(L, 0);
  int shape = lua_gettop(L);
  ensure_own_anchor(L, shape, OWN_PALETTE);
  lua_createtable(L, PALETTE_SLOTS, 0);
  for (int slot = 1; slot <= PALETTE_SLOTS; slot++) {
    lua_newtable(L);
    lua_rawseti(L, -2, slot);
  }
  pop_into_own(L, shape, OWN_PALETTE);
  Palette palette = push_palette(L, shape);
  read_kinds(L, palette, size);

  KindList list = {lua_gettop(L), size};
  KindRoom room = kind_list_room(L, list);
  TileMap *map = lua_newuserdata(L, tilemap_size(count, room));
  pop_into_own(L, shape, OWN_FORM);
  body->shape = shape_tilemap(map, position, size, count, room);
  kind_list_copy(L, list, map);
  read_tiles(L, map, palette, is_nested);
  tilemap_finish(map);
  lua_settop(L, shape);
  return 1;
}

static const TileMap *check_map(lua_State *L) {
  const Shape *shape = &check_body(L, 1, "map")->shape;
  if (shape_kind(shape) != KIND_TILEMAP) bad_kind(L, 1, "map", "tilemap");
  return tilemap_of_form(shape->form);
}

static double check_tile_number(lua_State *L, int index, const char *name) {
  double number = check_number(L, index, name);
  if (number != floor(number))
    bad_argument(L, index, name, "must be a whole number, got %s", push_number_text(L, number));
  return number;
}

// An integer wherever Lua has them and they are wide enough.
static void push_whole(lua_State *L, double number) {
  if (sizeof(lua_Integer) < sizeof(int64_t))
    lua_pushnumber(L, number);
  else
    lua_pushinteger(L, (lua_Integer)number);
}

static int get_tile(lua_State *L) {
  const TileMap *map = check_map(L);
  double column = check_tile_number(L, 2, "column"), row = check_tile_number(L, 3, "row");
  if (column < 1 || row < 1 || column > map->columns || row > map->rows) return push_miss(L);
  uint32_t value = map->values[((int)row - 1) * map->columns + (int)column - 1];
  if (value & IN_PALETTE)
    lua_rawgeti(L, push_palette(L, 1).values, (int)(value & ID_MASK));
  else
    push_whole(L, value);
  return 1;
}

static int change_tiles(lua_State *L, TileRange range, int value) {
  lua_settop(L, value);
  Tile tile = {0, TILE_EMPTY};
  if (!read_tile(L, value, push_palette(L, 1), &tile))
    bad_argument(L, value, "value", "%s", push_tile_fault(L, value));
  if (range.left > range.right || range.top > range.bottom) return 0;
  prepare_tile_change(L, 1, range);
  body_fill_tiles(to_body(L, 1), range, tile.value, tile.fill);
  return 0;
}

static int set_tile(lua_State *L) {
  const TileMap *map = check_map(L);
  int column = check_whole(L, 2, "column", 1, map->columns) - 1,
      row = check_whole(L, 3, "row", 1, map->rows) - 1;
  return change_tiles(L, (TileRange){column, row, column, row}, 4);
}

static double check_tile_count(lua_State *L, int index, const char *name) {
  check_size(L, index, name);
  return check_tile_number(L, index, name);
}

static int fill_tiles(lua_State *L) {
  const TileMap *map = check_map(L);
  double left = check_tile_number(L, 2, "column") - 1, top = check_tile_number(L, 3, "row") - 1;
  double right = left + check_tile_count(L, 4, "width");
  double bottom = top + check_tile_count(L, 5, "height");
  return change_tiles(L,
                      (TileRange){(int)clamp(left, 0, map->columns), (int)clamp(top, 0, map->rows),
                                  (int)clamp(right, 0, map->columns) - 1,
                                  (int)clamp(bottom, 0, map->rows) - 1},
                      6);
}

static int to_tile(lua_State *L) {
  const TileMap *map = check_map(L);
  Vec at = tilemap_locate(map, check_vec(L, 2, "x", "y"));
  push_whole(L, at.x + 1);
  push_whole(L, at.y + 1);
  return 2;
}

static const luaL_Reg map_constructors[] = {{"newTileMap", new_tile_map}, {NULL, NULL}};
static const luaL_Reg map_methods[] = {{"getTile", get_tile},
                                       {"setTile", set_tile},
                                       {"fillTiles", fill_tiles},
                                       {"toTile", to_tile},
                                       {NULL, NULL}};

void open_tilemaps(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->module, MARK_FUNCTION, map_constructors, 0);
  open_into(L, tables, tables->shape_methods, MARK_METHOD, map_methods, 0);
}
