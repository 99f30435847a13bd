// Checks the outline of a polygon or chain, in the caller's memory. Each hole and then the outline
// is a ring: begin it, write its points, and finish it. The result goes to shape_set_outline.
#ifndef CAROM_API_MAKE_OUTLINE_H
#define CAROM_API_MAKE_OUTLINE_H

#include "api/shape_fault.h"

typedef struct Ring Ring;

// The holes of one polygon. It starts as zeros.
typedef struct {
  Ring *first, *last;
  int point_count;
} Holes;

struct Ring {
  Outline outline;
  const Holes *holes;
  int *given; // the index that each point had before cleaning
  void *scratch;
  Ring *next_hole;
};

// `holes` is NULL for a chain or a hole. A polygon always has one, even if it is empty.
CAROM_SHARED size_t ring_size(int count, const Holes *holes);
// The caller then writes `outline.points`, each within the limit on coordinates.
CAROM_SHARED Ring *ring_begin(void *memory, int count, const Holes *holes);
// Cleans the points, and joins a polygon with its holes. A last point that repeats the first does
// not count toward `limit`.
CAROM_SHARED ShapeFault ring_finish(Ring *ring, OutlineKind kind, int limit);

// Takes a finished ring. False once the holes have too many points: add no more, and the polygon's
// ring will report it.
CAROM_SHARED bool holes_add(Holes *holes, Ring *hole);

#endif
