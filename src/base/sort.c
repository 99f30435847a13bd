#include "base/sort.h"

#include <string.h>

#define FEW_KEYS 48
#define DIGIT_BITS 11
#define FRACTION_BITS (2 * DIGIT_BITS)

static void insertion_sort(uint64_t *keys, uint32_t count, int low) {
  for (uint32_t i = 1; i < count; i++) {
    uint64_t key = keys[i];
    uint32_t at = i;
    for (; at > 0 && keys[at - 1] >> low > key >> low; at--) keys[at] = keys[at - 1];
    keys[at] = key;
  }
}

void counts_to_starts_from(uint32_t *counts, uint32_t length, uint32_t total) {
#pragma GCC unroll 4
  for (uint32_t *count = counts; count < counts + length; count++) {
    uint32_t here = *count;
    *count = total;
    total += here;
  }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, int shift, int bits) {
  ASSERT(bits <= DIGIT_BITS);
  uint32_t starts[1 << DIGIT_BITS], mask = (1U << bits) - 1;
  memset(starts, 0, (mask + 1) * sizeof *starts);
  for (uint32_t i = 0; i < count; i++) starts[from[i] >> shift & mask]++;
  counts_to_starts(starts, mask + 1);
  for (uint32_t i = 0; i < count; i++) to[starts[from[i] >> shift & mask]++] = from[i];
}

void sort_keys(uint64_t *keys, uint64_t *scratch, uint32_t count, int low, int high) {
  ASSERT(0 <= low && low <= high && high <= 64);
  if (count <= FEW_KEYS) {
    insertion_sort(keys, count, low);
    return;
  }
  int widest = bits_needed(count) < DIGIT_BITS ? bits_needed(count) : DIGIT_BITS;
  uint64_t *from = keys, *to = scratch;
  for (int passes = (high - low + widest - 1) / widest; passes > 0; passes--) {
    int bits = (high - low + passes - 1) / passes;
    sort_by_digit(from, to, count, low, bits);
    low += bits;
    uint64_t *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != keys) memcpy(keys, from, count * sizeof *keys);
}

typedef int32_t FourKeys __attribute__((vector_size(16)));

// Each key goes straight to its place, which is the number of smaller keys.
static uint32_t sort_few_unique(uint64_t *keys, uint32_t count) {
  ASSERT(count <= FEW_KEYS);
  int32_t given[FEW_KEYS + 8], sorted[FEW_KEYS];
  uint32_t places[FEW_KEYS + 8], kept = 0;
  for (uint32_t i = 0; i < count; i++) given[i] = (int32_t)keys[i];
  memset(given + count, 0, 8 * sizeof *given);
  for (uint32_t first = 0; first < count; first += 8) {
    FourKeys group[2], smaller[2] = {{0}, {0}};
    memcpy(group, given + first, sizeof group);
    for (uint32_t i = 0; i < count; i++) {
      smaller[0] -= group[0] > given[i];
      smaller[1] -= group[1] > given[i];
    }
    memcpy(places + first, smaller, sizeof smaller);
  }
  memset(sorted, -1, sizeof sorted);
  for (uint32_t i = 0; i < count; i++) sorted[places[i]] = given[i];
  for (uint32_t i = 0; i < count; i++) {
    keys[kept] = (uint64_t)sorted[i];
    kept += sorted[i] >= 0;
  }
  return kept;
}

uint32_t copy_unique(const uint64_t *sorted, uint32_t count, uint64_t *out) {
  uint64_t last = out[0] = sorted[0];
  uint32_t kept = 1;
  for (uint32_t i = 1; i < count; i++) {
    uint64_t key = out[kept] = sorted[i];
    kept += key != last;
    last = key;
  }
  return kept;
}

bool sort_unique(Allocator *allocator, Keys *keys, Keys *scratch, int bits) {
  if (keys->count < 2) return true;
  if (keys->count <= FEW_KEYS && bits < 32) {
    keys->count = sort_few_unique(keys->items, keys->count);
    return true;
  }
  if (!ARRAY_RESERVE(allocator, *scratch, keys->count)) return false;
  sort_keys(keys->items, scratch->items, keys->count, 0, bits);
  keys->count = copy_unique(keys->items, keys->count, keys->items);
  return true;
}

static double value_at(const double *values, size_t stride, uint64_t entry) {
  return *(const double *)((const char *)values + (uint32_t)entry * stride);
}

// Doubles that are not negative rise with their bits.
static void sort_by_bits(const double *values, size_t stride, uint32_t count, uint64_t *order,
                         uint64_t *scratch) {
  for (int shift = 0; shift < 64; shift += 32) {
    for (uint32_t i = 0; i < count; i++) {
      double value = value_at(values, stride, order[i]) + 0.0;
      uint64_t bits;
      memcpy(&bits, &value, sizeof bits);
      order[i] = bits >> shift << 32 | (uint32_t)order[i];
    }
    sort_keys(order, scratch, count, 32, 64);
  }
}

void sort_by_fraction(const double *values, size_t stride, uint32_t count, uint64_t *order,
                      uint64_t *scratch) {
  for (uint32_t i = 0; i < count; i++)
    order[i] =
        (uint64_t)(int64_t)(value_at(values, stride, i) * ((1 << FRACTION_BITS) - 1)) << 32 | i;
  sort_keys(order, scratch, count, 32, 32 + FRACTION_BITS);
  // That leaves runs of values that are very close. Most are of equal ones, and in order.
  for (uint32_t first = 0, end; first < count; first = end) {
    bool is_level = true;
    for (end = first + 1; end < count && order[end] >> 32 == order[first] >> 32; end++)
      is_level &= value_at(values, stride, order[end]) == value_at(values, stride, order[first]);
    if (!is_level) sort_by_bits(values, stride, end - first, order + first, scratch);
  }
}
