// A shape's layer, data and world, kept in step between Lua's tables and the core. Shapes and
// worlds are given by their places on the stack, counted from the bottom.
#ifndef CAROM_BINDING_LUA_MEMBERSHIP_H
#define CAROM_BINDING_LUA_MEMBERSHIP_H

#include "binding/lua/layers.h"
#include "binding/lua/shape_anchor.h"

CAROM_SHARED void push_world_of(lua_State *L, int shape);
CAROM_SHARED void set_layer(lua_State *L, int shape, int name);

// `name` and `data` may hold nil, which keeps what the shape has. Its family comes along.
CAROM_SHARED void add_to_world(lua_State *L, int world, int shape, int name, int data);
// Adds many shapes to a world that has never had one, and that no finalizer can reach. `push_next`
// pushes a new shape, and returns the number of its layer.
typedef int NextShape(void *context);
CAROM_SHARED void fill_new_world(lua_State *L, int world, int count, NextShape *push_next,
                                 void *context);
// The shape is in a world. Those that hang from it go too, and it is detached from its parent.
CAROM_SHARED void remove_with_family(lua_State *L, int shape);
// Takes out one shape, whatever its family. This cannot fail.
CAROM_SHARED void remove_from_world(lua_State *L, int shape);

// For a restore: puts a shape where it once was, with the label that it had, also out of another
// world. This cannot fail if the label has been reserved.
CAROM_SHARED void return_to_world(lua_State *L, int world, int shape, int label, uint32_t handle,
                                  BodyEntry entry);

#endif
