// Turns vertices as people give them into a clean outline.
#ifndef CAROM_GEOMETRY_OUTLINE_H
#define CAROM_GEOMETRY_OUTLINE_H

#include "geometry/vec.h"

#include <stddef.h>

#define OUTLINE_VERTEX_LIMIT 10000

typedef enum { OUTLINE_POLYGON, OUTLINE_LOOP, OUTLINE_PATH } OutlineKind;

typedef enum {
  OUTLINE_SOUND,
  OUTLINE_NO_LENGTH,
  OUTLINE_NO_AREA,
  OUTLINE_CROSSES_ITSELF
} OutlineFault;

typedef struct {
  Vec *points;
  int count;
  bool convex;
  // Every form of one polygon is stored alike. These give back the order that it came in.
  bool reversed;
  int first_given;
  // For OUTLINE_CROSSES_ITSELF: where, and the given vertices (from 0) that start the two edges.
  Vec crossing;
  int crossing_edges[2];
} Outline;

CAROM_SHARED size_t outline_scratch_size(int count);

// Cleans `outline->points` in place: drops repeated and collinear points, and gives a polygon its
// standard winding and first point.
CAROM_SHARED OutlineFault outline_clean(Outline *outline, OutlineKind kind, void *scratch);

#endif
