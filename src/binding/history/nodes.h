// Shows the collector the nodes of store/pool.h. Each is a userdata, whose anchor holds the nodes
// that it links to and then its Lua values. A root sits in a slot of a table, or else false does.
#ifndef CAROM_BINDING_HISTORY_NODES_H
#define CAROM_BINDING_HISTORY_NODES_H

#include "binding/lua/objects.h"
#include "store/trie.h"

// What a walk of a trie, and of another in one of its leaves, takes of Lua's stack.
#define TRIE_STACK_SLOTS 128

typedef struct {
  lua_State *L;
  Pool *pool;
  int spares; // the place on the stack of a table of tables of nodes, by size class + 1
} LuaPool;

// Makes the nodes that are wanted. False if it made anything, and so may have run a finalizer.
CAROM_SHARED bool stock_pool(const LuaPool *pool);

// Fills the slots of the nth leaf of a trie. The leaf's anchor is on top, and stays there.
typedef void LeafFiller(lua_State *L, Node *leaf, uint32_t nth);

// Pushes and retains a root that the engine may just have made, and anchors all that is new under
// it. The root that it was made from is in a slot of a table. Do this for every new root before
// any node is released, since a released node takes the slot of one that was taken.
CAROM_SHARED void push_new_root(const LuaPool *pool, Node *root, int table, int slot,
                                LeafFiller *fill);
// Pops a retained root, or false, into a slot of a table, and releases the one that was there.
CAROM_SHARED void pop_over_root(const LuaPool *pool, int table, int slot);

static inline Node *push_retained_root(lua_State *L, int table, int slot) {
  lua_rawgeti(L, table, slot);
  return node_retain(lua_touserdata(L, -1));
}

// Pushes the anchor of a leaf that exists, under the root in a slot of a table.
CAROM_SHARED void push_leaf_anchor(lua_State *L, int table, int slot, uint32_t nth);

#endif
