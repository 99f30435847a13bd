// Any shape as the convex parts that a mover can run into: itself if it is whole, and otherwise its
// edges and its one-way tiles. A union gives the parts of each child, which may overlap.
#ifndef CAROM_GEOMETRY_COLLIDE_PART_H
#define CAROM_GEOMETRY_COLLIDE_PART_H

#include "geometry/edges/edges.h"

typedef enum {
  PART_WHOLE,
  PART_LINK, // an edge of a chain, open on both sides
  PART_EDGE, // an edge of something solid, open on its right
  PART_TILE, // a one-way tile
  PART_COPY  // a whole child of a loose tile, which is stored nowhere else
} PartKind;

typedef struct {
  PartKind kind;
  bool is_upright; // it fills its bounds: an upright box or an upright line
  int index;       // as `part` in an Edge; NO_TILE for a whole shape
  const Shape *whole;
  ShapeKind copied; // the kind and the number of points of a PART_COPY
  int count;
  Bounds bounds; // without the radius
  double radius;
  Vec one_way;                   // zero unless the part has a one-way side of its own
  Vec points[TILE_WHOLE_POINTS]; // unless it is whole
} Part;

// Yields the parts that meet a region.
typedef struct {
  const Shape *shape;
  Region region;
  TileRange rows, row; // of one-way tiles: what is left to visit
  const Child *child;  // whose sides are being given, or NULL
  Vec one_way;         // of that child
  ShapeView view;
  ChildIterator children;
  PerimeterIterator sides;
} PartIterator;

// For a shape that is convex or whole, and needs no iterator.
static inline void part_of_whole(Part *part, const Shape *shape) {
  part->kind = PART_WHOLE;
  part->is_upright = shape_is_box(shape);
  part->index = NO_TILE;
  part->whole = shape;
  part->bounds = shape->form ? shape->form->bounds : bounds_at(shape->position);
  part->radius = shape->scaled_radius;
  part->one_way = VEC_ZERO;
}

static inline void part_of_edge(Part *part, PartKind kind, const Edge *edge) {
  part->kind = kind;
  part->is_upright = vec_is_upright(edge_along(edge));
  part->index = edge->part;
  part->bounds = edge_bounds(edge);
  part->radius = 0;
  part->one_way = VEC_ZERO;
  part->points[0] = edge->ends[0];
  part->points[1] = edge->ends[1];
}

// For a shape that is not whole.
CAROM_SHARED void parts_begin(PartIterator *iter, const Shape *shape, const Region *region);
CAROM_SHARED bool parts_next(PartIterator *iter, Part *part);

static inline Convex part_convex(const Part *part) {
  switch (part->kind) {
  case PART_WHOLE:
    return shape_convex(part->whole);
  case PART_LINK:
  case PART_EDGE:
    return (Convex){part->points, 2, 0, {0, 0}};
  case PART_TILE:
    return (Convex){part->points, 4, 0, {0, 0}};
  case PART_COPY:
    return (Convex){part->points, part->count, part->radius, {0, 0}};
  }
  UNREACHABLE();
}

// The open side of a PART_EDGE; zero for any other.
static inline Vec part_outward(const Part *part) {
  if (part->kind != PART_EDGE) return VEC_ZERO;
  return edge_normal(&(Edge){{part->points[0], part->points[1]}, 0});
}

// The test that shapes_overlap makes of this part, for a convex shape that has an area.
CAROM_SHARED bool part_overlaps(const Part *part, const Shape *shape);

// Whether a point is inside a shape, or a child, that is met only by its edges. One-way tiles and
// children do not count.
CAROM_SHARED bool parts_enclose(const Shape *shape, Vec point);

#endif
