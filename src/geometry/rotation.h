#ifndef CAROM_GEOMETRY_ROTATION_H
#define CAROM_GEOMETRY_ROTATION_H

#include "geometry/vec.h"

// The cosine and sine of an angle, the same bits on every platform (libm's are not), and exact
// for multiples of a quarter turn.
CAROM_SHARED Vec rotation_of(double angle);

static inline Vec rotate(Vec v, Vec rotation) {
  return (Vec){v.x * rotation.x - v.y * rotation.y, v.x * rotation.y + v.y * rotation.x};
}

#endif
