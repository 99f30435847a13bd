// All that a shape meets as it moves and turns.
#ifndef CAROM_QUERY_SWINGS_H
#define CAROM_QUERY_SWINGS_H

#include "query/call.h"

// The most radians that a shape may turn as it moves. On the spot, any turn will do.
#define MOVING_TURN_LIMIT 1000
// The most tests of one convex part against another.
#define SWING_STEP_LIMIT 2000000

// Whether the turn moves any of the shape by more than rounding.
CAROM_SHARED bool turn_matters(const Shape *shape, double turn);

// Fills `hits`, by t and then in add order. The turn matters, and the body is no tile map.
// STATUS_REFUSED past SWING_STEP_LIMIT.
CAROM_SHARED Status find_in_swing(Call *call, const Body *body, Vec delta, double turn);

#endif
