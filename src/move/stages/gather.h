// The first stage: finding the neighbours and obstacles near a mover, in no order.
#ifndef CAROM_MOVE_STAGES_GATHER_H
#define CAROM_MOVE_STAGES_GATHER_H

#include "move/stages/mover.h"

// For all positions within a box.
CAROM_SHARED void gather_anew(Mover *mover, Bounds places);

static inline bool is_gathered(const Mover *mover, Vec at) {
  return bounds_meet(mover->gathered, bounds_at(at));
}

static inline void gather_at(Mover *mover, Vec at) {
  if (!is_gathered(mover, at)) gather_anew(mover, bounds_at(at));
}

// For all positions on a line.
CAROM_SHARED void gather_straight(Mover *mover, Vec from, Vec delta);

// For the mover's position and, if the motion is short, all that it can reach by sliding.
CAROM_SHARED void gather_for_slide(Mover *mover, const Motion *motion);

// For a caller which knows that the mover will come near nothing but one edge of a solid.
CAROM_SHARED void gather_edge_alone(Mover *mover, const Body *body, const Edge *edge);

// A long path is gathered a stretch at a time, so that its cost follows what lies near it.
typedef struct {
  Vec from, delta;
  double done, stride; // as shares of the path
} PathGather;

static inline PathGather path_gather(Vec from, Vec delta) {
  return (PathGather){from, delta, -1, 0};
}

// Gathers the next stretch. False once all up to the share `limit` has been.
CAROM_SHARED bool gather_along(Mover *mover, PathGather *path, double limit);

// Whether a point is inside a solid neighbour that is met only by its edges.
CAROM_SHARED bool is_in_outline(const Mover *mover, Vec point);
// Whether the mover at `at` is in a solid in a way that no obstacle need show: it lies within the
// solid's outline, or the solid within its own.
CAROM_SHARED bool neighbour_encloses(Mover *mover, const Neighbour *neighbour, Vec at);
// The first such neighbour, or NULL.
CAROM_SHARED const Neighbour *enclosing_neighbour(Mover *mover, Vec at);

#endif
