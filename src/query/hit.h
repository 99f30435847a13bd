// What a cast or a move has met.
#ifndef CAROM_QUERY_HIT_H
#define CAROM_QUERY_HIT_H

#include "geometry/collide/cast.h"
#include "world/world.h"

typedef struct {
  double t;
  Vec point, normal;
  Vec position, direction; // of a mover
  uint32_t other, rank;
  int32_t column, row; // from 1 on a tile map, otherwise 0
  int32_t part;        // from 1 on a compound, otherwise 0
  int32_t response;
  bool inside, tells_inside; // a move's record always tells it
  uint32_t mover;            // set only by a call whose hits are those of several movers
  double slack;              // hits within this much of t are at the same moment
} Hit;

typedef ARRAY(Hit) Hits;
typedef struct {
  Pair pair;
  double t;
  Vec point, normal;
} SweptPair;

// Inline, because a record that is written by fields and then copied whole stalls the processor.
ALWAYS_INLINE Hit hit_on(const Body *other, const Impact *impact) {
  Hit hit = {.t = impact->t,
             .point = impact->spot.point,
             .normal = impact->normal,
             .other = other->handle,
             .rank = body_rank(other)};
  if (shape_kind(&other->shape) == KIND_TILEMAP && impact->spot.part != NO_TILE) {
    int columns = tilemap_of_form(other->shape.form)->columns;
    hit.column = impact->spot.part % columns + 1;
    hit.row = impact->spot.part / columns + 1;
  }
  if (shape_kind(&other->shape) == KIND_COMPOUND) hit.part = impact->spot.part + 1;
  return hit;
}

#endif
