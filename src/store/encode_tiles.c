#include "store/encode_tiles.h"

#define FIRST_SLOT_BITS 8

void encode_tile_value(Encoder *encoder, TileValue value) {
  switch (value.type) {
  case TILE_VALUE_BOOLEAN:
    encode_count(encoder, value.number != 0 ? STORED_TRUE : STORED_FALSE);
    return;
  case TILE_VALUE_NUMBER:
    encode_count(encoder, STORED_NUMBER);
    encode_number(encoder, value.number);
    return;
  case TILE_VALUE_TEXT:
    encode_count(encoder, isnan(value.number) ? STORED_TEXT : STORED_NUMERAL);
    encode_text(encoder, value.text, value.length);
    if (!isnan(value.number)) encode_number(encoder, value.number);
    return;
  }
}

// A hash has no need of short bytes, so it takes each run of equal tiles as it comes.
static void hash_tiles(Encoder *encoder, const TileMap *map) {
  for (int tile = 0, end, count = map->columns * map->rows; tile < count; tile = end) {
    uint32_t stored = map->values[tile];
    for (end = tile + 1; end < count && map->values[end] == stored;) end++;
    bool is_id = !(stored & TILE_IN_PALETTE);
    encode_word(encoder, (uint64_t)end << 32 | (is_id ? stored : TILE_IN_PALETTE), 8);
    if (!is_id) encode_tile_value(encoder, palette_value(*palette_link(map), stored));
  }
}

// The different values of a map, in the order that they first appear, with a hash table of their
// places plus one. That is at most half full.
typedef struct {
  Ids values, slots;
  int slot_bits;

} Legend;

ALWAYS_INLINE uint32_t *legend_slot(const Legend *legend, uint32_t stored) {
  uint32_t slot = stored * 0x9E3779B1U >> (32 - legend->slot_bits), *slots = legend->slots.items;
  while (slots[slot] && legend->values.items[slots[slot] - 1] != stored)
    slot = (slot + 1) & ((1U << legend->slot_bits) - 1);
  return &slots[slot];
}

static bool resize_legend(Legend *legend, int slot_bits, Allocator *allocator) {
  size_t slots = (size_t)1 << slot_bits;
  if (!ARRAY_RESERVE(allocator, legend->slots, slots)) return false;
  memset(legend->slots.items, 0, slots * sizeof(uint32_t));
  legend->slot_bits = slot_bits;
  for (uint32_t i = 0; i < legend->values.count; i++)
    *legend_slot(legend, legend->values.items[i]) = i + 1;
  return true;
}

static bool gather_legend(Legend *legend, const TileMap *map, Allocator *allocator) {
  if (!resize_legend(legend, FIRST_SLOT_BITS, allocator)) return false;
  for (int tile = 0, count = map->columns * map->rows; tile < count; tile++) {
    uint32_t *slot = legend_slot(legend, map->values[tile]);
    if (*slot) continue;
    if (!ARRAY_PUSH(allocator, legend->values, map->values[tile])) return false;
    *slot = legend->values.count;
    if (legend->values.count >> (legend->slot_bits - 1) &&
        !resize_legend(legend, legend->slot_bits + 1, allocator))
      return false;
  }
  return true;
}

static void pack_tiles(Encoder *encoder, const TileMap *map, Legend legend) {
  int count = map->columns * map->rows, bits = stored_bits_per_tile(legend.values.count), held = 0;
  if (encoder_skips(encoder, ((uint64_t)count * (uint64_t)bits + 7) / 8)) return;
  uint64_t pending = 0;
  for (const uint32_t *tile = map->values, *end = tile + count; tile < end; tile++) {
    pending |= (uint64_t)(*legend_slot(&legend, *tile) - 1) << held;
    if ((held += bits) < 32) continue;
    encode_word(encoder, pending, 4);
    pending >>= 32;
    held -= 32;
  }
  for (; held > 0; held -= 8, pending >>= 8) encode_word(encoder, pending, 1);
}

bool encode_tiles(Encoder *encoder, const TileMap *map, Allocator *allocator) {
  if (encoder->is_hashing) {
    hash_tiles(encoder, map);
    return true;
  }
  Legend legend = {0};
  bool had_memory = gather_legend(&legend, map, allocator);
  if (had_memory) {
    encode_count(encoder, legend.values.count);
    for (uint32_t i = 0; i < legend.values.count; i++)
      encode_tile_value(encoder, palette_value(*palette_link(map), legend.values.items[i]));
    pack_tiles(encoder, map, legend);
  }
  ARRAY_FREE(allocator, legend.values);
  ARRAY_FREE(allocator, legend.slots);
  return had_memory;
}
