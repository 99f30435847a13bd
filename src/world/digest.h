// A 64-bit hash of what shapes are, the same on every platform. It is not meant to resist attack.
#ifndef CAROM_WORLD_DIGEST_H
#define CAROM_WORLD_DIGEST_H

#include "geometry/shape/tilemap.h"
#include "world/world.h"

typedef uint64_t Digest;

// Every step can be undone, so a change to any one word always changes the end.
static inline void digest_word(Digest *digest, uint64_t word) {
  uint64_t mixed = (*digest ^ word) + 0x9E3779B97F4A7C15U;
  mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
  *digest = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
}

// -0 counts as 0, since one Lua gives it where another, with integers, does not.
static inline void digest_number(Digest *digest, double number) {
  uint64_t bits;
  number += 0.0;
  memcpy(&bits, &number, sizeof bits);
  digest_word(digest, bits);
}

static inline void digest_vec(Digest *digest, Vec v) {
  digest_number(digest, v.x);
  digest_number(digest, v.y);
}

CAROM_SHARED void digest_text(Digest *digest, const char *text, size_t length);
CAROM_SHARED void digest_fill(Digest *digest, const TileMap *map, TileFill fill);
// All but its layer and a map's tiles and kinds, which the caller has the names for.
CAROM_SHARED void digest_body(Digest *digest, const Body *body);

#endif
