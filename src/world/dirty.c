#include "world/dirty.h"

bool dirty_reserve(DirtySet *set, Allocator *allocator, size_t limit) {
  uint32_t blocks = dirty_blocks_for(limit);
  if (!ARRAY_RESERVE(allocator, *set, blocks)) return false;
  while (set->count < blocks) set->items[set->count++] = (DirtyBlock){0};
  return true;
}

uint32_t dirty_next(const DirtySet *set, uint32_t from) {
  for (uint32_t nth = from / DIRTY_BLOCK_BITS; nth < set->count; from = ++nth * DIRTY_BLOCK_BITS) {
    const DirtyBlock *block = &set->items[nth];
    uint32_t word = from / 64 % 64;
    uint64_t rest = block->words[word] >> from % 64, later = block->used >> word >> 1;
    if (rest) return from + (uint32_t)__builtin_ctzll(rest);
    if (!later) continue;
    word += 1 + (uint32_t)__builtin_ctzll(later);
    return nth * DIRTY_BLOCK_BITS + word * 64 + (uint32_t)__builtin_ctzll(block->words[word]);
  }
  return NONE_DIRTY;
}

void dirty_clear(DirtySet *set) {
  for (uint32_t nth = 0; nth < set->count; nth++)
    for (DirtyBlock *block = &set->items[nth]; block->used; block->used &= block->used - 1)
      block->words[__builtin_ctzll(block->used)] = 0;
}
