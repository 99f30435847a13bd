// The leaves of a form's tree that meet a region, roughly the nearest first: runs of an outline's
// edges, or a map's tiles.
#ifndef CAROM_GEOMETRY_EDGES_LEAVES_H
#define CAROM_GEOMETRY_EDGES_LEAVES_H

#include "geometry/shape/tilemap.h"

typedef struct {
  int level, column, row; // for an outline's tree, `column` is the node
} FormNode;

typedef struct {
  const Form *form;
  BlockMark wanted; // of a map
  int pending;
  TileRange range; // the few tiles that are visited in place of the quadtree
  int range_column;
  FormNode stack[3 * TILE_LEVELS + 1];
} NodeWalk;

static inline void nodes_none(NodeWalk *walk) {
  walk->pending = 0;
  walk->range = (TileRange){0, 0, -1, -1};
}

CAROM_SHARED void nodes_begin(NodeWalk *walk, const Form *form, BlockMark wanted,
                              const Region *region);
CAROM_SHARED bool nodes_descend(NodeWalk *walk, const Region *region, FormNode *leaf);

// The region may shrink from one call to the next. Tiles that are not wanted may come too.
static inline bool nodes_next(NodeWalk *walk, const Region *region, FormNode *leaf) {
  TileRange *range = &walk->range;
  if (range->top > range->bottom) return walk->pending && nodes_descend(walk, region, leaf);
  *leaf = (FormNode){0, walk->range_column, range->top};
  if (walk->range_column++ == range->right) {
    walk->range_column = range->left;
    range->top++;
  }
  return true;
}

#endif
