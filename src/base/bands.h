// Splitting a long list for threads, and for the cache. The list is read in chunks, each of which
// is one task. A counting sort first deals the items into bands by their highest bits, and then
// sorts each band, which fits the cache, as one task. The numbers of both are fixed, so no result
// depends on the number of threads.
#ifndef CAROM_BASE_BANDS_H
#define CAROM_BASE_BANDS_H

#include "base/array.h"
#include "base/threads.h"

#define CHUNKS 16
#define BAND_BITS 8
#define BANDS (1 << BAND_BITS)
// Shorter lists fit the cache as they are.
#define FEW_FOR_BANDS (1 << 17)

// Past this many threads, memory cannot keep up.
#define LIST_THREAD_LIMIT 8

// For a loop that spends a few nanoseconds on each item.
static inline int threads_for_list(size_t count, int most) {
  return threads_for(count, 1 << 16, most < LIST_THREAD_LIMIT ? most : LIST_THREAD_LIMIT);
}

typedef struct {
  uint32_t first, end;
} Chunk;

static inline Chunk chunk_of(uint32_t count, uint32_t nth) {
  return (Chunk){(uint32_t)((uint64_t)count * nth / CHUNKS),
                 (uint32_t)((uint64_t)count * (nth + 1) / CHUNKS)};
}

typedef void ChunkTask(void *context, Chunk chunk);

// Runs the task over all of a list: in chunks on threads if it is long, and otherwise as one.
CAROM_SHARED void for_chunks(int most_threads, uint32_t count, ChunkTask *task, void *context);

typedef struct {
  // First how many items each chunk has for each band; after bands_lay_out, where its next one
  // goes.
  uint32_t next[CHUNKS][BANDS];
  uint32_t starts[BANDS + 1];
} Bands;

// Returns the length of the longest band.
CAROM_SHARED uint32_t bands_lay_out(Bands *bands);

// As sort_unique, for lists of any length.
CAROM_SHARED bool sort_unique_in_bands(Allocator *allocator, Keys *keys, Keys *scratch, int bits,
                                       int most_threads);

#endif
