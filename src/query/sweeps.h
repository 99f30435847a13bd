// Sweeping many pairs of bodies through one step. Pairs of circles go through vector kernels.
#ifndef CAROM_QUERY_SWEEPS_H
#define CAROM_QUERY_SWEEPS_H

#include "query/hit.h"

static inline bool bodies_sweep(const Body *a, const Body *b, double dt, Impact *impact) {
  return shapes_sweep_both(&a->shape, vec_scale(a->velocity, dt), &b->shape,
                           vec_scale(b->velocity, dt), impact);
}

// By id. A swept extent is centred on the middle of the step.
typedef struct {
  const Extent *at_start, *swept;
} SweptCircles;

// Errs toward keeping a pair, but only by rounding. It reads only packed extents, since the bodies
// are likely not to be in the cache.
CAROM_SHARED void keep_circles_that_may_meet(const Kernel *kernel, SweptCircles a, SweptCircles b,
                                             IdPairs *pairs);

// Takes records that have only their `pair`. Keeps those that meet, in order and with the bits that
// bodies_sweep gives, and returns how many they are.
CAROM_SHARED uint32_t sweep_pairs(const World *world, double dt, SweptPair *pairs, uint32_t count);

#endif
