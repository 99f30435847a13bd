#ifndef CAROM_GEOMETRY_ROTATION_H
#define CAROM_GEOMETRY_ROTATION_H

#include "geometry/vec.h"

// The cosine and sine of an angle, the same bits on every platform (libm's are not), and exact
// for multiples of a quarter turn.
CAROM_SHARED Vec rotation_of(double angle);

static inline Vec rotate(Vec v, Vec rotation) {
  // Written as a complex product, gcc would fuse this at -O3 although contraction is off.
  return vec_add(vec_scale(rotation, v.x), vec_scale(vec_left(rotation), v.y));
}

#endif
