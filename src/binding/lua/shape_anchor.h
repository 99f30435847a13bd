// What a shape's userdata keeps alive: its label, or an anchor of its own (objects.h). Shapes are
// given by their places on the stack, counted from the bottom.
#ifndef CAROM_BINDING_LUA_SHAPE_ANCHOR_H
#define CAROM_BINDING_LUA_SHAPE_ANCHOR_H

#include "binding/lua/arguments.h"

// Pushes a new shape in the default layer, with `extra` bytes after it. The caller sets `shape`.
CAROM_SHARED Body *new_body(lua_State *L, size_t extra);
static inline void *body_extra(Body *body) { return object_of_body(body) + 1; }

static inline bool has_own_anchor(Body *body) {
  return object_of_body(body)->tag == tag_value(TAG_SHAPE_WITH_ANCHOR);
}
// Pushes a slot of the shape's own anchor, or nil.
CAROM_SHARED void push_own(lua_State *L, int shape, int slot);
// Gives the shape an anchor of its own, with room up to a slot, if it has none.
CAROM_SHARED void ensure_own_anchor(lua_State *L, int shape, int last_slot);
// Pops a value into a slot of the shape's own anchor.
CAROM_SHARED void pop_into_own(lua_State *L, int shape, int slot);

CAROM_SHARED void push_label(lua_State *L, int shape);
CAROM_SHARED void push_layer_name(lua_State *L, int shape);
CAROM_SHARED void push_from_label(lua_State *L, int shape, int slot);
CAROM_SHARED void pop_into_label(lua_State *L, int shape);

#endif
