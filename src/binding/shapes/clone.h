#ifndef CAROM_BINDING_SHAPES_CLONE_H
#define CAROM_BINDING_SHAPES_CLONE_H

#include "binding/lua/arguments.h"

// A compound keeps a table of copies of its parts, in the slot where a map keeps its palette.
// Nothing changes them, so its clones share the table.
#define OWN_PARTS OWN_PALETTE

// Pushes a userdata of the size that the shape needs, even if a finalizer changes it meanwhile.
CAROM_SHARED void *push_memory_for(lua_State *L, const Shape *shape, size_t size_of(const Shape *));

// Pushes a copy, in no world, of the shape at an index that counts from the bottom.
CAROM_SHARED Body *push_clone(lua_State *L, int index);

#endif
