// The pieces of memory that snapshots are made of, and share.
//
// A node is a userdata, so the collector frees it with the last snapshot that reaches it. Its count
// of holders serves only to use it again: one that a refill lets go of returns to a pool. A
// snapshot that is dropped lets go of nothing, and leaves its nodes to the collector.
#ifndef CAROM_BINDING_NODES_H
#define CAROM_BINDING_NODES_H

#include "binding/lua/objects.h"

// A node keeps up to this many other nodes and Lua values alive in its anchor, the nodes first.
#define NODE_SLOTS 16
// Four sizes to each doubling, with an anchor and without.
#define SHELF_COUNT (2 * 4 * 32)

typedef struct Node {
  uint64_t holders;
  uint16_t shelf, link_count;
  uint32_t slot_count;
  struct Node *links[]; // and then its bytes
} Node;

typedef struct {
  uint16_t links, values;
  size_t bytes;
} NodeSize;

// Spare nodes of one size.
typedef struct {
  int count, room;
  int wanted;
  int turned_away; // for lack of room, since it was last stocked
} Shelf;

typedef struct {
  lua_State *L;
  Shelf *shelves;
  int tables; // the place on the stack of their tables, by shelf + 1
} Pool;

// Making a node can fail or run a finalizer, and taking one cannot. So a caller says what it will
// take and stocks the pool, over again until nothing had to be made.
CAROM_SHARED void pool_forget_wants(const Pool *pool);
CAROM_SHARED void pool_want(const Pool *pool, NodeSize size, int count);
// Whether the pool had all that was wanted.
CAROM_SHARED bool pool_stock(const Pool *pool);
// Pushes a node with one holder. The caller sets its links and bytes.
CAROM_SHARED Node *pool_take(const Pool *pool, NodeSize size);

// Pops a node, or false, into a slot of a table, and lets go of the one that was there.
CAROM_SHARED void pop_over_node(const Pool *pool, int table, int slot);

// Pushes the node in a slot of a table, or false, with one more holder.
static inline Node *push_held_node(lua_State *L, int table, int slot) {
  lua_rawgeti(L, table, slot);
  Node *node = lua_touserdata(L, -1);
  if (node) node->holders++;
  return node;
}

static inline const Node *node_in(lua_State *L, int table, int slot) {
  lua_rawgeti(L, table, slot);
  const Node *node = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return node;
}

static inline void *node_bytes(const Node *node) {
  return (void *)(node->links + node->link_count);
}

#endif
