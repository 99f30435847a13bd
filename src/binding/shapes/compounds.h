#ifndef CAROM_BINDING_SHAPES_COMPOUNDS_H
#define CAROM_BINDING_SHAPES_COMPOUNDS_H

#include "binding/lua/objects.h"

// Replaces the table on top with a compound that keeps it. Its parts have passed the checks of
// api/make_compound.h, and nothing else can reach them.
CAROM_SHARED Body *pop_into_compound(lua_State *L, Vec position, int count);

#endif
