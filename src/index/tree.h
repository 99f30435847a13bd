// A tree of bounds, for finding the boxes nearest to a point that is far from them all. A grid
// would have to take in nearly every box before it reached the first.
#ifndef CAROM_INDEX_TREE_H
#define CAROM_INDEX_TREE_H

#include "index/level.h"

#define TREE_DEPTH_LIMIT 32

// Node 1 is the root, and the halves of node n are 2n and 2n + 1.
typedef struct {
  int depth;
  ARRAY(Aabb) nodes;
  Ids ids; // leaf by leaf; none if it is not built
} Tree;

// The batch has no ids. False if there was no memory.
CAROM_SHARED bool tree_build(Tree *tree, Allocator *allocator, Batch batch, Keys *scratch);
CAROM_SHARED void tree_free(Tree *tree, Allocator *allocator);

typedef struct {
  uint32_t node;
  double gap_squared;
} TreeBranch;

// Yields the leaves, the nearer half of each node first.
typedef struct {
  const Tree *tree;
  double x, y;
  int waiting;
  TreeBranch branches[TREE_DEPTH_LIMIT];
  const uint32_t *ids, *end; // of the leaf in hand
} TreeIterator;

CAROM_SHARED void tree_leaves_begin(TreeIterator *iter, const Tree *tree, double x, double y);
// Goes to the next leaf within `reach`, which may only shrink. False at the end.
CAROM_SHARED bool tree_leaves_next(TreeIterator *iter, double reach);

static inline double aabb_gap_squared(Aabb box, double x, double y) {
  double across = high_of(low_of(x, box.right), box.left) - x;
  double down = high_of(low_of(y, box.bottom), box.top) - y;
  return across * across + down * down;
}

#endif
