// Checks a tile map and makes it, in the caller's memory. Gather its shaped kinds and name all its
// kinds in a palette. Then begin the map, put every tile, and call tilemap_finish.
#ifndef CAROM_API_MAKE_MAP_H
#define CAROM_API_MAKE_MAP_H

#include "api/shape_fault.h"
#include "world/given.h"

typedef struct ShapedKind ShapedKind;

// The kinds that are slopes or shapes, until the map has memory for them. It starts as zeros.
typedef struct {
  ShapedKind *last;
  int count;
} ShapedKinds;

typedef struct {
  Vec position, tile_size; // the size is above 0
  TileCount count;
  ShapedKinds kinds;
  KindRoom kind_room; // set by map_size_for
} MapPlan;

// Whether so many tiles make a map, given 1 to TILE_LIMIT columns.
CAROM_SHARED ShapeFault map_check_count(int columns, int64_t tiles);

CAROM_SHARED size_t shaped_kind_size(const Shape *shape);
// Takes the shape as it lies. It is no map, and the map will keep pointing to it.
CAROM_SHARED ShapeFault shaped_kinds_add(ShapedKinds *kinds, void *memory, const Body *given,
                                         TileFill *fill);

CAROM_SHARED size_t map_size_for(MapPlan *plan);
CAROM_SHARED Shape map_begin(void *memory, const MapPlan *plan, Palette *palette);

static inline void map_put(TileMap *map, int index, Tile tile) {
  if (tile.value & TILE_IN_PALETTE) palette_count_use(*palette_link(map), tile.value);
  map->values[index] = tile.value;
  map->fills[index] = tile.fill;
}

#endif
