// Keeping a crowd apart.
#ifndef CAROM_CROWD_SEPARATE_H
#define CAROM_CROWD_SEPARATE_H

#include "crowd/memory.h"
#include "move/stages/memory.h"

#define SEPARATE_PASS_LIMIT 1000
// In place of a number of passes.
#define SEPARATE_UNTIL_CALM (-1)

// Moves the bodies of some layers apart, and counts the pairs that still overlap. The call's filter
// gives the solids; with none, each body has those of its rule. Unless the status is STATUS_OK, all
// are back where they were.
CAROM_SHARED Status separate_crowd(Call *call, MoveMemory *moves, CrowdMemory *memory,
                                   LayerSet layers, int passes, uint32_t *overlapping);

#endif
