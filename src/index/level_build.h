// Choosing a level's cells, and sorting its boxes into them.
#ifndef CAROM_INDEX_LEVEL_BUILD_H
#define CAROM_INDEX_LEVEL_BUILD_H

#include "index/level.h"

// Takes the boxes whose extent_size is at most the `cell` that it chooses: all, if `takes_all`,
// and always at least one. False if there was no memory.
CAROM_SHARED bool level_build(Level *level, Allocator *allocator, Batch batch, bool takes_all,
                              int most_threads);

#endif
