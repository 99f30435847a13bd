// The Lua side of attachments. Each shape of a family keeps its parent and its children alive, also
// outside a world. Shapes are given by their places on the stack, counted from the bottom.
#ifndef CAROM_BINDING_LUA_FAMILY_H
#define CAROM_BINDING_LUA_FAMILY_H

#include "binding/lua/shape_anchor.h"
#include "world/body.h"

// Gives the shape an Attachment, if it has none. It may run a finalizer.
CAROM_SHARED void ensure_attachment(lua_State *L, int shape);

// Pushes nil if it has none.
CAROM_SHARED void push_parent(lua_State *L, int shape);
// Pushes all that hang from the shape, in the order that they were last added, and returns how
// many. It runs no finalizer.
CAROM_SHARED int push_descendants(lua_State *L, int shape);

// None of these can fail. The first takes the parent of a shape that the engine has just linked.
CAROM_SHARED void keep_parent(lua_State *L, int shape, int parent);
CAROM_SHARED void detach_from_parent(lua_State *L, int shape);
CAROM_SHARED void detach_children_outside(lua_State *L, int shape, const World *world);

#endif
