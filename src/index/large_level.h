// The counting sort of a level that is too large for the cache: by bands (base/bands.h), and on
// threads. It leaves the entries as level_build.c's own sort does.
#ifndef CAROM_INDEX_LARGE_LEVEL_H
#define CAROM_INDEX_LARGE_LEVEL_H

#include "index/level.h"

// Fills the level, whose cell is set and whose arrays have room for the batch, with the boxes that
// fit. `sharing` gets the number of pairs that share a bucket. False if there was no memory.
CAROM_SHARED bool sort_large_level(Level *level, Allocator *allocator, Batch batch, bool all_fit,
                                   int most_threads, uint64_t *sharing);

#endif
