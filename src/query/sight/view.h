// Where an eye is and what it takes in.
#ifndef CAROM_QUERY_SIGHT_VIEW_H
#define CAROM_QUERY_SIGHT_VIEW_H

#include "geometry/vec.h"

#include <stdint.h>

// Curves are straightened to within this share of the radius.
#define CURVE_SHARE 0.001

// In place of a blocker: the eye is on a wall, and sees nothing that way; or nothing is in reach.
#define BLOCKED_AT_EYE UINT32_MAX
#define NOT_BLOCKED (UINT32_MAX - 1)

typedef struct {
  Vec eye;
  double radius;
  double reach;    // as far as blockers are gathered; at most the radius
  double from, to; // bearings
  bool is_cone;
} Outlook;

#endif
