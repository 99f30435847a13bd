// Sorts for putting results in order. They compare as little as they can, because a wrongly
// guessed branch costs as much as finding a pair does.
#ifndef CAROM_BASE_SORT_H
#define CAROM_BASE_SORT_H

#include "base/array.h"

static inline int bits_needed(uint32_t count) { return 32 - __builtin_clz(count | 1); }

// Replaces each count by `total` plus the sum of those before it.
CAROM_SHARED void counts_to_starts_from(uint32_t *counts, uint32_t length, uint32_t total);
static inline void counts_to_starts(uint32_t *counts, uint32_t length) {
  counts_to_starts_from(counts, length, 0);
}

// A stable sort by the bits from `low` up to `high`; all higher bits are equal.
CAROM_SHARED void sort_keys(uint64_t *keys, uint64_t *scratch, uint32_t count, int low, int high);

// Takes at least one key, and returns how many it kept. `out` may be `sorted` itself.
CAROM_SHARED uint32_t copy_unique(const uint64_t *sorted, uint32_t count, uint64_t *out);

// Sorts keys below 2^bits and drops repeats. False if there was no memory.
CAROM_SHARED bool sort_unique(Allocator *allocator, Keys *keys, Keys *scratch, int bits);

// Fills the low halves of `order` with 0 to count - 1, so that the values, which are `stride`
// bytes apart and from 0 to 1, rise. Equal values keep their order.
CAROM_SHARED void sort_by_fraction(const double *values, size_t stride, uint32_t count,
                                   uint64_t *order, uint64_t *scratch);

#endif
