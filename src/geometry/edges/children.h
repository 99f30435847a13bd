// A union is a compound, or a map with loose tiles. Its children are plain shapes: the parts of a
// compound; or a map's other tiles as one, and the parts of each loose tile. Any other shape is its
// own one child.
#ifndef CAROM_GEOMETRY_EDGES_CHILDREN_H
#define CAROM_GEOMETRY_EDGES_CHILDREN_H

#include "geometry/edges/leaves.h"
#include "geometry/shape/shape.h"
#include "geometry/shape/tile.h"

typedef struct {
  const Shape *shape;
  int index;     // of the compound's part or the map's tile; otherwise NO_TILE
  int64_t order; // a fixed order, which tells one child from another
  Vec one_way;   // its own side, before the union is turned; or zero
} Child;

typedef struct {
  const Shape *shape;
  int next, count;
  bool has_itself_left;
  FormNode tile;
  LeafIterator tiles;
  Child child;
  Shape made; // for a map, whose children are not stored in place
  union {
    TileMap fitted;
    TileForm loose;
  } scratch;
} ChildIterator;

// Yields the children whose bounds meet a region, which may shrink on the way.
CAROM_SHARED void children_begin(ChildIterator *iter, const Shape *shape, const Region *region);
// The child stays valid until the next call; NULL at the end.
CAROM_SHARED const Child *children_next(ChildIterator *iter, const Region *region);
// Yields the parts of one tile of any kind.
CAROM_SHARED void children_of_tile(ChildIterator *iter, const Shape *map, int column, int row);

#define FOR_CHILDREN(child, shape, region)                                                         \
  ChildIterator child##_iter;                                                                      \
  children_begin(&child##_iter, shape, region);                                                    \
  for (const Child *(child); ((child) = children_next(&child##_iter, region));)

// The tile or part to name for a place on a child; `part` is what the child itself gave.
static inline int child_part(const Child *child, int part) {
  return child->index == NO_TILE ? part : child->index;
}

// A shape that differs from another only in its form's header.
typedef struct {
  Shape shape;
  union {
    TileMap map;
    Compound compound;
  } header;
} ShapeView;

CAROM_SHARED Shape *shape_view(const Shape *shape, ShapeView *view);

// The shape without any one-way parts or tiles, which movers treat apart from the rest.
static inline const Shape *shape_solid_part(const Shape *shape, ShapeView *view) {
  if (!shape->form || !shape->form->has_one_way) return shape;
  shape_view(shape, view)->form->hides_one_way = true;
  return &view->shape;
}

// The shape with chords for its arcs among its edges.
static inline const Shape *shape_with_arcs(const Shape *shape, int steps, ShapeView *view) {
  if (!shape_is_union(shape)) return shape;
  shape_view(shape, view)->form->arc_steps = (uint8_t)steps;
  return &view->shape;
}

#endif
