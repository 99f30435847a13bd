// Finding a free place for a mover that is in a solid. One-way shapes push nothing.
#ifndef CAROM_MOVE_STAGES_ESCAPE_H
#define CAROM_MOVE_STAGES_ESCAPE_H

#include "move/stages/mover.h"

// Both leave the mover at a place that is clear, or return false and leave it where it was.

// Goes to the nearest, through whatever lies between.
CAROM_SHARED bool escape_anywhere(Mover *mover);
// The mover's anchor is its position if that is inside it, and otherwise its centre. This never
// takes an anchor that is in the open through a solid or a ledge, or farther than the mover's own
// size. One that is buried goes through no other solid if it can help it.
CAROM_SHARED bool escape_on_own_side(Mover *mover);

#endif
