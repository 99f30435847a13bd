// A dirty set: the numbers of the items that have changed. It is a bitset with a summary word to
// each block, so it is quick to add to, and to list in order when it holds few of many.
#ifndef CAROM_WORLD_DIRTY_H
#define CAROM_WORLD_DIRTY_H

#include "base/array.h"
#include "base/assertion.h"

#define NONE_DIRTY UINT32_MAX
#define DIRTY_BLOCK_BITS 4096 // 64 words of 64 bits

typedef struct {
  uint64_t used; // a bit for each word that is not zero
  uint64_t words[64];
} DirtyBlock;

typedef ARRAY(DirtyBlock) DirtySet;

static inline uint32_t dirty_blocks_for(size_t limit) {
  return (uint32_t)(limit / DIRTY_BLOCK_BITS + 1);
}

// Makes room for the numbers below `limit`. False if there was no memory.
CAROM_SHARED bool dirty_reserve(DirtySet *set, Allocator *allocator, size_t limit);
// The least number from `from` on, or NONE_DIRTY.
CAROM_SHARED uint32_t dirty_next(const DirtySet *set, uint32_t from);
CAROM_SHARED void dirty_clear(DirtySet *set);

// Adds `first + n` for each bit n of `run`, which must not reach past a multiple of 64.
static inline void dirty_add_run(DirtySet *set, uint32_t first, uint64_t run) {
  ASSERT(first / DIRTY_BLOCK_BITS < set->count);
  DirtyBlock *block = &set->items[first / DIRTY_BLOCK_BITS];
  block->words[first / 64 % 64] |= run << first % 64;
  block->used |= (uint64_t)1 << first / 64 % 64;
}

static inline void dirty_add(DirtySet *set, uint32_t number) { dirty_add_run(set, number, 1); }

// A bit for each number from `first` up to the next multiple of 64.
static inline uint64_t dirty_run(const DirtySet *set, uint32_t first) {
  return set->items[first / DIRTY_BLOCK_BITS].words[first / 64 % 64] >> first % 64;
}

static inline bool dirty_has(const DirtySet *set, uint32_t number) {
  return dirty_run(set, number) & 1;
}

// Visits each run of `step` numbers that holds a dirty one, by its first number.
#define EACH_DIRTY(first, set, step)                                                               \
  for (uint32_t first = 0;                                                                         \
       ((first) = dirty_next(set, first)) != NONE_DIRTY && ((first) -= (first) % (step), true);    \
       (first) += (step))

#endif
