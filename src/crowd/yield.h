// The layers of an `advance` that yield, as one crowd.
#ifndef CAROM_CROWD_YIELD_H
#define CAROM_CROWD_YIELD_H

#include "crowd/memory.h"
#include "crowd/turns.h"
#include "move/stages/memory.h"

// Works out how the members of the loop's crowd give way to one another. Those that can meet
// nothing else are moved, and their turns are done; the others' are TURN_YIELDED. A member that has
// had its turn stays where it is. `given` is as for responses_of_layer. With no memory, nothing
// changes.
CAROM_SHARED void crowd_give_way(Call *call, MoveMemory *moves, CrowdMemory *memory,
                                 const AdvanceLoop *loop, const Filter *given);

#endif
