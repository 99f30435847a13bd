// When one convex shape, turning as it moves, first meets another.
//
// There is no closed form, so time advances in steps during which a plane is sure to part the two.
// The steps allow for speed and for curvature. So they close in on a hit as Newton's method does,
// and yet pass along a surface that is only touched.
#ifndef CAROM_GEOMETRY_CONVEX_CONVEX_SWING_H
#define CAROM_GEOMETRY_CONVEX_CONVEX_SWING_H

#include "geometry/convex/convex.h"

#include <stdint.h>

#define SWING_POINT_LIMIT 32

// As t runs from 0 to 1, the pivot moves by `delta` and the shape turns about it by `turn`.
typedef struct {
  Vec pivot, delta;
  double turn;
} Swing;

// A convex shape as it lies at the start, measured from the pivot.
typedef struct {
  Vec points[SWING_POINT_LIMIT];
  double lengths[SWING_POINT_LIMIT];
  int count;
  double radius;
  double reach; // of its farthest point, with the radius
  Vec outward;  // as in a Convex
} Arm;

CAROM_SHARED void arm_init(Arm *arm, const Convex *convex, Vec pivot);

// A search for the earliest hit, which may go on over many pairs.
typedef struct {
  Swing swing;
  double tolerance;
  double from, to;   // the times that are searched; a hit brings `to` down to its own
  int64_t allowance; // of steps; below 0, the search has been given up
  Vec point, normal; // of the last hit
} SwingSearch;

// Only a real overlap is a hit, unless neither has any width to overlap with.
CAROM_SHARED bool convex_swing(SwingSearch *search, const Arm *a, const Convex *b);

#endif
