// The outline of a polygon, chain, compound or tile map, edge by edge. Only the edges that face
// open space exist, so there are no inner seams to hide.
#ifndef CAROM_GEOMETRY_EDGES_EDGES_H
#define CAROM_GEOMETRY_EDGES_EDGES_H

#include "geometry/edges/bare.h"

// Yields the edges that meet a region, roughly the nearest first.
typedef struct {
  Region region; // the caller may shrink it on the way
  bool is_union;
  PerimeterIterator sides;
  BareIterator bare;
} EdgeIterator;

// A whole shape must be flat; it is then its one edge. A union gives no arcs and no bare lines.
CAROM_SHARED void edges_begin(EdgeIterator *iter, const Shape *shape, Region region);
// The edge stays valid until the next call; NULL at the end.
CAROM_SHARED const Edge *edges_next(EdgeIterator *iter);

static inline void edges_near(EdgeIterator *iter, const Shape *shape, Bounds box, double margin) {
  edges_begin(iter, shape, (Region){box, VEC_ZERO, margin});
}

// Whether a point is inside a solid shape. On the outline itself the answer is arbitrary.
CAROM_SHARED bool edges_enclose(const Shape *shape, Vec point);

typedef enum {
  HEADING_CLEAR, // the point is not on the outline, or only on a free end
  HEADING_LEFT,  // into a solid shape
  HEADING_RIGHT,
  HEADING_FORWARD, // along the outline
  HEADING_BACKWARD
} Heading;

// Where a direction leads from a point on the outline, judged by all the edges that meet there.
CAROM_SHARED Heading edges_heading(const Shape *shape, Vec point, Vec direction, double tolerance);

// A point can be on both sides of a sharp corner and yet not at it. This gives that corner, or else
// the point.
CAROM_SHARED Vec edges_corner_under(const Shape *shape, Vec point, double tolerance);

// Moves a contact to the middle of all that `a` shares with the outline's face at that spot.
CAROM_SHARED Spot edges_mid_face(const Convex *a, Vec offset, const Shape *shape, Spot spot,
                                 Vec normal, double tolerance);

// The same for any shape `a`, whose outline is `depth` behind the spot.
CAROM_SHARED Spot shapes_mid_face(const Shape *a, Vec offset, double depth, const Shape *shape,
                                  Spot spot, Vec normal, double tolerance);

#endif
