// Finding the pairs between two sides, by the index and then by the exact tests.
#ifndef CAROM_QUERY_PAIRING_H
#define CAROM_QUERY_PAIRING_H

#include "query/call.h"

#define PAIR_LIMIT (1 << 24)

// One side of a search: a layer, or a stand-in with other extents or with some of its bodies.
typedef struct {
  Index *index;
  const Extent *at_start; // differs from the extents of an index that covers a step
  Body *const *bodies;
  const uint32_t *ranks;
  bool has_forms;
} Side;

// The last two are for an index that stands for no bodies, and whose ids are the keys.
typedef enum { TEST_OVERLAP, TEST_SWEPT, TEST_EXTENTS, TEST_DISCS } PairTest;

// A pair is kept as one key, the rank of a above that of b, so that sorting orders both.
typedef struct {
  Call *call;
  PairTest test;
  double dt;
  int bits;
  bool is_within; // the sides may share bodies, and each pair is put in add order
  bool has_sorted;
  bool may_repeat; // the last run may have given a pair twice
  bool is_swapped;
  Side probe, target;
} Search;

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
