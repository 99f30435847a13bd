// What the fast paths (square.h, ramp.h) know of a mover and of all that is within its reach.
#ifndef CAROM_MOVE_FAST_BLOCKS_H
#define CAROM_MOVE_FAST_BLOCKS_H

#include "geometry/convex/faces.h"
#include "query/call.h"

#define BLOCK_LIMIT 12
#define RAMP_LIMIT 4
#define CROSS_LIMIT 32

// A rectangle, a solid tile, or a part of a ramp tile.
typedef struct {
  const Body *body;
  int tile;
  Bounds bounds;
  Vec normal; // zero unless the motion presses on it
} Block;

// The slanted edge of a ramp tile. What lies behind its two ends is two blocks.
typedef struct {
  const Body *body;
  Edge edge;
  Face face;  // of the edge alone
  Vec corner; // of the mover, about its position: the one that faces the edge
} Ramp;

// A square mover (an upright box, a circle or an upright capsule) and what is within its reach.
typedef struct {
  Bounds core; // about the mover's position
  double radius;
  double margin; // a gap below this that is not exactly 0 is left to the stages
  int count;
  Block blocks[BLOCK_LIMIT]; // in add order
  bool is_on_seam;           // a block is pressed on only at its corner
  int ramp_count;
  Ramp ramps[RAMP_LIMIT]; // only for a box
  int cross_count;
  const Body *crosses[CROSS_LIMIT]; // only a move reports these
} Square;

// For a square that has room for it.
CAROM_SHARED void square_add_box(Square *square, const Body *box);

// Finds the blocks and ramps within reach of a motion. False if the mover is not square, or if
// anything else is there that it would not cross.
CAROM_SHARED bool square_gather_with_ramps(Square *square, Call *call, const Body *body, Vec motion,
                                           const Body *left_out);
static inline bool square_gather(Square *square, Call *call, const Body *body, Vec motion,
                                 const Body *left_out) {
  return square_gather_with_ramps(square, call, body, motion, left_out) && !square->ramp_count;
}

// How far the mover is in front of the line of a ramp. The exact test works with these very
// numbers, so it finds no overlap unless this is negative.
static inline double ramp_gap(const Ramp *ramp, Vec at) {
  return face_side(&ramp->face, vec_add(at, ramp->corner));
}

#endif
