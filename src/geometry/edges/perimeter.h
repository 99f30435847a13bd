// The straight edges of a shape that is not a union. edges.h builds on this for any shape.
#ifndef CAROM_GEOMETRY_EDGES_PERIMETER_H
#define CAROM_GEOMETRY_EDGES_PERIMETER_H

#include "geometry/edges/leaves.h"
#include "geometry/shape/shape.h"

// The most chords that stand for half a circle.
#define ARC_STEP_LIMIT 32

typedef struct {
  int next, count;
  bool runs_backward;
  LeafIterator leaves;
  Edge edges[TILE_EDGE_LIMIT];
} PerimeterIterator;

// Each half circle of a round shape gives `arc_steps` chords. A flat whole shape gives one side.
CAROM_SHARED void perimeter_begin(PerimeterIterator *iter, const Shape *shape, const Region *region,
                                  int arc_steps);
// The side stays valid until the next call; NULL at the end. The region may shrink on the way.
CAROM_SHARED const Edge *perimeter_next(PerimeterIterator *iter, const Region *region);
// A flat whole shape as one edge.
CAROM_SHARED void perimeter_begin_flat(PerimeterIterator *iter, const Shape *shape);

// Whether a point is inside a solid shape. On the outline itself the answer is arbitrary.
CAROM_SHARED bool perimeter_encloses(const Shape *shape, Vec point);

// The outline's point `steps` from the given one, if it goes on that far.
CAROM_SHARED bool outline_point(const Form *form, int index, int steps, Vec *point);

static inline Vec edge_along(const Edge *edge) { return vec_sub(edge->ends[1], edge->ends[0]); }
static inline Vec edge_normal(const Edge *edge) {
  Vec right = vec_right(edge_along(edge));
  if (!vec_is_upright(right) || vec_is_zero(right)) return vec_unit_or(right, VEC_UP);
  return (Vec){(right.x > 0) - (right.x < 0), (right.y > 0) - (right.y < 0)};
}
static inline Bounds edge_bounds(const Edge *edge) {
  return bounds_between(edge->ends[0], edge->ends[1]);
}
static inline Convex edge_convex(const Edge *edge) { return (Convex){edge->ends, 2, 0, {0, 0}}; }
static inline double edge_distance(const Edge *edge, Vec point) {
  return vec_length(vec_sub(point, segment_nearest(edge->ends[0], edge->ends[1], point)));
}

#endif
