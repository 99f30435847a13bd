// One tile of a map as shapes of its own.
#ifndef CAROM_GEOMETRY_SHAPE_TILE_H
#define CAROM_GEOMETRY_SHAPE_TILE_H

#include "geometry/shape/tilemap.h"

// A part of a tile, before it is placed.
typedef struct {
  const Shape *shape; // of a compound's child; NULL for a solid tile or a slope
  TileFill fill;
  Bounds cell;
  Bounds bounds; // of the part as placed, to within rounding
  Vec one_way;   // or zero
} TilePart;

// Room for a placed part. The limit holds for its links too.
typedef struct {
  Form form;
  Vec points[TILE_PART_POINT_LIMIT];
  Bounds tree[2 * TILE_PART_POINT_LIMIT / EDGES_PER_LEAF];
} TileForm;

// A placed polygon with more points than this is met edge by edge, so that a mover can keep a copy
// of each piece that it meets.
#define TILE_WHOLE_POINTS 4

CAROM_SHARED int tilemap_part_count(const TileMap *map, int column, int row);
CAROM_SHARED TilePart tilemap_part(const TileMap *map, int column, int row, int nth);
// The shape can be asked about, but not changed.
CAROM_SHARED Shape tilemap_place_part(const TileMap *map, const TilePart *part, TileForm *scratch);

// The kind for a placed compound, which is a slope where it can be.
CAROM_SHARED TileKind tile_kind_for(const Compound *compound, Vec tile_size);
// False unless a tile is a fitted ramp. `cut` is open on its right.
CAROM_SHARED bool tile_as_ramp(const TileMap *map, Bounds cell, int tile, Edge *cut, Vec *heel);

#endif
