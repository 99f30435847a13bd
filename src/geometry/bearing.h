// A bearing stands for an angle, and costs one division. It runs from 0 to 4 as the angle runs from
// 0 to a full turn, and is a whole number at each quarter turn. It may go on past 4.
#ifndef CAROM_GEOMETRY_BEARING_H
#define CAROM_GEOMETRY_BEARING_H

#include "geometry/vec.h"

#define FULL_BEARING 4

// The direction is not zero.
static inline double bearing_of(Vec direction) {
  double share = direction.y / (fabs(direction.x) + fabs(direction.y));
  return direction.x < 0 ? 2 - share : share < 0 ? FULL_BEARING + share : share;
}

// The same direction, in the turn that begins at `start`.
static inline double bearing_after(double bearing, double start) {
  return bearing < start ? bearing + FULL_BEARING : bearing;
}

// Not of unit length.
static inline Vec bearing_direction(double bearing) {
  static const Vec axes[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  int quarter = (int)bearing;
  double share = bearing - quarter;
  return vec_step(vec_scale(axes[quarter & 3], 1 - share), axes[(quarter + 1) & 3], share);
}

#endif
