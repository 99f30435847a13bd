// A shape's layer, data and world, kept in step between Lua's tables and the core. Shapes and
// worlds are given by their places on the stack, counted from the bottom.
#ifndef CAROM_BINDING_LUA_MEMBERSHIP_H
#define CAROM_BINDING_LUA_MEMBERSHIP_H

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
CAROM_SHARED void push_world_of(lua_State *L, int shape);
CAROM_SHARED void set_layer(lua_State *L, int shape, int name);

// `name` and `data` may hold nil, which keeps what the shape has.
CAROM_SHARED void add_to_world(lua_State *L, int world, int shape, int name, int data);
// The shape is in a world. This cannot fail.
CAROM_SHARED void remove_from_world(lua_State *L, int shape);

// For a restore: puts a shape where it once was, with the label that it had, also out of another
// world. This cannot fail if the label has been reserved.
CAROM_SHARED void return_to_world(lua_State *L, int world, int shape, int label, uint32_t handle,
                                  BodyEntry entry);
CAROM_SHARED void reserve_label(lua_State *L, int world, int label);

// The number of a named layer in the world at `world`, or UNUSED_LAYER.
CAROM_SHARED int layer_number(lua_State *L, int world, int name);

#endif
