// Lists of what a shape is made of near a place: a map's tiles, and the edges that are drawn.
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "geometry/collide/tile_search.h"
#include "geometry/edges/edges.h"

// Finds the hits in the module's scratch userdata, which it leaves on the stack.
static size_t search_tiles(lua_State *L, const Shape *map, const Shape *shape, Vec motion) {
  for (;;) {
    lua_rawgeti(L, MODULE_STATE, STATE_TILE_HITS);
    TileHit *hits = lua_touserdata(L, -1);
    size_t room = hits ? raw_length(L, -1) / sizeof *hits : 0;
    size_t count = tiles_search(map, shape, motion, hits, room);
    if (count <= room) return count;
    lua_pop(L, 1);
    lua_newuserdata(L, (count + count / 2) * sizeof *hits);
    lua_rawseti(L, MODULE_STATE, STATE_TILE_HITS);
  }
}

static int query_tiles(lua_State *L) {
  const Shape *map = &check_body(L, 1, "map")->shape;
  if (shape_kind(map) != KIND_TILEMAP) bad_kind(L, 1, "map", "tilemap");
  const Shape *shape = &check_body(L, 2, "shape")->shape;
  if (shape_kind(shape) == KIND_TILEMAP)
    bad_argument(L, 2, "shape", "two tile maps cannot be tested against each other");
  bool moves = !lua_isnoneornil(L, 3) || !lua_isnoneornil(L, 4);
  Vec motion = moves ? check_vec(L, 3, "dx", "dy") : VEC_ZERO;
  prepare_out(L, 5);
  int count = (int)search_tiles(L, map, shape, motion);
  int columns = tilemap_of_form(map->form)->columns;
  const TileHit *hits = lua_touserdata(L, -1);
  for (int i = 0; i < count; i++) {
    lua_pushinteger(L, hits[i].tile % columns + 1);
    lua_rawseti(L, 5, 2 * i + 1);
    lua_pushinteger(L, hits[i].tile / columns + 1);
    lua_rawseti(L, 5, 2 * i + 2);
  }
  clear_tail(L, 5, 2 * count);
  lua_settop(L, 5);
  lua_pushinteger(L, count);
  return 2;
}

static void append_edge(lua_State *L, const Edge *edge, int *count) {
  for (int end = 0; end < 2; end++) put_vec(L, lua_gettop(L), (*count)++, edge->ends[end]);
}

// The ends of the edges of a polygon, compound or map, of all or of those that meet a box. Arcs
// come as chords.
static int list_edges(lua_State *L) {
  const Shape *shape = &check_body(L, 1, "shape")->shape;
  bool has_box = !lua_isnoneornil(L, 2);
  Vec corner = has_box ? check_vec(L, 2, "x", "y") : VEC_ZERO;
  Bounds box = {corner, has_box ? vec_add(corner, check_dimensions(L, 4)) : corner};
  lua_newtable(L);
  Region region = {has_box ? box : shape_bounds(shape), VEC_ZERO, 0};
  region.margin = rounding_of(region.box, shape_bounds(shape));
  ShapeView view;
  EdgeIterator iter;
  int count = 0;
  edges_begin(&iter, shape_with_arcs(shape, ARC_STEP_LIMIT, &view), region);
  for (const Edge *edge; (edge = edges_next(&iter));) append_edge(L, edge, &count);
  if (!shape_is_union(shape)) return 1;
  FOR_CHILDREN(child, shape, &region) {
    if (shape_has_area(child->shape)) continue;
    edges_begin(&iter, child->shape, region);
    for (const Edge *edge; (edge = edges_next(&iter));) append_edge(L, edge, &count);
  }
  return 1;
}

// Whether a polygon has holes or touches itself, so that its vertices do not draw it.
static int has_links(lua_State *L) {
  const Form *form = check_body(L, 1, "shape")->shape.form;
  lua_pushboolean(L, form && form->link_count);
  return 1;
}

static const luaL_Reg survey_methods[] = {{"queryTiles", query_tiles}, {NULL, NULL}};
static const luaL_Reg survey_internals[] = {
    {"edges", list_edges}, {"hasLinks", has_links}, {NULL, NULL}};

void open_surveys(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->shape_methods, MARK_METHOD, survey_methods, 0);
  open_into(L, tables, tables->core, MARK_FUNCTION, survey_internals, 0);
}
