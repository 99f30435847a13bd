// The pairs of bodies that overlap, or are about to.
#ifndef CAROM_QUERY_PAIRS_H
#define CAROM_QUERY_PAIRS_H

#include "query/pairing.h"

// A pair has its `a` in the first set of layers and its `b` in the second; where it could be either
// way round, it is in add order. Afterwards `found.count` is the number of pairs, and the matching
// call below copies them out, in order.
CAROM_SHARED Status find_pairs(Call *call, LayerSet first, LayerSet second);
CAROM_SHARED Pair found_pair(const Call *call, uint32_t nth);
CAROM_SHARED void copy_found_pairs(const Call *call, Pair *pairs);
CAROM_SHARED Status find_swept_pairs(Call *call, double dt, LayerSet first, LayerSet second);
CAROM_SHARED void copy_swept_pairs(const Call *call, SweptPair *pairs);

// Fills `found` with a << bits | b for the ids, a below b, whose extents meet; returns `bits`.
// Each pair comes once.
CAROM_SHARED int find_meeting_extents(Call *call, Index *index, PairTest test, bool needs_order);

#endif
