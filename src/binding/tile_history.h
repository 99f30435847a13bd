// The versions of a map's tiles. They are the map's own, since it can change outside any world.
// Nothing is copied until it changes: a version lacks the tiles that are as they were when the map
// was first saved, and the map keeps those aside before it overwrites them.
//
// Maps are given by their places on the stack, counted from the bottom.
#ifndef CAROM_BINDING_TILE_HISTORY_H
#define CAROM_BINDING_TILE_HISTORY_H

#include "binding/ledger.h"
#include "geometry/shape/tilemap.h"

// Call this last before changing tiles. It can fail, and run a finalizer.
CAROM_SHARED void prepare_tile_change(lua_State *L, int map, TileRange range);

// Wants the nodes for push_saved_tiles. False if it had to make something instead.
CAROM_SHARED bool want_tiles(const Pool *pool, int map);
// Pushes the root of the tiles as they are now, or false, with one more holder.
CAROM_SHARED Node *push_saved_tiles(const Pool *pool, int map);
// Takes the root from a slot of a table.
CAROM_SHARED void restore_tiles(const Pool *pool, int map, int table, int slot);

#endif
