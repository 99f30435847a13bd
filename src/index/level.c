#include "index/level.h"

#define NUDGE_SEARCH_LIMIT 32

// Copies LANES entries, of which the later ones are then written over or never used.
static void copy_entries(const Level *level, size_t to, size_t from) {
  memcpy(level->boxes.items + to, level->boxes.items + from, LANES * sizeof(PackedBox));
  memcpy(level->ids.items + to, level->ids.items + from, LANES * sizeof(uint32_t));
}

static uint16_t fill_square(const Level *level, uint32_t bucket) {
  uint32_t below = (bucket + level->stride) & level->bucket_mask;
  if (bucket == level->bucket_mask || below == level->bucket_mask) return SQUARE_OVERFLOWS;
  const uint32_t *upper = level->starts.items + bucket, *lower = level->starts.items + below;
  uint32_t in_upper = upper[2] - upper[0], in_both = in_upper + lower[2] - lower[0];
  if (in_both > LANES) return SQUARE_OVERFLOWS;
  size_t square = level->first_square + (size_t)bucket * LANES;
  copy_entries(level, square, upper[0]);
  copy_entries(level, square + in_upper, lower[0]);
  return (uint16_t)((1 << in_both) - 1);
}

bool level_build_squares(Level *level, Allocator *allocator) {
  if (level->has_squares) return true;
  size_t buckets = (size_t)level->bucket_mask + 1;
  level->first_square = level->count + LANES;
  size_t entries = level->first_square + buckets * LANES;
  if (!ARRAY_RESERVE(allocator, level->boxes, entries) ||
      !ARRAY_RESERVE(allocator, level->ids, entries) ||
      !ARRAY_RESERVE(allocator, level->square_lanes, buckets))
    return false;
  const Level grid = *level;
  for (uint32_t bucket = 0; bucket < buckets; bucket++)
    grid.square_lanes.items[bucket] = fill_square(&grid, bucket);
  level->has_squares = true;
  return true;
}

bool level_nudge(Level *level, uint32_t id, Extent from, Extent to) {
  if (extent_size(to) > level->largest) return false;
  StepBox box = level_step_box(level, &to);
  Steps changed = box.near ^ level_step_box(level, &from).near;
  if ((changed[0] | changed[1]) >> STEP_BITS) return false;

  const uint32_t *start = level->starts.items + level_bucket(level, box.near);
  for (uint32_t at = start[0]; at < start[1] && at < start[0] + NUDGE_SEARCH_LIMIT; at++) {
    if (level->ids.items[at] != id) continue;
    level->boxes.items[at] = pack_box(box);
    level->has_squares = false;
    return true;
  }
  return false;
}

void level_free(Level *level, Allocator *allocator) {
  ARRAY_FREE(allocator, level->starts);
  ARRAY_FREE(allocator, level->boxes);
  ARRAY_FREE(allocator, level->ids);
  ARRAY_FREE(allocator, level->buckets);
  ARRAY_FREE(allocator, level->band_copies);
  ARRAY_FREE(allocator, level->square_lanes);
}
