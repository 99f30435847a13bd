// The fast path for an upright box that presses on one ramp of a map. It slides along the middle of
// it, or is wedged between it and a face of the blocks. As in square.h, the bits are the stages'.
#ifndef CAROM_MOVE_FAST_RAMP_H
#define CAROM_MOVE_FAST_RAMP_H

#include "move/fast/square.h"
#include "move/stages/memory.h"

// As square_move. It changes the square, which is of no use afterward.
CAROM_SHARED bool ramp_move(Square *square, Call *call, MoveMemory *memory, const Body *body,
                            Vec goal, Vec *end, Vec *velocity);

#endif
