// What a world's watchers remember, for its snapshots. The world is at index 1, and a snapshot is
// given by its place on the stack.
#ifndef CAROM_BINDING_HISTORY_WATCHERS_H
#define CAROM_BINDING_HISTORY_WATCHERS_H

#include "binding/lua/objects.h"

// Does all that can fail. False if it may have run a finalizer, and must run again.
CAROM_SHARED bool prepare_to_save_watchers(lua_State *L, int snapshot);
CAROM_SHARED void save_watchers(lua_State *L, int snapshot);
CAROM_SHARED void restore_watchers(lua_State *L, int snapshot);

#endif
