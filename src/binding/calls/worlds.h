#ifndef CAROM_BINDING_CALLS_WORLDS_H
#define CAROM_BINDING_CALLS_WORLDS_H

#include "binding/lua/objects.h"

// Pushes an empty world with no rules.
CAROM_SHARED World *push_new_world(lua_State *L);

#endif
