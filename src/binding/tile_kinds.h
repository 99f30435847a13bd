// Reading the kinds of a tile map.
#ifndef CAROM_BINDING_TILE_KINDS_H
#define CAROM_BINDING_TILE_KINDS_H

#include "binding/vertices.h"
#include "geometry/shape/tilemap.h"

// A Lua array that gathers the shaped kinds until the map has memory for them.
typedef struct {
  int index;
  Vec tile_size;
} KindList;

// The kind is at `source.table`. An error names the tile value at `key`, unless that is 0.
CAROM_SHARED TileFill check_tile_kind(lua_State *L, KindList list, VertexSource source, int key);
CAROM_SHARED KindRoom kind_list_room(lua_State *L, KindList list);
CAROM_SHARED void kind_list_copy(lua_State *L, KindList list, TileMap *map);

#endif
