// Every tolerance, as a fraction of the largest coordinate involved. None depends on a unit.
#ifndef CAROM_GEOMETRY_TOLERANCE_H
#define CAROM_GEOMETRY_TOLERANCE_H

#include "geometry/vec.h"

// No coordinate, size, speed or angle may pass this, so no product of them can overflow.
#define MAGNITUDE_LIMIT 1e15

// Shapes this close are flush, and hits this close happen at one moment.
#define ROUNDING 0x1p-44

// A mover touches whatever is this close. Flat movers keep twice this from a surface, which is
// still within ROUNDING.
#define TOUCHING 0x1p-46

// A mover's path may graze a shape this deeply. It is well below TOUCHING, so that what one step
// grazed is merely touched in the next.
#define GRAZING 0x1p-48

// What a few operations on doubles can lose.
#define NOISE 0x1p-50

// Clipping makes no edge shorter than this, since such an edge has no reliable direction.
#define SLIVER 0x1p-40

// A share of an edge that is short beside any feature, yet long beside rounding.
#define PROBE 0x1p-12

// Unit normals whose cross product is below this belong to one face.
#define SAME_ANGLE 0x1p-30

static inline bool within_limit(double value) { return fabs(value) <= MAGNITUDE_LIMIT; }
static inline bool vec_within_limit(Vec v) { return within_limit(v.x) && within_limit(v.y); }

static inline double rounding_of(Bounds a, Bounds b) {
  return ROUNDING * greater(bounds_magnitude(a), bounds_magnitude(b));
}

static inline bool same_normal(Vec a, Vec b) {
  return fabs(vec_cross(a, b)) < SAME_ANGLE && vec_dot(a, b) > 0;
}

#endif
