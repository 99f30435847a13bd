// One grid of boxes no larger than its cells, packed by a counting sort.
//
// A box belongs to the cell of its top-left corner. Cell (x, y) is bucket x + y * stride, wrapped,
// so a row of cells is a run of entries and the grid has no edges. Boxes are kept in 64ths of a
// cell, 16 bits a side, which also wrap. Both wrappings can only add candidates, never lose one.
#ifndef CAROM_INDEX_LEVEL_H
#define CAROM_INDEX_LEVEL_H

#include "index/array.h"

#include <math.h>
#include <string.h>

#define STEP_BITS 6
// A kernel reads this many entries at once, also past the last one.
#define LANES 8

// A box by its centre and half its size, so that a circle's is exact.
typedef struct {
  double x, y, half_width, half_height;
} Extent;

typedef struct {
  double left, top, right, bottom;
} Sides;

// From the lowest 16 bits up: left, top, ~right, ~bottom.
typedef uint64_t PackedBox;

typedef struct {
  double cell, steps_per_unit;
  double largest;         // no box here is wider or taller
  bool is_heap_of_points; // crowded, but with boxes of no size, which cannot overlap
  Sides sides;            // of all boxes here
  double farthest;        // from the origin, of what can be put in steps
  double small_half;      // a box up to twice this size can only meet those of two by two cells
  uint32_t reach;         // `largest` in steps, with its rounding
  uint32_t count, bucket_mask, stride;
  Ids starts; // the first entry of each bucket, then the count
  ARRAY(PackedBox) boxes;
  Ids ids, buckets;
} Level;

// Boxes to be indexed. Without `ids`, a box's id is its place.
typedef struct {
  const Extent *extents;
  const uint32_t *ids;
  uint32_t count;
} Batch;

static inline double low_of(double a, double b) { return a < b ? a : b; }
static inline double high_of(double a, double b) { return a > b ? a : b; }

static inline Sides extent_sides(Extent e) {
  return (Sides){e.x - e.half_width, e.y - e.half_height, e.x + e.half_width, e.y + e.half_height};
}

static inline Sides sides_join(Sides a, Sides b) {
  return (Sides){low_of(a.left, b.left), low_of(a.top, b.top), high_of(a.right, b.right),
                 high_of(a.bottom, b.bottom)};
}

#define SIDES_EMPTY ((Sides){INFINITY, INFINITY, -INFINITY, -INFINITY})

// Wider by enough to make up for the rounding of its sides, and for that of the exact tests.
static inline Extent extent_with_rounding(Extent e) {
  e.half_width += (fabs(e.x) + e.half_width) * 0x1p-50;
  e.half_height += (fabs(e.y) + e.half_height) * 0x1p-50;
  return e;
}

// A box counts as no smaller than this share of its distance from the origin. That keeps every
// coordinate of a level within 2^47 steps, and sends a far stray to a coarser level.
#define LEAST_RELATIVE_SIZE 0x1p-40

static inline double extent_size(Extent e) {
  return high_of(2 * high_of(e.half_width, e.half_height),
                 high_of(fabs(e.x), fabs(e.y)) * LEAST_RELATIVE_SIZE);
}

// Adding 1.5 * 2^52 leaves the nearest whole number, offset by a constant, in the low bits.
static inline uint64_t level_steps(const Level *level, double coordinate) {
  double shifted = coordinate * level->steps_per_unit + 0x1.8p52;
  uint64_t bits;
  memcpy(&bits, &shifted, sizeof bits);
  return bits;
}

static inline uint32_t level_bucket(const Level *level, uint64_t left, uint64_t top) {
  return ((uint32_t)(left >> STEP_BITS) + (uint32_t)(top >> STEP_BITS) * level->stride) &
         level->bucket_mask;
}

// The far sides gain a step, so that rounding never parts boxes that meet.
static inline PackedBox pack_box(uint64_t left, uint64_t top, uint64_t right, uint64_t bottom) {
  return (uint64_t)(uint16_t)left | (uint64_t)(uint16_t)top << 16 |
         (uint64_t)(uint16_t) ~(right + 1) << 32 | (uint64_t)(uint16_t) ~(bottom + 1) << 48;
}

// Takes the boxes whose extent_size is at most the `cell` that it chooses: all, if `takes_all`,
// and always at least one. False if there was no memory.
CAROM_SHARED bool level_build(Level *level, Allocator *allocator, Batch batch, bool takes_all);

// Updates a box where it stands, if it is here and stays in its cell.
CAROM_SHARED bool level_nudge(Level *level, uint32_t id, Extent from, Extent to);

CAROM_SHARED void level_free(Level *level, Allocator *allocator);

#endif
