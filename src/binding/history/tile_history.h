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
// These take the anchor of the leaf of the map's form, which leads to its saved tiles.
CAROM_SHARED void fill_tile_slots(lua_State *L, int map, Node *leaf, int leaf_anchor);
CAROM_SHARED void restore_tiles(const LuaPool *pool, int map, int leaf_anchor);

#endif
