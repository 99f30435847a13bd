#ifndef CAROM_BINDING_SHAPES_NEW_MAP_H
#define CAROM_BINDING_SHAPES_NEW_MAP_H

#include "binding/lua/arguments.h"

CAROM_SHARED int new_tile_map(lua_State *L);

#endif
