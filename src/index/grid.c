#include "index/grid.h"

#include "index/level_build.h"

bool grid_stage(Grid *grid, Allocator *allocator, Extent extent, uint32_t id) {
  return ARRAY_MAKE_ROOM(allocator, grid->staged_ids, 1) &&
         ARRAY_PUSH(allocator, grid->staged, extent) && ARRAY_PUSH(allocator, grid->staged_ids, id);
}

static bool stage_larger(Grid *grid, Allocator *allocator, Batch batch, double cell) {
  for (uint32_t i = 0; i < batch.count; i++)
    if (extent_size(batch.extents[i]) > cell && !grid_stage(grid, allocator, batch.extents[i], i))
      return false;
  return true;
}

// Moves the staged boxes that a level took ahead of the others, and returns where those start.
static uint32_t pass_over_taken(Grid *grid, uint32_t first, double cell) {
  Extent *extents = grid->staged.items;
  uint32_t *ids = grid->staged_ids.items;
  for (uint32_t i = first; i < grid->staged.count; i++) {
    Extent extent = extents[i];
    uint32_t id = ids[i];
    if (extent_size(extent) > cell) continue;
    extents[i] = extents[first];
    ids[i] = ids[first];
    extents[first] = extent;
    ids[first++] = id;
  }
  return first;
}

// The batch is either all that is staged, or has no ids and finds nothing staged.
bool grid_build(Grid *grid, Allocator *allocator, Batch batch, int most_threads) {
  grid->level_count = 0;
  uint32_t first = 0;
  int built = 0;
  for (; batch.count > 0; batch = grid_staged_from(grid, first)) {
    ASSERT(built < LEVEL_LIMIT);
    Level *level = &grid->levels[built];
    if (!level_build(level, allocator, batch, built == LEVEL_LIMIT - 1, most_threads)) return false;
    if (level->count == batch.count)
      first = grid->staged.count;
    else if (batch.ids)
      first = pass_over_taken(grid, first, level->cell);
    else if (!stage_larger(grid, allocator, batch, level->cell))
      return false;
    grid->coarser[built++] = first;
  }
  grid->level_count = built;
  return true;
}

void grid_free(Grid *grid, Allocator *allocator) {
  for (int i = 0; i < LEVEL_LIMIT; i++) level_free(&grid->levels[i], allocator);
  ARRAY_FREE(allocator, grid->staged);
  ARRAY_FREE(allocator, grid->staged_ids);
  grid->level_count = 0;
}
