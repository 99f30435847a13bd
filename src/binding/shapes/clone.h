#ifndef CAROM_BINDING_SHAPES_CLONE_H
#define CAROM_BINDING_SHAPES_CLONE_H

#include "binding/lua/arguments.h"

// A compound keeps a table of copies of its parts, in the slot where a map keeps its palette.
// Nothing changes them, so its clones share the table. The copies of a map's kinds are shared
// too, as the anchor of its form.
#define OWN_PARTS OWN_PALETTE

// Pushes a copy, in no world, of the shape at an index that counts from the bottom.
CAROM_SHARED Body *push_clone(lua_State *L, int index);

#endif
