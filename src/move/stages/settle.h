// The one way in which a mover comes to be clear. A move works to within rounding, but `overlaps`
// has no tolerance, so every place where a mover stops is shifted by the difference.
#ifndef CAROM_MOVE_STAGES_SETTLE_H
#define CAROM_MOVE_STAGES_SETTLE_H

#include "move/stages/mover.h"

// Whether a solid obstacle overlaps the mover there, or is too near to one that keeps a gap.
CAROM_SHARED bool obstacle_bars(Mover *mover, const Obstacle *obstacle, Vec at);

// Whether no obstacle does, and the mover has not sunk into a ledge that holds it.
CAROM_SHARED bool is_clear_at(Mover *mover, Vec at);

// The same for where it starts. A ledge pushes nothing out, so only a thin mover minds those.
CAROM_SHARED bool may_set_out(Mover *mover);

// Whether a shift takes a mover into a ledge, or a thin one across a line, as one that is longer
// than its gap can.
CAROM_SHARED bool changes_side(const Mover *mover, Vec from, Vec to);

// Shifts a place until it is clear or, in a pinch, until it fits to within rounding; if `reach` is
// all it takes, as a share of the coordinates there. `from` is where the mover came from; going
// back that way leaves a still axis alone.
CAROM_SHARED bool settle_within(Mover *mover, Vec *place, Vec from, double reach);

// A place nearby where the mover fits to within rounding, or else the place itself.
CAROM_SHARED Vec settle_in_pinch(Mover *mover, Vec place);

static inline bool settle(Mover *mover, Vec *place, Vec from) {
  return settle_within(mover, place, from, ROUNDING);
}

#endif
