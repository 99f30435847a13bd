// An obstacle: one convex part of a body, as one convex piece of a mover sees it. These are the
// questions about such a pair. In all of them, `at` is the mover's position.
#ifndef CAROM_MOVE_STAGES_OBSTACLE_H
#define CAROM_MOVE_STAGES_OBSTACLE_H

#include "geometry/collide/part.h"
#include "query/filter.h"

// A convex piece of a mover, as if the mover were at the origin.
typedef struct {
  Convex convex;
  Bounds core;     // of its points
  double width;    // the least, over all directions
  bool is_upright; // its points fill their bounds
  bool is_piece;   // of a mover that is not convex, from which it differs by rounding
} Limb;

typedef struct {
  const Body *body;
  const Limb *limb;
  Response response;
  bool is_upright;  // both are, so `barred` and `radius` say all
  bool is_touched;  // at the mover's last stop, as far as is known
  Bounds barred;    // the positions at which the bounds of the two cores overlap
  double radius;    // of the two together
  double magnitude; // the largest coordinate of the body or of the mover's form
  Part part;
} Obstacle;

// A share of a motion that lies past its end.
#define NEVER 2.0

// Tolerances are shares of this. It follows from the place alone, not from the move that led there,
// so the next move judges a stop as this one did.
static inline double obstacle_scale(const Obstacle *obstacle, Vec at) {
  return greater(obstacle->magnitude, vec_magnitude(at));
}

// A thin mover could not tell which side of a line it is on, so it keeps a gap.
static inline bool obstacle_needs_gap(const Obstacle *obstacle, Vec at) {
  return obstacle->limb->width <= THIN_WIDTH * obstacle_scale(obstacle, at);
}

// A piece keeps a gap too, where there is room, so that the real shape is clear.
static inline bool obstacle_keeps_gap(const Obstacle *obstacle, Vec at) {
  return obstacle->limb->is_piece || obstacle_needs_gap(obstacle, at);
}

static inline bool obstacle_is_one_way(const Obstacle *obstacle) {
  return !vec_is_zero(obstacle->part.one_way);
}

// No more than the true gap, and quick.
static inline double obstacle_least_gap(const Obstacle *obstacle, Vec at) {
  Vec gaps = bounds_gaps(bounds_at(at), obstacle->barred);
  return greater(gaps.x, gaps.y) - obstacle->radius;
}

// The place across an upright normal at which the mover is exactly flush.
static inline Vec obstacle_flush(const Obstacle *obstacle, Vec at, Vec normal) {
  ASSERT(vec_is_upright(normal));
  Bounds barred = bounds_grow(obstacle->barred, obstacle->radius);
  if (normal.x == 0) return (Vec){at.x, normal.y < 0 ? barred.min.y : barred.max.y};
  return (Vec){normal.x < 0 ? barred.min.x : barred.max.x, at.y};
}

// An order that does not depend on how obstacles were gathered.
CAROM_SHARED bool obstacle_precedes(const Obstacle *a, const Obstacle *b);

CAROM_SHARED Proximity obstacle_proximity(const Obstacle *obstacle, Vec at);
// The gap across any normal; negative if no line with that normal parts the two.
CAROM_SHARED double obstacle_gap_across(const Obstacle *obstacle, Vec at, Vec normal);
// Whether the part itself has a face with this normal, to within the rounding of a scale.
CAROM_SHARED bool obstacle_has_face(const Obstacle *obstacle, Vec normal, double scale);
// The part of the obstacle's outline that the mover faces across a normal.
CAROM_SHARED Stretch obstacle_stretch(const Obstacle *obstacle, Vec at, Vec normal);
// The share of a motion that is free; NEVER if all is.
CAROM_SHARED double obstacle_cast(const Obstacle *obstacle, Vec at, Vec delta);

#endif
