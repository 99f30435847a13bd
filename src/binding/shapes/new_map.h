#ifndef CAROM_BINDING_SHAPES_NEW_MAP_H
#define CAROM_BINDING_SHAPES_NEW_MAP_H

#include "api/make_map.h"
#include "binding/lua/arguments.h"

CAROM_SHARED int new_tile_map(lua_State *L);

// A map that is being made, by the steps below.
typedef struct {
  MapPlan plan;
  int shape;        // its place on the stack. What it needs meanwhile follows it
  Palette *palette; // until the tiles are begun
} MapMaker;

// Takes a plan with no kinds. The caller then sets those in the palette.
CAROM_SHARED Body *push_map_to_make(lua_State *L, MapMaker *maker);
// Pops a shape that is no map, and that nothing else can reach.
CAROM_SHARED ShapeFault pop_into_kinds(lua_State *L, MapMaker *maker, TileFill *fill);
// The caller then puts every tile, and calls tilemap_finish.
CAROM_SHARED TileMap *begin_tiles(lua_State *L, MapMaker *maker);

#endif
