// One straight leg, from a stop to the next.
#ifndef CAROM_MOVE_STAGES_ADVANCE_H
#define CAROM_MOVE_STAGES_ADVANCE_H

#include "move/stages/mover.h"

// Takes the mover as far along `delta` as it can go, settles it, and returns the share made. If
// nothing is in the way it ends at `end`, which is that place to within rounding.
CAROM_SHARED double advance_leg(Mover *mover, Vec delta, Vec end);

#endif
