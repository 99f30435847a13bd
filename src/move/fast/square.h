// The fast path for the commonest move of all. The mover is square: an upright box, a circle or an
// upright capsule. It is among boxes, solid tiles and ramps, and meets nothing but the upright
// faces that it already rests against, each of which takes one axis from its motion, and shapes
// that it crosses. It gives the same bits as the stages, and leaves to them any case so near
// to touching that rounding matters.
#ifndef CAROM_MOVE_FAST_SQUARE_H
#define CAROM_MOVE_FAST_SQUARE_H

#include "move/fast/blocks.h"

// Each of these returns false if the move is not such a one.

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

#endif
