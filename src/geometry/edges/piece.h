// A large convex piece of a concave shape, cut out round one point by the lines of real edges.
// Depth is measured against such pieces: a fixed partition would show its seams.
#ifndef CAROM_GEOMETRY_EDGES_PIECE_H
#define CAROM_GEOMETRY_EDGES_PIECE_H

#include "geometry/edges/edges.h"

// Past this many sides, the edges farthest from the point are left uncut.
#define PIECE_POINT_LIMIT 32

typedef struct {
  Vec points[PIECE_POINT_LIMIT];
  int count;
} Piece;

// The piece stays within `box`. If `point` is on an edge, that edge is given as `first`, running
// so that the piece is on its left. Otherwise `first` is NULL.
CAROM_SHARED Convex piece_around(Piece *piece, const Shape *shape, Vec point, const Edge *first,
                                 Bounds box);

#endif
