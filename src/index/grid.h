// Boxes of any sizes, each in the finest level that fits it.
#ifndef CAROM_INDEX_GRID_H
#define CAROM_INDEX_GRID_H

#include "index/level.h"

#define LEVEL_LIMIT 12

typedef struct {
  int level_count;
  Level levels[LEVEL_LIMIT];
  // Boxes on their way in, finest level first. Those from coarser[n] on lie above level n.
  ARRAY(Extent) staged;
  Ids staged_ids;
  uint32_t coarser[LEVEL_LIMIT];
} Grid;

// These give whether there was memory. A grid that failed to build is empty.
CAROM_SHARED bool grid_stage(Grid *grid, Allocator *allocator, Extent extent, uint32_t id);
CAROM_SHARED bool grid_build(Grid *grid, Allocator *allocator, Batch batch, int most_threads);

static inline void grid_clear(Grid *grid) {
  grid->level_count = 0;
  grid->staged.count = grid->staged_ids.count = 0;
}

static inline Batch grid_staged_from(const Grid *grid, uint32_t first) {
  if (first == grid->staged.count) return (Batch){NULL, NULL, 0};
  return (Batch){grid->staged.items + first, grid->staged_ids.items + first,
                 grid->staged.count - first};
}

CAROM_SHARED void grid_free(Grid *grid, Allocator *allocator);

#endif
