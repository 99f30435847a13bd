#include "store/pool.h"

#include "base/assertion.h"

#define LEAST_NODE_BYTES 64

static int size_class_of(NodeSize size) {
  uint64_t last = sizeof(Node) + size.links * sizeof(Node *) + size.bytes - 1;
  if (last < LEAST_NODE_BYTES) last = LEAST_NODE_BYTES - 1;
  int doublings = 61 - __builtin_clzll(last);
  int size_class =
      2 * (4 * doublings + (int)(last >> doublings) - 3) + (size.links + size.values > 0);
  ASSERT(size_class < SIZE_CLASS_COUNT && size_class_bytes(size_class) > last);
  return size_class;
}

void pool_forget_wants(Pool *pool) {
  for (int size_class = 0; size_class < SIZE_CLASS_COUNT; size_class++)
    pool->lists[size_class].wanted = 0;
}

void pool_want(Pool *pool, NodeSize size, int count) {
  pool->lists[size_class_of(size)].wanted += count;
}

int pool_next_shortage(const Pool *pool, int size_class) {
  for (; size_class < SIZE_CLASS_COUNT; size_class++) {
    const FreeList *list = &pool->lists[size_class];
    if (list->count < list->wanted || list->overflow) break;
  }
  return size_class;
}

void pool_add(Pool *pool, int size_class, Node *node) {
  FreeList *list = &pool->lists[size_class];
  *node = (Node){
      .next_spare = list->top, .spare_slot = ++list->count, .size_class = (uint8_t)size_class};
  list->top = node;
  if (list->count > list->capacity) list->capacity = list->count;
}

Node *pool_take(Pool *pool, NodeSize size) {
  FreeList *list = &pool->lists[size_class_of(size)];
  Node *node = list->top;
  ASSERT(node && node->spare_slot == list->count && size.links + size.values <= NODE_SLOTS);
  list->top = node->next_spare;
  list->count--;
  node->references = 0;
  node->link_count = size.links;
  node->value_count = size.values;
  return node;
}

bool pool_recycle(Pool *pool, Node *node) {
  ASSERT(!node->references && !node->spare_slot);
  FreeList *list = &pool->lists[node->size_class];
  if (list->count == list->capacity) {
    list->overflow++;
    return false;
  }
  pool_add(pool, node->size_class, node);
  return true;
}
