#include "binding/bytes/stored_shapes.h"

#include "api/make_compound.h"
#include "api/make_outline.h"
#include "binding/lua/membership.h"
#include "binding/lua/palettes.h"
#include "binding/shapes/compounds.h"
#include "binding/shapes/new_map.h"
#include "binding/shapes/vertices.h"

static Blame blame_bytes(const Loader *loader) {
  const char *context = "they are invalid: ";
  if (loader->place)
    context = lua_pushfstring(loader->L, "%sshape %d: ", context, (int)loader->place);
  return (Blame){1, "bytes", context};
}

void bad_bytes(Loader *loader) {
  lua_State *L = loader->L;
  Blame blame = blame_bytes(loader);
  BLAME(L, blame, "%s",
        lua_pushfstring(L, loader->decoder.fault, push_number_text(L, loader->decoder.number)));
}

static void check_stored(const Loader *loader, ShapeFault fault) {
  if (fault.cause != SHAPE_SOUND) check_shape_fault(loader->L, blame_bytes(loader), fault);
}

// Pushes the memory of a finished ring.
static Ring *push_stored_ring(Loader *loader, OutlineKind kind, const Holes *holes) {
  int count = (int)decode_count(&loader->decoder, LEAST_POINT, OUTLINE_VERTEX_LIMIT);
  check_decoded(loader);
  Ring *ring = ring_begin(lua_newuserdata(loader->L, ring_size(count, holes)), count, holes);
  for (int i = 0; i < count; i++) ring->outline.points[i] = decode_point(&loader->decoder);
  check_decoded(loader);
  check_stored(loader, ring_finish(ring, kind, OUTLINE_VERTEX_LIMIT));
  return ring;
}

// Pushes a table that keeps their memory alive.
static void push_stored_holes(Loader *loader, Holes *holes) {
  int count = (int)decode_count(&loader->decoder, LEAST_RING, POLYGON_VERTEX_LIMIT);
  if (count) lua_newtable(loader->L);
  for (int i = 1; i <= count; i++) {
    if (!holes_add(holes, push_stored_ring(loader, OUTLINE_POLYGON, NULL)))
      check_stored(loader, shape_fault(SHAPE_TOO_MANY_WITH_HOLES));
    lua_rawseti(loader->L, -2, i);
  }
}

static Body *push_stored_outline(Loader *loader, const ShapeFields *fields) {
  lua_State *L = loader->L;
  Body *body = new_body(L, 0);
  body->shape = shape_circle(fields->position, 0);
  int shape = lua_gettop(L);
  OutlineKind kind = OUTLINE_POLYGON;
  Holes holes = {0};
  if (fields->kind == KIND_POLYGON)
    push_stored_holes(loader, &holes);
  else
    kind = decode_whole(&loader->decoder, 1, "%s is neither true nor false") ? OUTLINE_LOOP
                                                                             : OUTLINE_PATH;
  Ring *ring = push_stored_ring(loader, kind, kind == OUTLINE_POLYGON ? &holes : NULL);
  set_outline(L, shape, &ring->outline, kind);
  lua_settop(L, shape);
  return body;
}

// Leaves the fields to the caller.
static Body *push_stored_plain(Loader *loader, const ShapeFields *fields) {
  check_decoded(loader);
  check_stored(loader, compound_check_part(fields->kind));
  if (kind_has_outline(fields->kind)) return push_stored_outline(loader, fields);
  Body *body = new_body(loader->L, decoded_form_size(fields->kind));
  body->shape = decode_small_shape(&loader->decoder, fields, body_extra(body));
  check_decoded(loader);
  return body;
}

