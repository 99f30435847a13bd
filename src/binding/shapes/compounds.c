// Making compounds, and asking about their parts.
#include "binding/shapes/compounds.h"

#include "api/make_compound.h"
#include "binding/lua/membership.h"
#include "binding/lua/openers.h"
#include "binding/lua/results.h"
#include "binding/shapes/clone.h"
#include "binding/shapes/faults.h"
#include "geometry/collide/overlap.h"

enum { ARG_PARTS = 3, COPIES };

static void check_part(lua_State *L, int index, int number) {
  const Body *part = to_body(L, index);
  if (!part)
    bad_argument(L, ARG_PARTS, "parts", "part %d: shape expected, got %s", number,
                 type_name(L, index));
  ShapeFault fault = compound_check_part(shape_kind(&part->shape));
  if (fault.cause != SHAPE_SOUND)
    check_shape_fault(L, (Blame){ARG_PARTS, "parts", lua_pushfstring(L, "part %d: ", number)},
                      fault);
}

Body *pop_into_compound(lua_State *L, Vec position, int count) {
  int copies = lua_gettop(L);
  GivenPart parts[COMPOUND_PART_LIMIT];
  for (int i = 0; i < count; i++, lua_settop(L, copies)) {
    lua_rawgeti(L, copies, i + 1);
    parts[i].body = to_body(L, copies + 1);
    push_layer_name(L, copies + 1);
    parts[i].layer.text = lua_tolstring(L, -1, &parts[i].layer.length);
  }
  Body *body = new_body(L, compound_size_for(parts, count));
  body->shape = compound_make(body_extra(body), position, parts, count);
  lua_insert(L, copies);
  ensure_own_anchor(L, copies, OWN_PARTS);
  pop_into_own(L, copies, OWN_PARTS);
  return body;
}

static int new_compound(lua_State *L) {
  Vec position = check_vec(L, 1, "x", "y");
  if (!lua_istable(L, ARG_PARTS)) bad_type(L, ARG_PARTS, "parts", "table");
  lua_settop(L, ARG_PARTS);
  int count = (int)array_length(L, ARG_PARTS, COMPOUND_PART_LIMIT);
  check_shape_fault(L, (Blame){ARG_PARTS, "parts", ""}, compound_check_count(count));

  lua_createtable(L, count, 0);
  for (int i = 1; i <= count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, ARG_PARTS, i);
    check_part(L, COPIES + 1, i);
    push_clone(L, COPIES + 1);
    lua_rawseti(L, COPIES, i);
  }
  pop_into_compound(L, position, count);
  return 1;
}

static const Shape *check_compound(lua_State *L) {
  const Shape *shape = &check_body(L, 1, "compound")->shape;
  if (shape_kind(shape) != KIND_COMPOUND) bad_kind(L, 1, "compound", "compound");
  return shape;
}

static int get_parts(lua_State *L) {
  int count = compound_of_form(check_compound(L)->form)->count;
  lua_settop(L, 1);
  push_own(L, 1, OWN_PARTS);
  lua_createtable(L, count, 0);
  for (int i = 1; i <= count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, 2, i);
    push_clone(L, 4);
    lua_rawseti(L, 3, i);
  }
  return 1;
}

static int query_parts(lua_State *L) {
  const Shape *compound = check_compound(L), *other = &check_body(L, 2, "shape")->shape;
  prepare_out(L, 3);
  const Compound *parts = compound_of_form(compound->form);
  Bounds bounds = shape_bounds(other);
  bounds = bounds_grow(bounds, rounding_of(bounds, shape_bounds(compound)));
  int count = 0;
  for (int i = 0; i < parts->count; i++) {
    const CompoundChild *part = &parts->children[i];
    if (!bounds_meet(bounds, part->bounds) ||
        !child_overlaps(compound, &(Child){&part->shape, i, i, VEC_ZERO}, other))
      continue;
    lua_pushinteger(L, i + 1);
    lua_rawseti(L, 3, ++count);
  }
  clear_tail(L, 3, count);
  lua_pushinteger(L, count);
  return 2;
}

static const luaL_Reg compound_constructors[] = {{"newCompound", new_compound}, {NULL, NULL}};
static const luaL_Reg compound_methods[] = {
    {"getParts", get_parts}, {"queryParts", query_parts}, {NULL, NULL}};

void open_compounds(lua_State *L, const Tables *tables) {
  open_into(L, tables, tables->module, MARK_FUNCTION, compound_constructors, 0);
  open_into(L, tables, tables->shape_methods, MARK_METHOD, compound_methods, 0);
}
