// Where a ray or a sweep first meets a shape.
#ifndef CAROM_GEOMETRY_COLLIDE_IMPACT_H
#define CAROM_GEOMETRY_COLLIDE_IMPACT_H

#include "geometry/edges/edges.h"

typedef struct {
  double t;
  Vec normal;
  Spot spot;
} Impact;

#endif
