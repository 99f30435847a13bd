// The constants of the stored format, which docs/format.md describes. What a release has written
// must open in every later one, so none of these numbers may change its meaning. A change to what
// is stored takes a new version.
#ifndef CAROM_STORE_FORMAT_H
#define CAROM_STORE_FORMAT_H

#include "query/filter.h"

#include <string.h>

#define FORMAT_VERSION 1

enum { STORED_STRICT = 1 };

enum { STORED_NO_RULE, STORED_RULE_FOR_ALL, STORED_RULE_BY_LAYER };

// A bit for each field of a shape that differs from its default.
enum {
  STORED_ANGLE = 1,
  STORED_SCALE = 2,
  STORED_FLIP_X = 4,
  STORED_FLIP_Y = 8,
  STORED_ONE_WAY = 16,
  STORED_VELOCITY = 32,
  STORED_WEIGHT = 64,
  STORED_SENSOR = 128,
  STORED_DISABLED = 256,
  STORED_PARENT = 512
};
#define STORED_FLIPS (STORED_FLIP_X | STORED_FLIP_Y)

typedef enum { ROLE_IN_WORLD, ROLE_PART, ROLE_TILE } ShapeRole;

// The fields that a shape has in its role.
static inline unsigned stored_fields_of(ShapeRole role) {
  unsigned placing = STORED_ANGLE | STORED_SCALE | STORED_FLIPS | STORED_ONE_WAY;
  unsigned own = STORED_VELOCITY | STORED_WEIGHT | STORED_SENSOR | STORED_DISABLED;
  switch (role) {
  case ROLE_IN_WORLD:
    return placing | own | STORED_PARENT;
  case ROLE_PART:
    return placing | own;
  case ROLE_TILE:
    return placing;
  }
  UNREACHABLE();
}

enum { STORED_EMPTY, STORED_SOLID, STORED_LEDGE, STORED_SHAPED };

enum { STORED_FALSE, STORED_TRUE, STORED_NUMBER, STORED_TEXT, STORED_NUMERAL };

static inline unsigned stored_kind(ShapeKind kind) {
  switch (kind) {
  case KIND_CIRCLE:
    return 1;
  case KIND_CAPSULE:
    return 2;
  case KIND_SEGMENT:
    return 3;
  case KIND_RECTANGLE:
    return 4;
  case KIND_POLYGON:
    return 5;
  case KIND_CHAIN:
    return 6;
  case KIND_COMPOUND:
    return 7;
  case KIND_TILEMAP:
    return 8;
  }
  UNREACHABLE();
}

static inline unsigned stored_response(Response response) {
  switch (response) {
  case RESPONSE_NONE:
    return 0;
  case RESPONSE_SLIDE:
    return 1;
  case RESPONSE_TOUCH:
    return 2;
  case RESPONSE_BOUNCE:
    return 3;
  case RESPONSE_CROSS:
    return 4;
  case RESPONSE_PUSH:
    return 5;
  case RESPONSE_YIELD:
    return 6;
  }
  UNREACHABLE();
}

// For a map with this many different values. A tile never takes less than a bit, so that short
// bytes cannot stand for a huge map.
static inline int stored_bits_per_tile(uint32_t values) {
  return values <= 2 ? 1 : 32 - __builtin_clz(values - 1);
}

// All is little-endian, whatever the machine.
ALWAYS_INLINE uint64_t as_little(uint64_t word) {
  return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

ALWAYS_INLINE uint64_t load_little(const uint8_t *at, size_t size) {
  uint64_t word = 0;
  memcpy(&word, at, size);
  return as_little(word);
}

ALWAYS_INLINE void store_little(uint8_t *at, uint64_t word, size_t size) {
  word = as_little(word);
  memcpy(at, &word, size);
}

#endif
