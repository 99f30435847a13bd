#include "binding/lua/shape_anchor.h"

Body *new_body(lua_State *L, size_t extra) {
  ShapeObject *object = new_object(L, sizeof *object + extra, STATE_SHAPE_METATABLE);
  *object = (ShapeObject){.tag = tag_value(TAG_SHAPE), .body.weight = 1};
  lua_rawgeti(L, MODULE_STATE, STATE_DEFAULT_LABEL);
  pop_into_anchor(L, -2);
  return &object->body;
}

static bool is_anchored_alone(lua_State *L, int shape) {
  return has_own_anchor(&((ShapeObject *)lua_touserdata(L, shape))->body);
}

void push_own(lua_State *L, int shape, int slot) {
  if (is_anchored_alone(L, shape))
    push_anchored(L, shape, slot);
  else
    lua_pushnil(L);
}

void ensure_own_anchor(lua_State *L, int shape, int last_slot) {
  if (is_anchored_alone(L, shape)) return;
  lua_createtable(L, last_slot, 0);
  if (is_anchored_alone(L, shape)) {
    lua_pop(L, 1);
    return;
  }
  push_anchor(L, shape);
  lua_rawseti(L, -2, OWN_LABEL);
  lua_pushvalue(L, shape);
  lua_pushvalue(L, -2);
  publish_anchor(L);
  pop_into_anchor(L, shape);
  ((ShapeObject *)lua_touserdata(L, shape))->tag = tag_value(TAG_SHAPE_WITH_ANCHOR);
}

void pop_into_own(lua_State *L, int shape, int slot) {
  push_anchor(L, shape);
  lua_insert(L, -2);
  lua_rawseti(L, -2, slot);
  lua_pop(L, 1);
  body_note_entry_change(&((ShapeObject *)lua_touserdata(L, shape))->body);
}

void push_label(lua_State *L, int shape) {
  if (is_anchored_alone(L, shape))
    push_anchored(L, shape, OWN_LABEL);
  else
    push_anchor(L, shape);
}

void pop_into_label(lua_State *L, int shape) {
  if (is_anchored_alone(L, shape))
    pop_into_own(L, shape, OWN_LABEL);
  else
    pop_into_anchor(L, shape);
}

void push_from_label(lua_State *L, int shape, int slot) {
  push_label(L, shape);
  lua_rawgeti(L, -1, slot);
  lua_replace(L, -2);
}

void push_layer_name(lua_State *L, int shape) { push_from_label(L, shape, LABEL_NAME); }
