// The order of a crowd's agents: by tier of size, by row, along the row, and then as they were
// added. It keeps neighbours together in memory, follows from the world's state alone, and serves
// as a grid that needs no bounds.
#ifndef CAROM_CROWD_ROWS_H
#define CAROM_CROWD_ROWS_H

#include "world/world.h"

// Each tier has agents up to TIER_RATIO times smaller than those before it. The last has the rest.
#define TIER_RATIO 3
#define TIER_LIMIT 16

// What is read of a body in add order, in which bodies lie near each other on the heap. For a
// circle it is all that a crowd needs.
typedef struct {
  Body *body; // NULL if it is no agent
  Extent extent;
  Vec velocity;
  double weight;
} Listed;

// What some extents span. Their size is the longer of their half sides.
typedef struct {
  Bounds centres;
  Vec largest; // half sides
  double least_size;
} Spread;

#define SPREAD_EMPTY ((Spread){BOUNDS_EMPTY, VEC_ZERO, INFINITY})

static inline double half_size_of(Extent extent) {
  return greater(extent.half_width, extent.half_height);
}

static inline Spread spread_of(Extent extent) {
  return (Spread){bounds_at((Vec){extent.x, extent.y}),
                  {extent.half_width, extent.half_height},
                  half_size_of(extent)};
}

static inline Spread spread_join(Spread a, Spread b) {
  return (Spread){bounds_join(a.centres, b.centres),
                  {greater(a.largest.x, b.largest.x), greater(a.largest.y, b.largest.y)},
                  lesser(a.least_size, b.least_size)};
}

typedef struct {
  Spread spread;
  Vec cells_per_unit, first_cell;
  double most_per_cell; // that could lie there without piling up
  uint32_t first_row, end_row;
} Tier;

typedef struct {
  uint64_t number;
  uint32_t first; // agent
} Row;

typedef struct {
  Tier tiers[TIER_LIMIT];
  int tier_count;
  Keys order;      // by agent: its place in the list that was sorted, in the low half
  Keys columns;    // by agent
  ARRAY(Row) rows; // those with agents, and one past the last
} Rows;

// `spread` is that of the agents in the list. False without memory.
CAROM_SHARED bool rows_sort(Rows *rows, Allocator *allocator, const Listed *listed, uint32_t count,
                            Spread spread);
CAROM_SHARED void rows_free(Rows *rows, Allocator *allocator);

// Moves a pointer past the items, of `count` from it, for which `is_before` holds of `probe`. It
// has no branch to guess.
// NOLINTBEGIN(bugprone-macro-parentheses): this declares a variable.
#define SKIP_SORTED(pointer, count, probe, is_before)                                              \
  for (size_t left = (count); left > 0; left /= 2) {                                               \
    __typeof__(pointer) probe = (pointer) + (left - 1) / 2;                                        \
    (pointer) += -(size_t)(is_before) & (left + 1) / 2;                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)

// The row that holds an agent.
CAROM_SHARED const Row *row_of_agent(const Rows *rows, uint32_t agent);

// Goes through the agents of one tier that may meet a box, a row at a time.
typedef struct {
  const Row *row, *end_row;
  const uint64_t *columns;
  uint64_t last_row, first_column, last_column;
  uint32_t first, end; // the agents that were last found
} RowSearch;

CAROM_SHARED RowSearch rows_search(const Rows *rows, const Tier *tier, Bounds box);
CAROM_SHARED bool rows_next(RowSearch *search);

#endif
