#include "store/encoder.h"

#define HASH_STRIDE (HASH_LANES * sizeof(uint64_t))

// Every step can be undone, so a change to any one word always changes the end.
static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
  uint64_t mixed = (hash ^ word) + 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
  return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
}

static void hash_chunk(Encoder *encoder) {
  size_t padding = -encoder->used % HASH_STRIDE;
  memset(encoder->chunk + encoder->used, 0, padding);
  uint64_t lanes[HASH_LANES];
  memcpy(lanes, encoder->lanes, sizeof lanes);
  lanes[0] = hash_word(lanes[0], encoder->used);
  for (size_t at = 0; at < encoder->used; at += HASH_STRIDE)
#pragma GCC unroll 4
    for (size_t i = 0; i < HASH_LANES; i++)
      lanes[i] = hash_word(lanes[i], load_little(encoder->chunk + at + 8 * i, 8));
  memcpy(encoder->lanes, lanes, sizeof lanes);
}

void encoder_flush(Encoder *encoder) {
  if (encoder->is_hashing)
    hash_chunk(encoder);
  else if (encoder->size + encoder->used <= encoder->room)
    memcpy(encoder->memory + encoder->size, encoder->chunk, encoder->used);
  encoder->size += encoder->used;
  encoder->used = 0;
}

void encoder_begin_bytes(Encoder *encoder, void *memory, size_t room) {
  memset(encoder, 0, offsetof(Encoder, chunk));
  encoder->memory = memory;
  encoder->room = room;
}

uint64_t encoder_end_bytes(Encoder *encoder) {
  encoder_flush(encoder);
  return encoder->size;
}

bool encoder_skips(Encoder *encoder, uint64_t size) {
  if (encoder->is_hashing || encoder->size + encoder->used + size <= encoder->room) return false;
  encoder->size += size;
  return true;
}

void encoder_begin_hash(Encoder *encoder) {
  encoder_begin_bytes(encoder, NULL, 0);
  encoder->is_hashing = true;
}

uint64_t encoder_end_hash(Encoder *encoder) {
  encoder_flush(encoder);
  uint64_t hash = 0;
  for (int i = 0; i < HASH_LANES; i++) hash = hash_word(hash, encoder->lanes[i]);
  return hash_word(hash, 0);
}

void encode_text(Encoder *encoder, const char *text, size_t length) {
  encode_count(encoder, length);
  for (size_t i = 0; i < length; i++) encode_word(encoder, (unsigned char)text[i], 1);
}
