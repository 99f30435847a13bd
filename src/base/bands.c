#include "base/bands.h"

#include "base/sort.h"

typedef struct {
  ChunkTask *task;
  void *context;
  uint32_t count;
} ChunkLoop;

static void run_chunk(void *context, uint32_t nth, int thread) {
  (void)thread;
  const ChunkLoop *loop = context;
  loop->task(loop->context, chunk_of(loop->count, nth));
}

void for_chunks(int most_threads, uint32_t count, ChunkTask *task, void *context) {
  int threads = threads_for_list(count, most_threads);
  if (threads == 1)
    task(context, (Chunk){0, count});
  else
    parallel_for(threads, CHUNKS, run_chunk, &(ChunkLoop){task, context, count});
}

uint32_t bands_lay_out(Bands *bands) {
  uint32_t total = 0, longest = 0;
  for (int band = 0; band < BANDS; band++) {
    bands->starts[band] = total;
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
      uint32_t here = bands->next[chunk][band];
      bands->next[chunk][band] = total;
      total += here;
    }
    if (total - bands->starts[band] > longest) longest = total - bands->starts[band];
  }
  bands->starts[BANDS] = total;
  return longest;
}

typedef struct {
  uint64_t *keys, *dealt;
  uint32_t count;
  int low_bits; // those below the band's
  Bands bands;
} KeySort;

static void count_keys(void *context, uint32_t nth, int thread) {
  (void)thread;
  KeySort *sort = context;
  Chunk chunk = chunk_of(sort->count, nth);
  const int shift = sort->low_bits;
  for (uint32_t i = chunk.first; i < chunk.end; i++)
    sort->bands.next[nth][sort->keys[i] >> shift]++;
}

static void deal_keys(void *context, uint32_t nth, int thread) {
  (void)thread;
  KeySort *sort = context;
  Chunk chunk = chunk_of(sort->count, nth);
  const int shift = sort->low_bits;
  for (uint32_t i = chunk.first; i < chunk.end; i++)
    sort->dealt[sort->bands.next[nth][sort->keys[i] >> shift]++] = sort->keys[i];
}

static void sort_band_of_keys(void *context, uint32_t band, int thread) {
  (void)thread;
  const KeySort *sort = context;
  uint32_t first = sort->bands.starts[band], count = sort->bands.starts[band + 1] - first;
  sort_keys(sort->dealt + first, sort->keys + first, count, 0, sort->low_bits);
}

static NEVER_INLINE void sort_many_unique(Keys *keys, uint64_t *scratch, int bits, int threads) {
  KeySort sort = {
      .keys = keys->items, .dealt = scratch, .count = keys->count, .low_bits = bits - BAND_BITS};
  parallel_for(threads, CHUNKS, count_keys, &sort);
  bands_lay_out(&sort.bands);
  parallel_for(threads, CHUNKS, deal_keys, &sort);
  parallel_for(threads, BANDS, sort_band_of_keys, &sort);
  keys->count = copy_unique(scratch, keys->count, keys->items);
}

bool sort_unique_in_bands(Allocator *allocator, Keys *keys, Keys *scratch, int bits,
                          int most_threads) {
  if (keys->count < FEW_FOR_BANDS || bits < BAND_BITS)
    return sort_unique(allocator, keys, scratch, bits);
  if (!ARRAY_RESERVE(allocator, *scratch, keys->count)) return false;
  sort_many_unique(keys, scratch->items, bits, threads_for_list(keys->count, most_threads));
  return true;
}
