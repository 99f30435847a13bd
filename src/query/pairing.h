// Finding the pairs between two sides, by the index and then by the exact tests.
#ifndef CAROM_QUERY_PAIRING_H
#define CAROM_QUERY_PAIRING_H

#include "query/candidates.h"

#define PAIR_LIMIT (1 << 24)

// Adds the pairs to `found`, perhaps more than once. The sides may be one and the same.
CAROM_SHARED void pairing_run(Search *search, Side first, Side second);
// Sorts `found` and drops repeats. False if the call has failed, as it does past the limit.
CAROM_SHARED bool pairing_sort(Search *search);
// Gives a side extents that cover its bodies all through the step. False if there was no memory.
CAROM_SHARED bool pairing_sweep_side(const Search *search, Side *side, uint32_t count,
                                     Index *swept);

ALWAYS_INLINE Pair pair_of_key(const uint32_t *roster, uint64_t key, int bits) {
  return (Pair){roster[key >> bits], roster[key & (((uint64_t)1 << bits) - 1)]};
}

#endif
