#include "binding/tile_kinds.h"

#include "binding/clone.h"
#include "geometry/edges/member.h"

#include <string.h>

#define BAD_KIND(L, source, format, ...)                                                           \
  bad_argument(L, (source).argument, (source).name, "%s" format, (source).context, __VA_ARGS__)

// Pushes a compound of the shape's members, as they lie. The shape must not change meanwhile.
static const Compound *push_as_compound(lua_State *L, const Shape *shape, Vec one_way) {
  Region all = {shape_bounds(shape), VEC_ZERO, INFINITY};
  int count = 0;
  size_t size = 0;
  FOR_MEMBERS(counted, shape, &all) {
    count++;
    size += compound_part_size(counted->shape);
  }
  Compound *compound = compound_init(lua_newuserdata(L, compound_base_size(count) + size), count);
  FOR_MEMBERS(member, shape, &all) {
    compound_add(compound, member->shape, vec_is_zero(member->one_way) ? one_way : member->one_way);
  }
  Shape whole = shape_circle(VEC_ZERO, 0);
  whole.form = &compound->form;
  compound_place(&whole);
  return compound;
}

static const Compound *push_shape_kind(lua_State *L, VertexSource source) {
  if (shape_kind(&to_body(L, source.table)->shape) == KIND_TILEMAP)
    BAD_KIND(L, source, "%s", "a tile map cannot be a tile");
  const Body *body = push_clone(L, source.table);
  const Compound *compound = push_as_compound(L, &body->shape, body->one_way);
  for (int i = 0; i < compound->count; i++) {
    const Form *form = compound->members[i].shape.form;
    if (form && (form->count > TILE_PART_POINT_LIMIT || form->link_count > TILE_PART_POINT_LIMIT))
      BAD_KIND(L, source, "too many vertices; the limit for each part of a tile is %d",
               TILE_PART_POINT_LIMIT);
  }
  return compound;
}

static const Compound *push_outline_kind(lua_State *L, VertexSource source) {
  Outline outline = check_outline(L, source, 0, OUTLINE_POLYGON, SLOPE_VERTEX_LIMIT);
  Shape shape = shape_circle(VEC_ZERO, 0);
  void *memory = lua_newuserdata(L, form_size_for_outline(&outline, OUTLINE_POLYGON));
  shape_set_outline(&shape, memory, &outline, OUTLINE_POLYGON);
  return push_as_compound(L, &shape, VEC_ZERO);
}

static const char *push_key_context(lua_State *L, int key) {
  return lua_pushfstring(L, "tile %s: ",
                         lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key)
                         : lua_type(L, key) == LUA_TNUMBER
                             ? push_number_text(L, lua_tonumber(L, key))
                             : type_name(L, key));
}

TileFill check_tile_kind(lua_State *L, KindList list, VertexSource source, int key) {
  int value = source.table, number = (int)raw_length(L, list.index);
  const char *word = lua_type(L, value) == LUA_TSTRING ? lua_tostring(L, value) : "";
  if (!lua_toboolean(L, value)) return TILE_EMPTY;
  if (!strcmp(word, "solid")) return TILE_SOLID;
  if (!strcmp(word, "oneway")) return TILE_ONE_WAY;

  if (key) source.context = push_key_context(L, key);
  if (!lua_istable(L, value) && !to_body(L, value))
    BAD_KIND(L, source, "'solid', 'oneway', false, a shape or vertices expected, got %s",
             *word ? lua_pushfstring(L, "'%s'", word) : type_name(L, value));
  if (number == TILE_KIND_LIMIT)
    bad_argument(L, source.argument, source.name,
                 "more than %d slopes and shapes, which is the limit", TILE_KIND_LIMIT);
  if (lua_istable(L, value))
    push_outline_kind(L, source);
  else
    push_shape_kind(L, source);
  lua_rawseti(L, list.index, number + 1);
  return tile_fill_of_kind(number);
}

static const Compound *listed_compound(lua_State *L, KindList list, int number) {
  lua_rawgeti(L, list.index, number + 1);
  const Compound *compound = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return compound;
}

KindRoom kind_list_room(lua_State *L, KindList list) {
  KindRoom room = {(int)raw_length(L, list.index), 0};
  for (int i = 0; i < room.count; i++) {
    const Compound *compound = listed_compound(L, list, i);
    if (!tile_kind_for(compound, list.tile_size).count) room.compounds_size += compound->size;
  }
  return room;
}

void kind_list_copy(lua_State *L, KindList list, TileMap *map) {
  size_t used = 0;
  for (int i = 0; i < map->kind_count; i++) {
    const Compound *compound = listed_compound(L, list, i);
    TileKind *kind = &map->kinds[i];
    *kind = tile_kind_for(compound, list.tile_size);
    if (kind->count) continue;
    kind->compound_at = used;
    memcpy((void *)tile_compound(map, kind), compound, compound->size);
    used += compound->size;
  }
}
