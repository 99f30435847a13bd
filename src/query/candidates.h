// A search for pairs, and the tests that it puts to the candidates of the index.
#ifndef CAROM_QUERY_CANDIDATES_H
#define CAROM_QUERY_CANDIDATES_H

#include "query/call.h"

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

// Uses up the pairs, and adds the keys of those that pass to `found`, which has room for all. It
// writes nothing else, so several threads may run it.
CAROM_SHARED void keep_candidates(const Search *search, const Join *join, IdPairs *pairs,
                                  Keys *found);

#endif
