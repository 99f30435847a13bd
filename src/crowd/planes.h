// Pairs with a turned or many-sided agent. The exact test of such a pair is dear, so it is made
// once for the plane that best parts the two, and the rounds push them to either side of that.
#ifndef CAROM_CROWD_PLANES_H
#define CAROM_CROWD_PLANES_H

#include "crowd/crowd.h"

// Both agents are convex. Returns the gap between them, or 0 if a round could not tell its sign.
CAROM_SHARED double plane_pair_measure(const Crowd *crowd, PlanePair *plane);

static inline Vec plane_pair_shift(const Crowd *crowd, const PlanePair *plane) {
  return vec_sub(vec_sub(crowd->places[plane->pair.a], crowd->places[plane->pair.b]), plane->apart);
}

// How far the two now are past their plane.
static inline double plane_pair_depth(const Crowd *crowd, const PlanePair *plane) {
  return -plane->gap - vec_dot(plane_pair_shift(crowd, plane), plane->normal);
}

// One round. Returns whether any pair overlapped.
CAROM_SHARED bool crowd_push_planes(const Crowd *crowd);

#endif
