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

// The bodies, in add order, and the rules of their layers; or, if they are the whole world, all
// rules. `names` is by layer number, for the layers that are occupied or known.
CAROM_SHARED Digest digest_bodies(const World *world, const Keys *handles, bool is_whole,
                                  const LayerName *names);

#endif
