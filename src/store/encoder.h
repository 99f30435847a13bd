// Takes the numbers and texts of a world in the stored format. It either keeps the bytes, or only
// a 64-bit hash of them, which is the same on every platform and not meant to resist attack.
#ifndef CAROM_STORE_ENCODER_H
#define CAROM_STORE_ENCODER_H

#include "store/format.h"

#include <string.h>

#define ENCODER_CHUNK 4096
#define HASH_LANES 4

typedef struct {
  size_t used; // of the chunk
  bool is_hashing;
  uint64_t lanes[HASH_LANES]; // several, so that the processor can work on them at once
  uint8_t *memory;
  size_t room;
  uint64_t size; // of the chunks before this one. Past `room` they are only counted
  uint8_t chunk[ENCODER_CHUNK];
} Encoder;

CAROM_SHARED void encoder_begin_hash(Encoder *encoder);
CAROM_SHARED uint64_t encoder_end_hash(Encoder *encoder);

CAROM_SHARED void encoder_begin_bytes(Encoder *encoder, void *memory, size_t room);
// Returns the size of all the bytes. They are there only if that is within the room.
CAROM_SHARED uint64_t encoder_end_bytes(Encoder *encoder);
// True if so many more bytes are past the room. They have then been counted, and are not to be put.
CAROM_SHARED bool encoder_skips(Encoder *encoder, uint64_t size);

CAROM_SHARED void encoder_flush(Encoder *encoder);

ALWAYS_INLINE void encode_word(Encoder *encoder, uint64_t word, size_t size) {
  if (encoder->used > ENCODER_CHUNK - sizeof word) encoder_flush(encoder);
  size_t used = encoder->used;
  store_little(encoder->chunk + used, word, size);
  encoder->used = used + size;
}

// Seven bits to a byte, the lowest first.
ALWAYS_INLINE void encode_count(Encoder *encoder, uint64_t count) {
  for (; count > 127; count >>= 7) encode_word(encoder, count | 128, 1);
  encode_word(encoder, count, 1);
}

// -0 counts as 0, since one Lua gives it where another, with integers, does not.
ALWAYS_INLINE void encode_number(Encoder *encoder, double number) {
  uint64_t bits;
  number += 0.0;
  memcpy(&bits, &number, sizeof bits);
  encode_word(encoder, bits, sizeof bits);
}

ALWAYS_INLINE void encode_point(Encoder *encoder, Vec point) {
  encode_number(encoder, point.x);
  encode_number(encoder, point.y);
}

CAROM_SHARED void encode_text(Encoder *encoder, const char *text, size_t length);

#endif
