// Rays and sweeps through a world. They fill `hits`, by t and then in add order.
#ifndef CAROM_WORLD_CASTS_H
#define CAROM_WORLD_CASTS_H

#include "geometry/cast.h"
#include "world/filter.h"

// Without `wants_all`, only the first hit counts.
CAROM_SHARED Status world_raycast(World *world, const Filter *filter, Vec from, Vec to,
                                  bool wants_all);
// Only the first hit counts.
CAROM_SHARED Status world_sweep(World *world, const Filter *filter, const Body *body, Vec delta);

CAROM_SHARED Hit hit_on(const Body *other, const Impact *impact);
// Sorts `hits`, and gives those that are within rounding of one another the same t.
CAROM_SHARED void world_order_hits(World *world);

#endif
