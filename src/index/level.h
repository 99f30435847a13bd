// One grid of boxes no larger than its cells, packed by a counting sort.
//
// A box belongs to the cell of its top-left corner. Cell (x, y) is bucket x + y * stride, wrapped,
// so a row of cells is a run of entries and the grid has no edges. Boxes are kept in 64ths of a
// cell, 16 bits a side, which also wrap. Both wrappings can only add candidates, never lose one.
#ifndef CAROM_INDEX_LEVEL_H
#define CAROM_INDEX_LEVEL_H

#include "base/array.h"

#include <math.h>
#include <string.h>

#define STEP_BITS 6
// A kernel reads this many entries at once, also past the last one.
#define LANES 8

// A box by its centre and half its size, so that a circle's is exact.
typedef struct {
  double x, y, half_width, half_height;
} Extent;

// A box by its four sides.
typedef struct {
  double left, top, right, bottom;
} Aabb;

// From the lowest 16 bits up: left, top, ~right, ~bottom.
typedef uint64_t PackedBox;

typedef struct {
  PackedBox box;
  uint32_t id, bucket;
} LevelEntry;

typedef struct {
  double cell, steps_per_unit;
  double largest;         // no box here is wider or taller
  bool is_heap_of_points; // crowded, but with boxes of no size, which cannot overlap
  Aabb bounds;            // of all boxes here
  double farthest;        // from the origin, of what can be put in steps
  double small_half;      // a box up to twice this size can only meet those of two by two cells
  uint32_t reach;         // `largest` in steps, with its rounding
  uint32_t count, bucket_mask, stride;
  Ids starts; // the first entry of each bucket, then the count
  ARRAY(PackedBox) boxes;
  Ids ids, buckets;
  ARRAY(LevelEntry) band_copies; // scratch of large_level.c
  // See level_build_squares. The entries of square n start at first_square + n * LANES.
  bool has_squares;
  uint32_t first_square;
  ARRAY(uint16_t) square_lanes; // a bit for each entry that is in use, or SQUARE_OVERFLOWS
} Level;

#define SQUARE_OVERFLOWS (1 << LANES)

// Boxes to be indexed. Without `ids`, a box's id is its place.
typedef struct {
  const Extent *extents;
  const uint32_t *ids;
  uint32_t count;
} Batch;

static inline double low_of(double a, double b) { return a < b ? a : b; }
static inline double high_of(double a, double b) { return a > b ? a : b; }

// An extent may lie across two cache lines.
ALWAYS_INLINE void prefetch_extent(const Extent *extent) {
  __builtin_prefetch(&extent->x);
  __builtin_prefetch(&extent->half_height);
}

static inline Aabb extent_aabb(Extent e) {
  return (Aabb){e.x - e.half_width, e.y - e.half_height, e.x + e.half_width, e.y + e.half_height};
}

static inline Aabb aabb_join(Aabb a, Aabb b) {
  return (Aabb){low_of(a.left, b.left), low_of(a.top, b.top), high_of(a.right, b.right),
                high_of(a.bottom, b.bottom)};
}

#define AABB_EMPTY ((Aabb){INFINITY, INFINITY, -INFINITY, -INFINITY})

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

// Both axes at once.
typedef double Axes __attribute__((vector_size(16)));
typedef uint64_t Steps __attribute__((vector_size(16)));

static inline Axes axes_abs(Axes v) { return (Axes)((Steps)v << 1 >> 1); }

// The top-left and bottom-right corners of a box, in steps.
typedef struct {
  Steps near, far;
} StepBox;

// Adding this leaves the nearest whole number, offset by a constant, in the low bits.
#define STEP_ROUNDER 0x1.8p52

static inline Steps level_steps(const Level *level, Axes point) {
  return (Steps)(point * level->steps_per_unit + STEP_ROUNDER);
}

static inline StepBox level_step_box(const Level *level, const Extent *extent) {
  Axes centre = {extent->x, extent->y}, half = {extent->half_width, extent->half_height};
  return (StepBox){level_steps(level, centre - half), level_steps(level, centre + half)};
}

static inline uint32_t level_bucket(const Level *level, Steps corner) {
  Steps cell = corner >> STEP_BITS;
  return ((uint32_t)cell[0] + (uint32_t)cell[1] * level->stride) & level->bucket_mask;
}

// The far sides gain a step, so that rounding never parts boxes that meet.
static inline PackedBox pack_box(StepBox box) {
  Steps axes = (box.near & 0xFFFF) | (~(box.far + 1) & 0xFFFF) << 32;
  return axes[0] | axes[1] << 16;
}

// Copies the entries of the two by two cells from each bucket into a square of LANES entries, so
// that a small box needs one comparison in place of two rows. The square of the last bucket always
// overflows. False if there was no memory.
CAROM_SHARED bool level_build_squares(Level *level, Allocator *allocator);

// Updates a box where it stands, if it is here and stays in its cell.
CAROM_SHARED bool level_nudge(Level *level, uint32_t id, Extent from, Extent to);

CAROM_SHARED void level_free(Level *level, Allocator *allocator);

#endif
