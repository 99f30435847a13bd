// Moving one body through the others. None of these moves the body itself; the caller does, once
// nothing more can fail.
//
// A move first tries the fast paths (fast/square.h, fast/ramp.h). If they decline, it goes through
// the stages, whose loop is trip_run (stages/trip.h). docs/architecture.md explains the terms.
#ifndef CAROM_MOVE_MOVE_H
#define CAROM_MOVE_MOVE_H

#include "move/stages/memory.h"

// Sets `end` to where the body gets on its way to `goal`, and fills the call's `hits` in order.
CAROM_SHARED Status move_check(Call *call, MoveMemory *memory, const Body *body, Vec goal,
                               Vec *end);

// move_check as one step of a larger call. It adds to `hits`, in no order.
CAROM_SHARED Vec move_trace(Call *call, MoveMemory *memory, const Body *body, Vec goal);

// move_trace by the body's velocity. A slide takes the speed into the
// surface out of `velocity`, a touch zeroes it, and a bounce reflects it.
CAROM_SHARED Vec move_by_velocity(Call *call, MoveMemory *memory, const Body *body, double dt,
                                  Vec *velocity);
// The same toward any goal.
CAROM_SHARED Vec move_with_velocity(Call *call, MoveMemory *memory, const Body *body, Vec goal,
                                    double dt, Vec *velocity);

// Sets `place` to the nearest position that overlaps no solid, if `is_free`.
CAROM_SHARED Status move_find_free_place(Call *call, MoveMemory *memory, const Body *body,
                                         Vec *place, bool *is_free);

// Whether the body could be at a place without a move having to push it out.
CAROM_SHARED Status move_fits(Call *call, MoveMemory *memory, const Body *body, Vec place,
                              bool *fits);

// Of the hits of a move by `offset`, the first that stands against it, and of several at one moment
// the one that does so most squarely. NULL for none.
CAROM_SHARED const Hit *move_first_stopper(const Hits *hits, Vec offset);

#endif
