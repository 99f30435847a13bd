#include "base/array.h"

#include <string.h>

void *allocator_resize(Allocator *allocator, void *block, size_t old_size, size_t new_size) {
  ASSERT(block || !old_size);
  if (!block && !new_size) return NULL;
  void *resized = allocator->resize(allocator->context, block, old_size, new_size);
  if (resized || !new_size) allocator->in_use += new_size - old_size;
  return resized;
}

void *allocator_zeroed(Allocator *allocator, size_t size) {
  void *block = allocator_resize(allocator, NULL, 0, size);
  return block ? memset(block, 0, size) : NULL;
}

bool array_grow(Allocator *allocator, void *items, uint32_t *capacity, size_t wanted,
                size_t item_size) {
  ASSERT(wanted > *capacity);
  // The spare quarter lets counts that waver from frame to frame settle with no more growth.
  size_t grown = wanted + wanted / 4 + 8;
  if (grown > UINT32_MAX || grown > SIZE_MAX / item_size) return false;
  void *block;
  memcpy(&block, items, sizeof block);
  block = allocator_resize(allocator, block, *capacity * item_size, grown * item_size);
  if (!block) return false;
  memcpy(items, &block, sizeof block);
  *capacity = (uint32_t)grown;
  return true;
}
