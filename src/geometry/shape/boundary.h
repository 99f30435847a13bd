// Checks a polygon and its holes, and finds the edges that part its inside from its outside.
#ifndef CAROM_GEOMETRY_SHAPE_BOUNDARY_H
#define CAROM_GEOMETRY_SHAPE_BOUNDARY_H

#include "geometry/shape/outline.h"

// Where an outline crosses itself, and the points that start the two edges, in rising order.
typedef struct {
  Vec point;
  int edges[2];
} SelfCrossing;

CAROM_SHARED size_t boundary_scratch_size(int count);

// Takes a clean polygon. One that has holes or touches itself gets links, which lie in `scratch`;
// edges that lie along each other cancel out, so they leave no seam. Any other is standardised.
CAROM_SHARED OutlineFault boundary_find(Outline *outline, void *scratch, SelfCrossing *crossing);

#endif
