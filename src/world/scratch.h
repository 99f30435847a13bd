// Working memory that a world keeps between calls, so that a warm frame allocates nothing.
#ifndef CAROM_WORLD_SCRATCH_H
#define CAROM_WORLD_SCRATCH_H

#include "world/mover.h"
#include "world/pairs.h"
#include "world/push_out.h"
#include "world/separate.h"

struct Scratch {
  IdPairs id_pairs;
  ARRAY(SweptPair) swept_pairs;
  Layer merged;
  Index stand_ins[2]; // for extents that are swept or widened

  ARRAY(Vec) points;
  Keys ghost_form;
  ARRAY(Neighbour) neighbours;
  ARRAY(Obstacle) obstacles;
  ARRAY(Touch) touches;
  ARRAY(Passing) passing;
  ARRAY(Border) borders;

  ARRAY(Member) crowd;
};

// NULL if there was no memory.
CAROM_SHARED Scratch *world_scratch(World *world);

static inline void layer_free_arrays(Layer *layer, Workspace *workspace) {
  ARRAY_FREE(&workspace->allocator, layer->bodies);
  ARRAY_FREE(&workspace->allocator, layer->ranks);
  index_free(&layer->index, workspace);
}

static inline void scratch_free_arrays(Scratch *scratch, Workspace *workspace) {
  Allocator *allocator = &workspace->allocator;
  ARRAY_FREE(allocator, scratch->id_pairs);
  ARRAY_FREE(allocator, scratch->swept_pairs);
  layer_free_arrays(&scratch->merged, workspace);
  index_free(&scratch->stand_ins[0], workspace);
  index_free(&scratch->stand_ins[1], workspace);
  ARRAY_FREE(allocator, scratch->points);
  ARRAY_FREE(allocator, scratch->ghost_form);
  ARRAY_FREE(allocator, scratch->neighbours);
  ARRAY_FREE(allocator, scratch->obstacles);
  ARRAY_FREE(allocator, scratch->touches);
  ARRAY_FREE(allocator, scratch->passing);
  ARRAY_FREE(allocator, scratch->borders);
  ARRAY_FREE(allocator, scratch->crowd);
}

#endif
