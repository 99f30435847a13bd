// The pairs of bodies that overlap, or are about to.
#ifndef CAROM_WORLD_PAIRS_H
#define CAROM_WORLD_PAIRS_H

#include "world/world.h"

#define PAIR_LIMIT (1 << 24)

typedef struct {
  uint32_t a, b; // handles
} Pair;

typedef struct {
  Pair pair;
  double t;
  Vec point, normal;
} SweptPair;

// Each layer is a number, ALL_LAYERS (then both are) or UNUSED_LAYER. Afterwards `found.count` is
// the number of pairs, and the matching call below copies them out, in order.
CAROM_SHARED Status world_find_pairs(World *world, int first, int second);
CAROM_SHARED Pair world_found_pair(const World *world, uint32_t nth);
CAROM_SHARED void world_copy_pairs(const World *world, Pair *pairs);
CAROM_SHARED Status world_find_swept_pairs(World *world, double dt, int first, int second);
CAROM_SHARED void world_copy_swept_pairs(const World *world, SweptPair *pairs);

// Fills `found` with a << bits | b for the ids, a below b, whose extents meet; returns `bits`.
CAROM_SHARED int world_find_neighbours(World *world, Index *index);

static inline bool world_still_has_pair(const World *world, Pair pair, uint64_t next_serial) {
  return world_still_has(world, pair.a, next_serial) && world_still_has(world, pair.b, next_serial);
}

#endif
