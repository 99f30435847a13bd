// The Lua objects of store/tile_versions.h. Maps are given by their places on the stack, counted
// from the bottom.
#ifndef CAROM_BINDING_HISTORY_TILE_HISTORY_H
#define CAROM_BINDING_HISTORY_TILE_HISTORY_H

#include "binding/history/nodes.h"
#include "store/tile_versions.h"

// Call this last before changing tiles. It can fail, and run a finalizer.
CAROM_SHARED void prepare_tile_change(lua_State *L, int map, TileRange range);

// Wants the nodes for save_tiles. False if it had to make something instead.
CAROM_SHARED bool want_tiles(const LuaPool *pool, int map);
CAROM_SHARED void save_tiles(const LuaPool *pool, int map);
// Pushes and retains the root of the newest version.
CAROM_SHARED Node *push_tile_root(lua_State *L, int map);
// Takes the root from a slot of a table.
CAROM_SHARED void restore_tiles(const LuaPool *pool, int map, int table, int slot);

#endif
