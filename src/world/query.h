// Which bodies are at a place.
#ifndef CAROM_WORLD_QUERY_H
#define CAROM_WORLD_QUERY_H

#include "world/filter.h"

// These fill `found`, in add order.
CAROM_SHARED Status world_list(World *world, const Filter *filter);
// Never finds `self`, which may be NULL.
CAROM_SHARED Status world_query(World *world, const Filter *filter, const Shape *shape,
                                const Body *self);

// Fills `hits` with one at most, whose `t` is the distance.
CAROM_SHARED Status world_nearest(World *world, const Filter *filter, Vec point, double limit);

// Fills `candidates` with the ids in a layer that may meet a box.
static inline void layer_query(Layer *layer, Extent box) {
  World *world = layer->world;
  world_got(world, index_query(&layer->index, &world->workspace, &box, &world->candidates));
}

#endif
