// Turns vertices as people give them into a clean outline.
#ifndef CAROM_GEOMETRY_SHAPE_OUTLINE_H
#define CAROM_GEOMETRY_SHAPE_OUTLINE_H

#include "geometry/vec.h"

#include <stddef.h>

#define OUTLINE_VERTEX_LIMIT 10000
#define POLYGON_VERTEX_LIMIT 50000 // with all its holes

typedef enum { OUTLINE_POLYGON, OUTLINE_LOOP, OUTLINE_PATH } OutlineKind;

typedef enum {
  OUTLINE_SOUND,
  OUTLINE_NO_LENGTH,
  OUTLINE_NO_AREA,
  OUTLINE_CROSSES_ITSELF
} OutlineFault;

// An edge, as the indexes of its ends.
typedef struct {
  int from, to;
} Link;

typedef struct {
  Vec *points; // those of any holes come last
  int count;
  bool convex;
  // Every form of one polygon is stored alike. These give back the order that it came in.
  bool reversed;
  int first_given;
  int *hole_starts, hole_count;
  // The edges of a polygon that has holes or touches itself. Any other just joins its points.
  Link *links;
  int link_count;
} Outline;

// Drops repeated and collinear points, in place. `given` receives the index that each point had.
// A clean outline passes unchanged, which a stored world relies on.
CAROM_SHARED OutlineFault outline_clean(Outline *outline, OutlineKind kind, int *given);
// Gives a polygon without links its standard winding and first point.
CAROM_SHARED void outline_standardise(Outline *outline);

#endif
