// The tiles of a map that a shape overlaps, or would pass through.
#ifndef CAROM_GEOMETRY_COLLIDE_TILE_SEARCH_H
#define CAROM_GEOMETRY_COLLIDE_TILE_SEARCH_H

#include "geometry/shape/shape.h"

typedef struct {
  double t;
  int tile;
} TileHit;

// Writes at most `room` hits, and returns how many there are. If all fit, they are in the order
// met, and row by row at one moment. The shape is not a map.
CAROM_SHARED size_t tiles_search(const Shape *map, const Shape *shape, Vec delta, TileHit *hits,
                                 size_t room);

#endif
