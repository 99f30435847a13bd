// The methods that read and change the tiles of a map.
#include "binding/history/tile_history.h"
#include "binding/lua/openers.h"
#include "binding/shapes/new_map.h"
#include "binding/shapes/tile_values.h"
#include "world/body.h"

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

static int get_tile(lua_State *L) {
  const TileMap *map = check_map(L);
  double column = check_tile_number(L, 2, "column"), row = check_tile_number(L, 3, "row");
  if (column < 1 || row < 1 || column > map->columns || row > map->rows) return push_miss(L);
  push_tile_value(L, 1, map, ((int)row - 1) * map->columns + (int)column - 1);
  return 1;
}

static int change_tiles(lua_State *L, const TileMap *map, TileRange range, int index) {
  lua_settop(L, index);
  TileValue value;
  if (!to_tile_value(L, index, &value) || !within_limit(value.number))
    bad_argument(L, index, "value", "%s", push_tile_fault(L, index));
  if (range.left > range.right || range.top > range.bottom) return 0;
  Palette **palette = palette_link(map);
  Tile tile = EMPTY_TILE;
  // Either step can run a finalizer, which may take the value or its room away.
  for (bool is_reserved = false;; is_reserved = true) {
    prepare_tile_change(L, 1, range);
    if (palette_find(*palette, &value, &tile)) break;
    if (is_reserved && palette_has_room(*palette, palette_load_of(&value))) {
      tile = palette_add(*palette, &value);
      break;
    }
    reserve_tile_value(L, 1, palette, index, &value);
  }
  body_fill_tiles(to_body(L, 1), range, tile.value, tile.fill);
  shrink_palette(L, 1, palette);
  return 0;
}

static int set_tile(lua_State *L) {
  const TileMap *map = check_map(L);
  int column = check_whole(L, 2, "column", 1, map->columns) - 1,
      row = check_whole(L, 3, "row", 1, map->rows) - 1;
  return change_tiles(L, map, (TileRange){column, row, column, row}, 4);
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
  return change_tiles(L, map,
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
