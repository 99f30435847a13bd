// Moving one body through the others. None of these moves the body itself; the caller does, once
// nothing more can fail.
#ifndef CAROM_MOVE_MOVE_H
#define CAROM_MOVE_MOVE_H

#include "move/stages/memory.h"

// Fills `hits`.
CAROM_SHARED Status move_check(Call *call, MoveMemory *memory, const Body *body, Vec goal,
                               Vec *end);

// move_check as one step of a larger call. It adds to `hits`, in no order.
CAROM_SHARED Vec move_trace(Call *call, MoveMemory *memory, const Body *body, Vec goal);

// move_trace by the body's velocity. A slide takes the speed into the surface out of `velocity`, a
// touch zeroes it, and a bounce reflects it.
CAROM_SHARED Vec move_by_velocity(Call *call, MoveMemory *memory, const Body *body, double dt,
                                  Vec *velocity);

CAROM_SHARED Status move_find_free_place(Call *call, MoveMemory *memory, const Body *body,
                                         Vec *place, bool *is_free);

#endif
