#include "index/large_level.h"

#include "base/bands.h"
#include "base/sort.h"

typedef struct {
  Level level;
  Batch batch;
  bool all_fit;
  int low_bits;     // of a bucket, below those of its band
  uint32_t longest; // of the bands; each thread has as much of the level's `band_copies`
  uint64_t sharing[BANDS];
  Bands bands;
} LevelSort;

ALWAYS_INLINE void visit_chunk(LevelSort *sort, uint32_t nth, bool deals) {
  const Level level = sort->level; // copies, which the stores below cannot be thought to change
  const Batch batch = sort->batch;
  const bool all_fit = sort->all_fit;
  const int shift = sort->low_bits;
  uint32_t *next = sort->bands.next[nth];
  Chunk chunk = chunk_of(batch.count, nth);
  for (uint32_t i = chunk.first; i < chunk.end; i++) {
    if (!all_fit && extent_size(batch.extents[i]) > level.cell) continue;
    StepBox box = level_step_box(&level, batch.extents + i);
    uint32_t bucket = level_bucket(&level, box.near), at = next[bucket >> shift]++;
    if (!deals) continue;
    level.boxes.items[at] = pack_box(box);
    level.ids.items[at] = batch.ids ? batch.ids[i] : i;
    level.buckets.items[at] = bucket;
  }
}

static void count_boxes(void *sort, uint32_t nth, int thread) {
  (void)thread;
  visit_chunk(sort, nth, false);
}

static void deal_boxes(void *sort, uint32_t nth, int thread) {
  (void)thread;
  visit_chunk(sort, nth, true);
}

static void sort_band_of_boxes(void *context, uint32_t band, int thread) {
  LevelSort *sort = context;
  const Level level = sort->level;
  uint32_t first = sort->bands.starts[band], count = sort->bands.starts[band + 1] - first;
  PackedBox *boxes = level.boxes.items + first;
  uint32_t *ids = level.ids.items + first, *buckets = level.buckets.items + first;
  LevelEntry *copies = level.band_copies.items + (size_t)thread * sort->longest;

  // Each of these runs from its bucket's start to its end, which is the start of the next.
  uint32_t *next = level.starts.items + 1, width = 1U << sort->low_bits;
  uint32_t *own = next + (size_t)band * width;
  memset(own, 0, width * sizeof *own);
  uint64_t sharing = 0;
  for (uint32_t i = 0; i < count; i++) {
    copies[i] = (LevelEntry){boxes[i], ids[i], buckets[i]};
    sharing += next[buckets[i]]++;
  }
  sort->sharing[band] = sharing;
  counts_to_starts_from(own, width, first);
  for (uint32_t i = 0; i < count; i++) {
    LevelEntry entry = copies[i];
    uint32_t at = next[entry.bucket]++;
    level.boxes.items[at] = entry.box;
    level.ids.items[at] = entry.id;
    level.buckets.items[at] = entry.bucket;
  }
}

NEVER_INLINE bool sort_large_level(Level *level, Allocator *allocator, Batch batch, bool all_fit,
                                   int most_threads, uint64_t *sharing) {
  LevelSort sort = {.level = *level,
                    .batch = batch,
                    .all_fit = all_fit,
                    .low_bits = bits_needed(level->bucket_mask) - BAND_BITS};
  int threads = threads_for_list(batch.count, most_threads);
  parallel_for(threads, CHUNKS, count_boxes, &sort);
  sort.longest = bands_lay_out(&sort.bands);
  level->count = sort.bands.starts[BANDS];
  parallel_for(threads, CHUNKS, deal_boxes, &sort);

  // Where one band holds much of the level, more threads would only take more memory.
  threads = threads_for(level->count, sort.longest, threads);
  if (!ARRAY_RESERVE(allocator, level->band_copies, (size_t)threads * sort.longest)) return false;
  sort.level = *level;
  level->starts.items[0] = 0;
  parallel_for(threads, BANDS, sort_band_of_boxes, &sort);
  *sharing = 0;
  for (int band = 0; band < BANDS; band++) *sharing += sort.sharing[band];
  return true;
}
