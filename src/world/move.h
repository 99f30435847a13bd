// Moving one body through the others.
#ifndef CAROM_WORLD_MOVE_H
#define CAROM_WORLD_MOVE_H

#include "world/filter.h"

// Neither moves the body; the caller does, once nothing more can fail.

// Fills `hits`.
CAROM_SHARED Status world_check(World *world, const Filter *filter, const Body *body, Vec goal,
                                Vec *end);
CAROM_SHARED Status world_find_free_place(World *world, const Filter *filter, const Body *body,
                                          Vec *place, bool *is_free);

// world_check as one step of a larger call. It adds to `hits`, in no order.
CAROM_SHARED Vec world_trace_move(World *world, const Filter *filter, const Body *body, Vec goal);

#endif
