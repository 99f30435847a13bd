// `advance` with responses or rules: a loop of moves, one for each body in add order, and then
// the layers that yield as one crowd. It pauses where it needs its caller, and the caller may then
// do anything to the world.
#ifndef CAROM_CROWD_ADVANCE_H
#define CAROM_CROWD_ADVANCE_H

#include "crowd/memory.h"
#include "crowd/turns.h"
#include "move/stages/memory.h"

// The layers to list when there are no responses: those that have a rule to follow or a body to
// move.
CAROM_SHARED LayerSet advance_layers_by_rule(const World *world, LayerSet layers);

// The movers are the `found` of `listed`, and `turns` has room for them.
CAROM_SHARED void advance_begin(AdvanceLoop *loop, const Call *listed, Turn *turns,
                                PushMemory *pushes);
// Gives back the memory that the loop has borrowed, however it has ended.
CAROM_SHARED void advance_end(AdvanceLoop *loop, World *world);

// With `responses` as NULL, each mover follows its layer's rule, or meets nothing.
// Takes turns, beginning `call` anew for each, and returns false after the last. It pauses at a
// turn whose status is not STATUS_OK, or whose hits are wanted. Unless the caller then ends that
// turn, the next run takes it again.
CAROM_SHARED bool advance_run(AdvanceLoop *loop, Call *call, MoveMemory *moves, CrowdMemory *crowds,
                              Filter *responses);
CAROM_SHARED void advance_end_turn(AdvanceLoop *loop);

// Puts back all that have moved and are still in the world.
CAROM_SHARED void advance_undo(const AdvanceLoop *loop, World *world);

#endif
