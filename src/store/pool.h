// Nodes, the pieces of memory that snapshots are made of and share, and the pool of spare ones.
//
// The host owns every node, and its collector frees one with the last snapshot that reaches it. So
// the host must be shown each link that is made here (binding/history/nodes.h). Reference counts
// serve only to use nodes again: those that an overwritten snapshot releases return to the pool.
// A snapshot that is dropped releases nothing, and leaves its nodes to the collector.
//
// Making a node can fail or run a finalizer, and taking one cannot. So a save first says what it
// will take, and the host stocks the pool with that.
#ifndef CAROM_STORE_POOL_H
#define CAROM_STORE_POOL_H

#include "base/array.h"

// The most that a node can have of links and host values together.
#define NODE_SLOTS 16
// Four sizes to each doubling, with slots and without.
#define SIZE_CLASS_COUNT (2 * 4 * 32)

typedef struct Node {
  union {
    uint64_t references;
    struct Node *next_spare;
  };
  // Its place in its free list, from 1, which is where the host keeps it. It stays set after the
  // node is taken, and is 0 once the host has linked it.
  int spare_slot;
  uint8_t size_class, link_count, value_count;
  struct Node *links[]; // and then its bytes
} Node;

typedef struct {
  uint8_t links, values;
  size_t bytes;
} NodeSize;

typedef struct {
  Node *top;
  int count, wanted;
  int capacity; // how many the host can keep without allocating
  int overflow; // how many were released beyond that; the next stocking makes room for them
} FreeList;

typedef struct {
  FreeList lists[SIZE_CLASS_COUNT];
} Pool;

static inline size_t size_class_bytes(int size_class) {
  return (size_t)(4 + size_class / 2 % 4) << size_class / 8;
}
static inline bool size_class_has_slots(int size_class) { return size_class % 2; }

CAROM_SHARED void pool_forget_wants(Pool *pool);
CAROM_SHARED void pool_want(Pool *pool, NodeSize size, int count);
// The first size class from this one on that needs stocking, or SIZE_CLASS_COUNT.
CAROM_SHARED int pool_next_shortage(const Pool *pool, int size_class);
// Adds new memory, which the host has put in the slot after the list's last.
CAROM_SHARED void pool_add(Pool *pool, int size_class, Node *node);
// A node that was wanted, with no references. The caller sets its links and bytes.
CAROM_SHARED Node *pool_take(Pool *pool, NodeSize size);
// Takes back a node that has no references left. False if the host has no room to keep it.
CAROM_SHARED bool pool_recycle(Pool *pool, Node *node);

static inline Node *node_retain(Node *node) {
  if (node) node->references++;
  return node;
}

// Whether that was the last reference.
static inline bool node_release(Node *node) { return --node->references == 0; }

// NULL for no node.
static inline void *node_bytes(const Node *node) {
  return node ? (void *)(node->links + node->link_count) : NULL;
}

#endif
