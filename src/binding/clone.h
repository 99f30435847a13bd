#ifndef CAROM_BINDING_CLONE_H
#define CAROM_BINDING_CLONE_H

#include "binding/lua/arguments.h"

// Pushes a copy, in no world, of the shape at an index that counts from the bottom.
CAROM_SHARED Body *push_clone(lua_State *L, int index);

#endif