// The part is on top.
static void give_layer_and_data(Loader *loader, int nth) {
  lua_State *L = loader->L;
  int part = lua_gettop(L);
  LayerName layer = decode_text(&loader->decoder);
  check_decoded(loader);
  lua_pushlstring(L, layer.text, layer.length);
  set_layer(L, part, part + 1);
  if (loader->part_data && raw_get_at(L, loader->part_data, (int)loader->place) == LUA_TTABLE &&
      raw_get_at(L, -1, nth) != LUA_TNIL) {
    ensure_own_anchor(L, part, OWN_DATA);
    pop_into_own(L, part, OWN_DATA);
  }
  lua_settop(L, part);
}

// Of any shape but a map. It leaves the fields to the caller.
static Body *push_stored_form(Loader *loader, const ShapeFields *fields, ShapeRole role_of_parts) {
  if (fields->kind != KIND_COMPOUND) return push_stored_plain(loader, fields);
  lua_State *L = loader->L;
  int count = (int)decode_count(&loader->decoder, LEAST_SHAPE, COMPOUND_PART_LIMIT);
  check_decoded(loader);
  check_stored(loader, compound_check_count(count));
  lua_createtable(L, count, 0);
  for (int i = 1; i <= count; i++) {
    ShapeFields own;
    decode_fields(&loader->decoder, role_of_parts, &own);
    fields_apply(&own, push_stored_plain(loader, &own));
    if (role_of_parts == ROLE_PART) give_layer_and_data(loader, i);
    lua_rawseti(L, -2, i);
  }
  return pop_into_compound(L, fields->position, count);
}

static TileFill read_stored_kind(Loader *loader, MapMaker *maker) {
  TileFill fill = decode_fill(&loader->decoder);
  if (fill != TILE_SHAPED) return fill;
  ShapeFields fields;
  decode_fields(&loader->decoder, ROLE_TILE, &fields);
  if (fields.kind == KIND_TILEMAP) check_stored(loader, shape_fault(SHAPE_MAP_AS_TILE));
  fields_apply(&fields, push_stored_form(loader, &fields, ROLE_TILE));
  check_stored(loader, pop_into_kinds(loader->L, maker, &fill));
  return fill;
}

static TileValue read_stored_value(Loader *loader, int shape, Palette **palette, bool is_key) {
  TileValue value = decode_tile_value(&loader->decoder, is_key);
  check_decoded(loader);
  reserve_palette(loader->L, shape, palette, palette_load_of(&value));
  return value;
}

static Body *push_stored_map(Loader *loader, const ShapeFields *fields) {
  lua_State *L = loader->L;
  Decoder *decoder = &loader->decoder;
  MapMaker maker = {.plan = decode_map_plan(decoder, fields)};
  check_decoded(loader);
  Body *body = push_map_to_make(L, &maker);
  maker.palette->default_fill = read_stored_kind(loader, &maker);
  for (uint32_t left = decode_count(decoder, LEAST_KIND, UINT32_MAX); left > 0; left--) {
    TileValue key = read_stored_value(loader, maker.shape, &maker.palette, true);
    palette_set_kind(maker.palette, &key, read_stored_kind(loader, &maker));
  }
  uint32_t tiles = (uint32_t)(maker.plan.count.columns * maker.plan.count.rows);
  uint32_t count = decode_count(decoder, LEAST_VALUE, tiles);
  check_decoded(loader);

  TileMap *map = begin_tiles(L, &maker);
  Tile *legend = lua_newuserdata(L, count * sizeof *legend);
  for (uint32_t i = 0; i < count; i++) {
    TileValue value = read_stored_value(loader, maker.shape, palette_link(map), false);
    legend[i] = palette_add(*palette_link(map), &value);
  }
  decode_tiles(decoder, map, legend, count);
  check_decoded(loader);
  tilemap_finish(map);
  lua_settop(L, maker.shape);
  return body;
}

Body *push_stored_shape(Loader *loader, ShapeFields *fields) {
  decode_fields(&loader->decoder, ROLE_IN_WORLD, fields);
  Body *body = fields->kind == KIND_TILEMAP ? push_stored_map(loader, fields)
                                            : push_stored_form(loader, fields, ROLE_PART);
  fields_apply(fields, body);
  return body;
}
