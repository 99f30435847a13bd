// The normal where a corner of one outline meets a corner of another.
#ifndef CAROM_GEOMETRY_EDGES_CORNER_H
#define CAROM_GEOMETRY_EDGES_CORNER_H

#include "geometry/edges/edges.h"

// `a`, moved by `offset` and heading in a unit direction, touches `b` at `point`. A cast edge by
// edge gave `normal`, which parts one pair of edges. This gives one that parts all that meet there,
// as far as any does. Neither shape has a radius.
CAROM_SHARED Vec corner_normal(const Shape *a, Vec offset, Vec heading, const Shape *b, Vec point,
                               Vec normal, double tolerance);

#endif
