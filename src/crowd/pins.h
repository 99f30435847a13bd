// An agent is pinned if it is against a wall, or against one that is pinned, and so on down a row.
// It cannot give way that way, so a heavier one that presses on it must, or would sink in.
#ifndef CAROM_CROWD_PINS_H
#define CAROM_CROWD_PINS_H

#include "crowd/crowd.h"

// Pins the agents that have wall contacts, and no others. False if no pin could matter.
CAROM_SHARED bool crowd_pin_at_walls(Crowd *crowd);

// Passes a pin on from one of the two to the other. Returns whether it did.
CAROM_SHARED bool pair_pass_pin(const Crowd *crowd, IdPair pair);

CAROM_SHARED bool pair_is_pinned(const Crowd *crowd, IdPair pair);

// The share of a push that `a` takes.
static inline double pair_share(const Crowd *crowd, IdPair pair) {
  double a = crowd->proxies[pair.a].weight, b = crowd->proxies[pair.b].weight;
  return crowd->pins && pair_is_pinned(crowd, pair) ? 0.5 : b / (a + b);
}

#endif
