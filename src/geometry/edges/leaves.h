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
} LeafIterator;

static inline void leaves_none(LeafIterator *iter) {
  iter->pending = 0;
  iter->range = (TileRange){0, 0, -1, -1};
}

CAROM_SHARED void leaves_begin(LeafIterator *iter, const Form *form, BlockMark wanted,
                               const Region *region);
CAROM_SHARED bool leaves_descend(LeafIterator *iter, const Region *region, FormNode *leaf);

// The region may shrink from one call to the next. Tiles that are not wanted may come too.
static inline bool leaves_next(LeafIterator *iter, const Region *region, FormNode *leaf) {
  TileRange *range = &iter->range;
  if (range->top > range->bottom) return iter->pending && leaves_descend(iter, region, leaf);
  *leaf = (FormNode){0, iter->range_column, range->top};
  if (iter->range_column++ == range->right) {
    iter->range_column = range->left;
    range->top++;
  }
  return true;
}

#endif
