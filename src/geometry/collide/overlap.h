// Whether shapes overlap. Touching is not overlapping, and there is no tolerance.
#ifndef CAROM_GEOMETRY_COLLIDE_OVERLAP_H
#define CAROM_GEOMETRY_COLLIDE_OVERLAP_H

#include "geometry/edges/edges.h"

static inline bool circles_overlap(Vec a, double a_radius, Vec b, double b_radius) {
  Vec apart = vec_sub(a, b);
  double reach = a_radius + b_radius;
  return vec_dot(apart, apart) < reach * reach;
}

// The shapes are not both tile maps.
CAROM_SHARED bool forms_overlap(const Shape *a, const Shape *b);

static inline bool shapes_overlap(const Shape *a, const Shape *b) {
  if (a->form || b->form) return forms_overlap(a, b);
  return circles_overlap(a->position, a->scaled_radius, b->position, b->scaled_radius);
}

// Whether a shape overlaps one child of a union, or lies in a seam of that child.
CAROM_SHARED bool child_overlaps(const Shape *whole, const Child *child, const Shape *other);

CAROM_SHARED bool shape_contains(const Shape *shape, Vec point);

// The test that shapes_overlap makes on each edge, for a whole shape that has an area.
CAROM_SHARED bool shape_overlaps_edge(const Shape *shape, const Edge *edge);

// A fixed order of shapes. Working every pair in that order makes results exactly symmetric. Whole
// shapes come first, and tile maps last.
CAROM_SHARED bool shape_precedes(const Shape *a, const Shape *b);

#endif
