// A persistent array: a trie of nodes that never change. A new version shares all but the paths to
// the leaves that differ, so making one, or comparing two, costs only as much as the difference.
// An empty trie has a NULL root.
#ifndef CAROM_STORE_TRIE_H
#define CAROM_STORE_TRIE_H

#include "store/pool.h"
#include "world/dirty.h"

#define TRIE_BRANCH_BITS 4
// Of the root; leaves are at 0. It is enough for a leaf to each body.
#define TRIE_HEIGHT 7

// The newest version of an array, and the items that have changed since.
typedef struct {
  Node **root;
  DirtySet *dirty;
  uint32_t per_leaf; // items; a power of two below 64
} Trie;

// Takes and fills the leaf for the items from `first` on. It and `former` may be NULL.
typedef Node *LeafMaker(Pool *pool, const void *source, uint32_t first, const Node *former);

// Wants the branches that trie_update will take, and returns the number of leaves.
CAROM_SHARED int trie_want(Pool *pool, Trie trie);
// Makes a version with the dirty items. The host then retains the new root and releases the old.
CAROM_SHARED void trie_update(Pool *pool, Trie trie, LeafMaker *make_leaf, const void *source);

// Going back to another version takes three steps: mark as dirty the items of each leaf that it
// does not share, put all dirty items back, and adopt it as the newest.
CAROM_SHARED void trie_mark_differences(Trie trie, const Node *other);
CAROM_SHARED void trie_adopt(Trie trie, Node *other);

// NULL if there is none.
CAROM_SHARED Node *trie_leaf(Node *root, uint32_t nth);

// Which link of a branch at this height leads to the nth leaf.
static inline int trie_link_toward(uint32_t nth, int height) {
  return (int)((nth >> TRIE_BRANCH_BITS * (height - 1)) % NODE_SLOTS);
}

#endif
