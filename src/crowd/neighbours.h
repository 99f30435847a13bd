// The neighbours that a block of agents gives way to, and the planes that part them.
#ifndef CAROM_CROWD_NEIGHBOURS_H
#define CAROM_CROWD_NEIGHBOURS_H

#include "crowd/crowd.h"

typedef struct {
  const Crowd *crowd;
  const StepKernel *kernel;
  Yielders all;
  double unit, per_unit; // of the kernels' lengths
  // By layer, those that it yields to; NULL if every layer of the crowd yields to all.
  const LayerSet *yields_to;
} Neighbourhood;

// Fills in the block of the agents from `first` on, but for its walls. `row` is that of an agent no
// later than the first, and is moved on. It only reads the world, so any thread may call it.
CAROM_SHARED void find_block_neighbours(const Neighbourhood *around, uint32_t first,
                                        const Row **row, StepBlock *block);

#endif
