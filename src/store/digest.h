// A 64-bit hash of what shapes are, the same on every platform. It is not meant to resist attack.
//
// The numbers of layers, kinds and palette entries depend on a world's history or on the order of a
// table, so the hash takes what they stand for instead.
#ifndef CAROM_STORE_DIGEST_H
#define CAROM_STORE_DIGEST_H

#include "world/world.h"

typedef uint64_t Digest;

typedef struct {
  const char *text;
  size_t length;
} LayerName;

// `names` is by layer number. Only those of the bodies' layers are read.
CAROM_SHARED Digest digest_bodies(const World *world, const Keys *handles, const LayerName *names);

#endif
