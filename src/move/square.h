// The fast path for the commonest move of all. The mover is square: an upright box, a circle or an
// upright capsule. It is among boxes, solid tiles and ramps, and meets nothing but the upright
// faces that it already rests against, each of which takes one axis from its motion, and shapes
// that it crosses. This gives the very bits that the stages would, and leaves to them whatever is
// near enough for rounding to matter.
#ifndef CAROM_MOVE_SQUARE_H
#define CAROM_MOVE_SQUARE_H

#include "geometry/faces.h"
#include "query/call.h"

#define BLOCK_LIMIT 12
#define RAMP_LIMIT 4
#define CROSS_LIMIT 32

// A rectangle or a solid tile.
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

typedef struct {
  Bounds core; // about the mover's position
  double radius;
  double doubt; // a gap below this that is not exactly 0 is left to the stages
  int count;
  Block blocks[BLOCK_LIMIT]; // in add order
  bool is_on_seam;           // a block is pressed on only at its corner
  int ramp_count;
  Ramp ramps[RAMP_LIMIT]; // only for a box
  int cross_count;
  const Body *crosses[CROSS_LIMIT]; // only square_move reports these
} Square;

// For a square that has room for it.
CAROM_SHARED void square_add_box(Square *square, const Body *box);

// Each of these returns false if the move is not such a one.

// Finds the blocks and ramps within reach of a motion.
CAROM_SHARED bool square_gather_with_ramps(Square *square, Call *call, const Body *body, Vec motion,
                                           const Body *left_out);
static inline bool square_gather(Square *square, Call *call, const Body *body, Vec motion,
                                 const Body *left_out) {
  return square_gather_with_ramps(square, call, body, motion, left_out) && !square->ramp_count;
}
// Finds the blocks that a motion from `at` presses on. `held` gets their normal on each axis.
CAROM_SHARED bool square_press(Square *square, Vec at, Vec motion, Vec *held);
// Whether the way between two places passes all blocks, well clear or exactly flush.
CAROM_SHARED bool square_passes(const Square *square, Vec from, Vec to);
// The same, but flush only with the blocks that are pressed on.
CAROM_SHARED bool square_clears(const Square *square, Vec from, Vec to);

// Adds a hit for each face that is pressed on. The tiles of a map that share a normal are one face.
// Returns the place among the hits, from 1, of the longest face.
CAROM_SHARED uint32_t square_report(Square *square, Call *call, Vec at, double t, Vec direction);

// Adds a hit for each shape that is crossed on the way to `end`.
CAROM_SHARED void square_report_crosses(const Square *square, Call *call, const Body *body, Vec end,
                                        Vec direction);

// All of that, once gathered: adds the hits, sets `end`, and takes from `velocity` what is held.
CAROM_SHARED bool square_move(Square *square, Call *call, const Body *body, Vec goal, Vec *end,
                              Vec *velocity);

// How far the mover is in front of the line of a ramp. The exact test works with these very
// numbers, so it finds no overlap unless this is negative.
static inline double ramp_gap(const Ramp *ramp, Vec at) {
  return face_side(&ramp->face, vec_add(at, ramp->corner));
}

#endif
