// Pieces of the border of the places that an obstacle bars to a mover.
#ifndef CAROM_MOVE_STAGES_BORDERS_H
#define CAROM_MOVE_STAGES_BORDERS_H

#include "geometry/vec.h"

#include <stdint.h>

// A line from `from` to `to` or, with a radius, a circle round `from`.
typedef struct {
  Vec from, to;
  double radius;
  uint32_t obstacle;
} Border;

#define CROSSING_LIMIT 4

// The border's nearest point. Upright borders give their coordinate exactly, here and below.
CAROM_SHARED Vec border_foot(const Border *border, Vec point);
// Writes the points where two borders cross or come within `tolerance`, and returns how many.
CAROM_SHARED int borders_cross(const Border *a, const Border *b, double tolerance, Vec *points);

#endif
