// A set of numbers that is quick to add to, and to list in order when it holds few of many.
#ifndef CAROM_WORLD_MARKS_H
#define CAROM_WORLD_MARKS_H

#include "base/array.h"

#define NO_MARK UINT32_MAX
#define MARKS_PER_BLOCK 4096 // 64 words of 64 bits

typedef struct {
  uint64_t used; // a bit for each word that is not zero
  uint64_t words[64];
} MarkBlock;

typedef ARRAY(MarkBlock) Marks;

static inline uint32_t mark_blocks_for(size_t limit) {
  return (uint32_t)(limit / MARKS_PER_BLOCK + 1);
}

// Makes room for the numbers below `limit`. False if there was no memory.
CAROM_SHARED bool marks_reserve(Marks *marks, Allocator *allocator, size_t limit);
// The least number from `from` on, or NO_MARK.
CAROM_SHARED uint32_t marks_next(const Marks *marks, uint32_t from);
CAROM_SHARED void marks_clear(Marks *marks);

// Adds `first + n` for each bit n of `run`, which must not reach past a multiple of 64.
static inline void marks_add_run(Marks *marks, uint32_t first, uint64_t run) {
  MarkBlock *block = &marks->items[first / MARKS_PER_BLOCK];
  block->words[first / 64 % 64] |= run << first % 64;
  block->used |= (uint64_t)1 << first / 64 % 64;
}

static inline void marks_add(Marks *marks, uint32_t number) { marks_add_run(marks, number, 1); }

// A bit for each number from `first` up to the next multiple of 64.
static inline uint64_t marks_run(const Marks *marks, uint32_t first) {
  return marks->items[first / MARKS_PER_BLOCK].words[first / 64 % 64] >> first % 64;
}

static inline bool marks_have(const Marks *marks, uint32_t number) {
  return marks_run(marks, number) & 1;
}

// Visits each run of `step` numbers that holds a mark, by its first number.
#define EACH_MARKED(first, marks, step)                                                            \
  for (uint32_t first = 0;                                                                         \
       ((first) = marks_next(marks, first)) != NO_MARK && ((first) -= (first) % (step), true);     \
       (first) += (step))

#endif
