// The inner loops that match boxes against a level, once for each instruction set. They compare
// whole numbers only, so all of them find exactly the same.
#ifndef CAROM_INDEX_KERNELS_H
#define CAROM_INDEX_KERNELS_H

#include "index/level.h"

// The box `id` meets those of the LANES entries from `first` whose bits are set.
typedef struct {
  uint32_t id, first, lanes;
} Match;

// A kernel stops after about this many matches, so that they are still in the cache when read.
#define MATCH_BATCH 512

// Boxes are matched against squares this many at a time.
#define PROBE_BLOCK 32

// The room that a kernel needs: a batch, a block, and all that one more box can add.
static inline size_t match_room(const Level *level) {
  return MATCH_BATCH + PROBE_BLOCK + 16 + 2 * (size_t)(level->count / LANES);
}

// The same for the ids that one box finds.
static inline size_t find_room(const Level *level) { return 2 * ((size_t)level->count + LANES); }

// Each returns how much it wrote. The two that match go on from `*cursor`, and advance it toward
// `end` or the end of the batch.
typedef struct {
  const char *name;
  int width; // of the widest type of index/lanes.h that its instruction set has
  uint32_t (*find)(const Level *level, const Extent *box, uint32_t *ids);
  uint32_t (*match_within)(const Level *level, uint32_t *cursor, uint32_t end, Match *matches);
  uint32_t (*match_batch)(const Level *level, const Batch *batch, uint32_t *cursor, Match *matches);
} Kernel;

// The kernels that this machine can run, best first; NULL past the last.
CAROM_SHARED const Kernel *kernel_available(int nth);

#endif
