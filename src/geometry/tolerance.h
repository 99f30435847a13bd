// Every tolerance, as a fraction of the largest coordinate involved. None depends on a unit.
#ifndef CAROM_GEOMETRY_TOLERANCE_H
#define CAROM_GEOMETRY_TOLERANCE_H

#include "geometry/vec.h"

// No coordinate, size, speed or angle may pass this, so no product of them can overflow.
#define MAGNITUDE_LIMIT 1e15

// Shapes this close are flush, and hits this close happen at one moment.
#define ROUNDING 0x1p-44

// Surfaces this close are one surface to a mover, and a thin mover is stopped this far from them.
#define FLUSH 0x1p-46

// A mover touches whatever is this close. It is more than FLUSH, so that a mover which is at the
// corner of one shape is sure to touch the shape that lies flush with it.
#define TOUCHING (2 * FLUSH)

// A mover's path may graze a shape this deeply. It is well below FLUSH, so that what one leg grazed
// is merely touched in the next.
#define GRAZING 0x1p-48

// A thin mover is clear only with this gap, by which it knows which side of a line it is on.
#define THIN_GAP (FLUSH / 2)

// Its path may come this near. That is more than GRAZING, below which no plane parts the two.
#define THIN_PATH_GAP ((THIN_GAP + GRAZING) / 2)

// In a sharp wedge, making that gap can take a thin mover this far.
#define WEDGE_REACH 0x1p-28

// Anything nearer than this, but not exactly flush, is too near for a fast path to judge.
#define FAST_PATH_MARGIN (16 * ROUNDING)

// A search for shapes reaches this much farther than it must.
#define SEARCH_MARGIN 0x1p-34

// What a few operations on doubles can lose.
#define NOISE 0x1p-50

// Half a unit in the last place, or more.
#define LAST_PLACE 0x1p-53

// Clipping makes no edge shorter than this, since such an edge has no reliable direction.
#define SLIVER 0x1p-40

// A share of an edge that is short beside any feature, yet long beside rounding.
#define PROBE 0x1p-12

// Unit normals whose cross product is below this belong to one face.
#define SAME_ANGLE 0x1p-30

// Two ways that differ by less than this share are as good as each other. It allows for the normal
// of a curve, which is far rougher than that of a face.
#define TIE 0x1p-20

// A motion at more than this slope into a surface that it touches meets it, however short it is.
#define STEEP 0x1p-10

// A large shape widens the tolerances of all that is touched with it, by up to this factor.
#define SHARED_SCALE_LIMIT 1024

// A mover no wider than this is thin, as the gap that it keeps to a large shape could carry it
// through a small one.
#define THIN_WIDTH (SHARED_SCALE_LIMIT * TOUCHING)

// An angle this near to a quarter turn, as a share of it, means the exact turn: math.rad(270) and
// 3 * math.pi / 2 may differ in the last place. Past the limit the share no longer grows.
#define SAME_TURN 0x1p-51
#define SAME_TURN_LIMIT 0x1p20

static inline bool within_limit(double value) { return fabs(value) <= MAGNITUDE_LIMIT; }
static inline bool vec_within_limit(Vec v) { return within_limit(v.x) && within_limit(v.y); }

static inline double rounding_of(Bounds a, Bounds b) {
  return ROUNDING * greater(bounds_magnitude(a), bounds_magnitude(b));
}

static inline bool same_normal(Vec a, Vec b) {
  return fabs(vec_cross(a, b)) < SAME_ANGLE && vec_dot(a, b) > 0;
}

// Orders unit directions by y and then x. Heights within `tolerance` count as equal.
static inline bool direction_precedes(Vec a, Vec b, double tolerance) {
  return fabs(a.y - b.y) > tolerance ? a.y < b.y : a.x < b.x;
}

#endif
