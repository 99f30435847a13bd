#ifndef CAROM_GEOMETRY_COLLIDE_DISTANCE_H
#define CAROM_GEOMETRY_COLLIDE_DISTANCE_H

#include "geometry/edges/edges.h"

typedef struct {
  double gap;     // infinite for a map with no tiles
  Vec on_a, on_b; // one point of both, if the shapes overlap
} Distance;

// The shapes are not both tile maps.
CAROM_SHARED Distance shapes_distance(const Shape *a, const Shape *b);

// The gap from a point to a shape, 0 inside. Any gap above `limit` may come back as infinite.
CAROM_SHARED double shape_gap_to_point(const Shape *shape, Vec point, double limit);

// The edge of `shape` that is nearest to, or deepest in, a convex shape, if one is within `limit`.
CAROM_SHARED bool nearest_edge(const Convex *convex, const Shape *shape, double limit,
                               Edge *nearest, Proximity *proximity);

// A point of both shapes, or the nearest that `b` comes to one.
CAROM_SHARED Vec convex_common_point(const Convex *a, const Convex *b);

#endif
