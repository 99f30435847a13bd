// The outline of a union: the stretches of its children's outlines that no other child covers.
// Children within rounding of each other are flush, so turning a compound opens no seam.
#ifndef CAROM_GEOMETRY_EDGES_BARE_H
#define CAROM_GEOMETRY_EDGES_BARE_H

#include "geometry/edges/children.h"
#include "geometry/edges/perimeter.h"

#define BARE_PIECE_LIMIT 16

// The bare pieces of one side, in order. If there are too many, the side goes on from `rest`.
typedef struct {
  Edge side;
  double rest;
  int count;
  int cutters; // how many other children it took to find them
  struct {
    double from, to; // as shares of the side
  } pieces[BARE_PIECE_LIMIT + 1];
} BarePieces;

// Finds the pieces of a child's side, or of a chord of its curve, from `rest` on.
CAROM_SHARED void find_bare_pieces(BarePieces *bare, const Shape *shape, const Child *owner);
// False for one as short as rounding, which is where two cuts were meant to be one.
CAROM_SHARED bool bare_piece(const BarePieces *bare, const Shape *shape, int nth, Edge *piece);

typedef struct {
  const Child *child;
  int next;
  Edge edge;
  BarePieces bare;
  ChildIterator children;
} BareIterator;

// Yields the straight edges of the children that have an area, using `sides` for each in turn.
CAROM_SHARED void bare_begin(BareIterator *iter, const Shape *shape, const Region *region);
CAROM_SHARED const Edge *bare_next(BareIterator *iter, PerimeterIterator *sides,
                                   const Region *region);

// Whether a point is in a child that has an area, or on its outline.
CAROM_SHARED bool union_holds(const Shape *shape, Vec point);
// Whether there is more of the union just beyond a point of a child's outline.
CAROM_SHARED bool union_covers(const Shape *shape, Vec point, Vec normal);
// Whether a point is in or on a child that has an area, other than the one of that order.
CAROM_SHARED bool other_child_holds(const Shape *shape, int64_t order, Vec point);
// Whether a point or a line lies along a child's outline where the union covers that.
CAROM_SHARED bool seam_holds(const Shape *shape, const Child *child, const Shape *flat);

// A place on a shape's outline.
typedef struct {
  Vec point;
  int part;
} Spot;

typedef struct {
  double distance;
  Spot spot;
  Vec outward;
} BarePoint;

// The nearest point of the outline, arcs included, if one is within `limit`.
CAROM_SHARED bool bare_nearest(const Shape *shape, Vec point, double limit, BarePoint *nearest);

#endif
