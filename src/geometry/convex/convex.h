// The questions about two convex shapes, each a core of points with a radius round it.
//
// All of them look at one polygon: the offsets by which `a` could be moved for its core to meet
// the core of `b` (their Minkowski difference). Overlap, depth and distance are then questions
// about a point and that polygon, and a sweep is a ray.
#ifndef CAROM_GEOMETRY_CONVEX_CONVEX_H
#define CAROM_GEOMETRY_CONVEX_CONVEX_H

#include "geometry/convex/faces.h"
#include "geometry/tolerance.h"

typedef struct {
  const Vec *points; // inside on the left; repeats are allowed
  int count;
  double radius;
  Vec outward; // for an edge of something solid, the side that is open; otherwise zero
} Convex;

typedef struct {
  double gap; // negative in an overlap
  Vec normal; // from b toward a
} Proximity;

// A stretch of outline; one point where a corner or a curve makes the contact.
typedef struct {
  Vec from, to;
} Stretch;

static inline Convex convex_of_point(const Vec *point) { return (Convex){point, 1, 0, {0, 0}}; }

static inline Bounds convex_bounds(const Convex *convex) {
  return bounds_grow(bounds_of_points(convex->points, convex->count), convex->radius);
}

ALWAYS_INLINE FaceIterator faces_of(const Convex *a, const Convex *b) {
  return faces_between(a->points, a->count, b->points, b->count);
}

CAROM_SHARED Proximity convex_proximity(const Convex *a, Vec offset, const Convex *b);
CAROM_SHARED Vec convex_support(const Convex *convex, Vec direction);
CAROM_SHARED Vec convex_middle(const Convex *convex);
// The least width over all directions.
CAROM_SHARED double convex_width(const Convex *convex);

// The part of the outline that lies farthest in a direction, running to the direction's left.
CAROM_SHARED Stretch convex_front(const Convex *convex, Vec direction, double tolerance);
// The part of b's outline that `a`, moved by `offset`, faces across `normal`.
CAROM_SHARED Stretch convex_shared_face(const Convex *a, Vec offset, const Convex *b, Vec normal,
                                        double tolerance);
// The part of a stretch that lies straight across `normal` from another.
CAROM_SHARED Stretch stretch_across(Stretch stretch, Stretch other, Vec normal);

#endif
