// When one convex shape, moving in a straight line, first meets another.
#ifndef CAROM_GEOMETRY_CONVEX_CONVEX_CAST_H
#define CAROM_GEOMETRY_CONVEX_CONVEX_CAST_H

#include "geometry/convex/convex.h"

typedef enum {
  CAST_SWEEP, // only a real overlap is a hit
  CAST_RAY    // grazing is a hit too
} CastRule;

typedef enum { CAST_MISS, CAST_HIT, CAST_STARTS_INSIDE } CastResult;

typedef struct {
  double t;
  Vec normal;
  bool at_corner; // where a neighbouring shape may have the truer normal
} Entry;

// Half the chord that a line cuts from a circle, passing `aside` from its centre. A tangent's is
// made zero, since the root would magnify its rounding.
static inline double half_chord_past(double radius, double aside, double tangent_inset) {
  double inset = radius - fabs(aside);
  return inset > tangent_inset ? sqrt(inset * (radius + fabs(aside))) : 0;
}

static inline double half_chord_of(double radius, double aside) {
  return half_chord_past(radius, aside, ROUNDING * radius);
}

CAROM_SHARED CastResult convex_cast(const Convex *a, Vec offset, const Motion *motion,
                                    const Convex *b, CastRule rule, double tolerance, Entry *entry);

// How far `a` must travel in a unit direction to leave `b`, which it overlaps, behind.
CAROM_SHARED double convex_exit(const Convex *a, Vec offset, Vec direction, const Convex *b);

#endif
