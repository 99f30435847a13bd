// The metamethods of shapes.
#include "binding/field.h"

#include "binding/lua/membership.h"
#include "binding/lua/openers.h"
#include "geometry/shape/tilemap.h"

#define SHAPE_METHODS lua_upvalueindex(FIRST_EXTRA_UPVALUE)
#define FIELDS_BY_NAME lua_upvalueindex(FIRST_EXTRA_UPVALUE + 1)

const char *field_name(Field field) {
  static const char *const names[FIELD_COUNT] = {
      "x",     "y",      "vx",    "vy",      "weight", "angle",     "scale",     "radius",
      "width", "height", "layer", "data",    "flipX",  "flipY",     "kind",      "world",
      "ox",    "oy",     "loop",  "columns", "rows",   "tileWidth", "tileHeight"};
  return names[field];
}

// The field that the key at index 2 names, or FIELD_COUNT.
static Field find_field(lua_State *L) {
  lua_pushvalue(L, 2);
  return raw_get(L, FIELDS_BY_NAME) == LUA_TNIL ? FIELD_COUNT : (Field)lua_tointeger(L, -1);
}

static unsigned flip_of_field(Field field) {
  return field == FIELD_FLIP_X ? FLIP_HORIZONTAL : FLIP_VERTICAL;
}

// What a constructor was given, for the kind that has the field.
static bool has_given_field(const Shape *shape, Field field) {
  ShapeKind kind = field >= FIELD_COLUMNS ? KIND_TILEMAP
                   : field == FIELD_LOOP  ? KIND_CHAIN
                                          : KIND_RECTANGLE;
  return field >= FIELD_OX && field < FIELD_COUNT && shape_kind(shape) == kind;
}

static void push_given_field(lua_State *L, const Form *form, Field field) {
  const TileMap *map = tilemap_of_form(form);
  if (field == FIELD_LOOP)
    lua_pushboolean(L, form->outline == OUTLINE_LOOP);
  else if (field <= FIELD_OY)
    lua_pushnumber(L, 0 - (field == FIELD_OX ? form->local[0].x : form->local[0].y));
  else if (field <= FIELD_ROWS)
    lua_pushinteger(L, field == FIELD_COLUMNS ? map->columns : map->rows);
  else
    lua_pushnumber(L, field == FIELD_TILE_WIDTH ? map->tile_size.x : map->tile_size.y);
}

static NEVER_INLINE int read_field(lua_State *L) {
  const Body *body = check_body(L, 1, "shape");
  Field field = find_field(L);
  if (field < NUMBER_FIELDS && field_exists(&body->shape, field))
    lua_pushnumber(L, field_get(body, field));
  else if (field == FIELD_DATA)
    push_own(L, 1, OWN_DATA);
  else if (field == FIELD_LAYER)
    push_layer_name(L, 1);
  else if (field == FIELD_KIND)
    lua_pushstring(L, kind_name(shape_kind(&body->shape)));
  else if (field == FIELD_WORLD)
    push_world_of(L, 1);
  else if (field == FIELD_FLIP_X || field == FIELD_FLIP_Y)
    lua_pushboolean(L, (body->shape.flips & flip_of_field(field)) != 0);
  else if (has_given_field(&body->shape, field))
    push_given_field(L, body->shape.form, field);
  else
    lua_pushnil(L);
  return 1;
}

// Every method call passes through here, so it does the least that it can.
static int index_shape(lua_State *L) {
  lua_pushvalue(L, 2);
  return raw_get(L, SHAPE_METHODS) == LUA_TNIL ? read_field(L) : 1;
}

static void write_number(lua_State *L, Body *body, Field field) {
  const char *name = field_name(field);
  if (!field_exists(&body->shape, field))
    luaL_error(L, "a %s has no field '%s'; keep your own values in its 'data'",
               kind_name(shape_kind(&body->shape)), name);
  double value = field_is_size(field) ? check_size(L, 3, name) : check_number(L, 3, name);
  if (field == FIELD_WEIGHT && value <= 0)
    bad_argument(L, 3, name, "must be above 0, got %s", push_number_text(L, value));
  if (field_is_fixed(body, field, value))
    bad_argument(L, 3, name, "a tile map neither turns nor scales");
  field_set(body, field, value);
}

static void write_flip(lua_State *L, Body *body, Field field) {
  if (!lua_isboolean(L, 3)) bad_type(L, 3, field_name(field), "boolean");
  unsigned others = body->shape.flips & ~flip_of_field(field);
  unsigned flips = lua_toboolean(L, 3) ? others | flip_of_field(field) : others;
  if (flips == body->shape.flips) return;
  if (shape_kind(&body->shape) == KIND_TILEMAP)
    bad_argument(L, 3, field_name(field), "a tile map does not flip");
  body_set_flips(body, flips);
}

static int write_field(lua_State *L) {
  Body *body = check_body(L, 1, "shape");
  lua_settop(L, 3);
  Field field = find_field(L);
  if (field < NUMBER_FIELDS) {
    write_number(L, body, field);
  } else if (field == FIELD_DATA) {
    if (lua_isnil(L, 3) && !has_own_anchor(body)) return 0;
    ensure_own_anchor(L, 1, OWN_DATA);
    lua_settop(L, 3);
    pop_into_own(L, 1, OWN_DATA);
  } else if (field == FIELD_LAYER) {
    check_layer_name(L, 3, "layer");
    set_layer(L, 1, 3);
  } else if (field == FIELD_FLIP_X || field == FIELD_FLIP_Y) {
    write_flip(L, body, field);
  } else if (field < FIELD_OX || has_given_field(&body->shape, field)) {
    luaL_error(L, "field '%s' of a shape is read only", field_name(field));
  } else {
    luaL_error(L, "a shape has no field '%s'; keep your own values in its 'data'",
               lua_type(L, 2) == LUA_TSTRING   ? lua_tostring(L, 2)
               : lua_type(L, 2) == LUA_TNUMBER ? push_number_text(L, lua_tonumber(L, 2))
                                               : type_name(L, 2));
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
  bool has_ends = kind == KIND_CAPSULE || kind == KIND_SEGMENT;
  lua_pushstring(L, kind_name(kind));
  for (int i = 0; i <= has_ends; i++) {
    Vec point = has_ends ? shape->form->placed[i] : shape->position;
    append_number(L, i ? ") to (" : " (", point.x);
    append_number(L, ", ", point.y);
  }
  lua_pushliteral(L, ")");
  lua_concat(L, 2);
  if (kind <= KIND_CAPSULE) append_number(L, " radius ", shape->radius);
  if (kind == KIND_POLYGON || kind == KIND_CHAIN)
    append_number(L, " vertices ", form_ring_start(shape->form, 1));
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
    lua_setfield(L, -2, field_name(field));
  }
  open_into(L, tables, tables->shape_metatable, MARK_FIELD, shape_metamethods, 2);
}
