// Which agents of a crowd are neighbours: near enough to overlap within the next few passes. Each
// pair is a key in the call's `found`.
#ifndef CAROM_CROWD_SEARCH_H
#define CAROM_CROWD_SEARCH_H

#include "crowd/crowd.h"

CAROM_SHARED void crowd_search(Crowd *crowd);

// Adds the new neighbours of the agents that have strayed far since that search. False if those
// are so many that another search is quicker.
CAROM_SHARED bool crowd_follow_strays(const Crowd *crowd);

// Sees to it that each pair which overlaps now is once among the batches, the planes and `found`.
CAROM_SHARED void crowd_complete_pairs(Crowd *crowd);

// Bits above the two agents are ignored.
static inline IdPair agents_of_key(const Crowd *crowd, uint64_t key) {
  uint32_t mask = (1U << crowd->pair_bits) - 1;
  return (IdPair){(uint32_t)(key >> crowd->pair_bits) & mask, (uint32_t)key & mask};
}

#endif
