// Rays and sweeps through a world. They fill `hits`, by t and then in add order.
#ifndef CAROM_WORLD_CASTS_H
#define CAROM_WORLD_CASTS_H

#include "geometry/cast.h"
#include "geometry/tilemap.h"
#include "world/filter.h"

// Without `wants_all`, only the first hit counts.
CAROM_SHARED Status world_raycast(World *world, const Filter *filter, Vec from, Vec to,
                                  bool wants_all);
// Only the first hit counts.
CAROM_SHARED Status world_sweep(World *world, const Filter *filter, const Body *body, Vec delta);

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
  return hit;
}

// Sorts `hits`, and gives those that are within rounding of one another the same t.
CAROM_SHARED void world_order_hits(World *world);

#endif
