// The metamethods of shapes.
#include "api/fields.h"
#include "binding/lua/family.h"
#include "binding/lua/membership.h"
#include "binding/lua/openers.h"

#define SHAPE_METHODS lua_upvalueindex(FIRST_EXTRA_UPVALUE)
#define FIELDS_BY_NAME lua_upvalueindex(FIRST_EXTRA_UPVALUE + 1)

// The field that the key at index 2 names, or FIELD_COUNT.
static Field find_field(lua_State *L) {
  lua_pushvalue(L, 2);
  return raw_get(L, FIELDS_BY_NAME) == LUA_TNIL ? FIELD_COUNT : (Field)lua_tointeger(L, -1);
}

static void push_lua_field(lua_State *L, const Body *body, Field field) {
  if (field == FIELD_DATA)
    push_own(L, 1, OWN_DATA);
  else if (field == FIELD_LAYER)
    push_layer_name(L, 1);
  else if (field == FIELD_KIND)
    lua_pushstring(L, kind_name(shape_kind(&body->shape)));
  else if (field == FIELD_PARENT)
    push_parent(L, 1);
  else if (field == FIELD_WORLD)
    push_world_of(L, 1);
  else
    lua_pushnil(L);
}

static NEVER_INLINE int read_field(lua_State *L) {
  const Body *body = check_body(L, 1, "shape");
  Field field = find_field(L);
  double value = field_get(body, field);
  switch (isnan(value) ? VALUE_OF_LUA : field_info(field)->value) {
  case VALUE_NUMBER:
    lua_pushnumber(L, value);
    break;
  case VALUE_INTEGER:
    lua_pushinteger(L, (lua_Integer)value);
    break;
  case VALUE_FLAG:
    lua_pushboolean(L, value != 0);
    break;
  case VALUE_OF_LUA:
    push_lua_field(L, body, field);
    break;
  }
  return 1;
}

// Every method call passes through here, so it does the least that it can.
static int index_shape(lua_State *L) {
  lua_pushvalue(L, 2);
  return raw_get(L, SHAPE_METHODS) == LUA_TNIL ? read_field(L) : 1;
}

static int refuse_unknown_field(lua_State *L, const char *owner) {
  return luaL_error(L, "a %s has no field '%s'; keep your own values in its 'data'", owner,
                    lua_type(L, 2) == LUA_TSTRING   ? lua_tostring(L, 2)
                    : lua_type(L, 2) == LUA_TNUMBER ? push_number_text(L, lua_tonumber(L, 2))
                                                    : type_name(L, 2));
}

static void write_data(lua_State *L, Body *body) {
  if (lua_isnil(L, 3) && !has_own_anchor(body)) return;
  ensure_own_anchor(L, 1, OWN_DATA);
  lua_settop(L, 3);
  pop_into_own(L, 1, OWN_DATA);
}

static int write_field(lua_State *L) {
  Body *body = check_body(L, 1, "shape");
  lua_settop(L, 3);
  Field field = find_field(L);
  if (field == FIELD_COUNT) return refuse_unknown_field(L, "shape");
  const FieldInfo *info = field_info(field);
  if (info->value != VALUE_OF_LUA && isnan(field_get(body, field)))
    return refuse_unknown_field(L, kind_name(shape_kind(&body->shape)));
  if (!info->is_writable) return luaL_error(L, "field '%s' of a shape is read only", info->name);

  if (field == FIELD_DATA) {
    write_data(L, body);
  } else if (field == FIELD_LAYER) {
    check_layer_name(L, 3, "layer");
    set_layer(L, 1, 3);
  } else {
    Source source = argument_at(3, info->name);
    double value =
        info->value == VALUE_FLAG ? check_flag(L, source) : check_number(L, 3, info->name);
    const char *fault = field_write(body, field, value);
    if (fault) bad_number_value(L, source, fault, value);
  }
  return 0;
}

// Joins a label and a number to the string on top.
static void append_number(lua_State *L, const char *label, double number) {
  lua_pushstring(L, label);
  push_number_text(L, number);
  lua_concat(L, 3);
}

static int describe_shape(lua_State *L) {
  const Shape *shape = &check_body(L, 1, "shape")->shape;
  ShapeKind kind = shape_kind(shape);
  bool has_ends = kind_has_ends(kind);
  lua_pushstring(L, kind_name(kind));
  for (int i = 0; i <= has_ends; i++) {
    Vec point = has_ends ? shape->form->placed[i] : shape->position;
    append_number(L, i ? ") to (" : " (", point.x);
    append_number(L, ", ", point.y);
  }
  lua_pushliteral(L, ")");
  lua_concat(L, 2);
  if (kind_has_radius(kind)) append_number(L, " radius ", shape->radius);
  if (kind_has_outline(kind)) append_number(L, " vertices ", form_ring_start(shape->form, 1));
  if (kind == KIND_POLYGON && shape->form->hole_count)
    append_number(L, " holes ", shape->form->hole_count);
  if (kind == KIND_COMPOUND) append_number(L, " parts ", compound_of_form(shape->form)->count);
  if (kind == KIND_RECTANGLE) {
    append_number(L, " size ", shape->form->size.x);
    append_number(L, " x ", shape->form->size.y);
  }
  if (kind == KIND_TILEMAP) {
    append_number(L, " tiles ", tilemap_of_form(shape->form)->columns);
    append_number(L, " x ", tilemap_of_form(shape->form)->rows);
  }
  if (shape->angle != 0) append_number(L, " angle ", shape->angle);
  if (shape->scale != 1) append_number(L, " scale ", shape->scale);
  lua_pushstring(L, shape->flips & FLIP_HORIZONTAL ? " flipX" : "");
  lua_pushstring(L, shape->flips & FLIP_VERTICAL ? " flipY" : "");
  lua_concat(L, 3);
  return 1;
}

static const luaL_Reg shape_metamethods[] = {{"__index", index_shape},
                                             {"__newindex", write_field},
                                             {"__tostring", describe_shape},
                                             {NULL, NULL}};

void open_fields(lua_State *L, const Tables *tables) {
  lua_pushvalue(L, tables->shape_methods);
  lua_createtable(L, 0, 2 * FIELD_COUNT);
  for (Field field = 0; field < FIELD_COUNT; field++) {
    lua_pushinteger(L, field);
    lua_setfield(L, -2, field_info(field)->name);
  }
  open_into(L, tables, tables->shape_metatable, MARK_FIELD, shape_metamethods, 2);
}
