// The shapes that a compound's parts and a map's kinds were given as. Geometry keeps only what
// follows from them, which is neither fit to be stored nor enough to make them again.
//
// The pointers follow the form in its memory. They lead to copies that never change, which the host
// keeps alive and clones share.
#ifndef CAROM_WORLD_GIVEN_H
#define CAROM_WORLD_GIVEN_H

#include "world/palette.h"
#include "world/world.h"

typedef struct {
  const char *text;
  size_t length;
} LayerName;

typedef struct {
  const Body *body;
  LayerName layer;
} GivenPart;

static inline GivenPart *given_parts(const Compound *compound) {
  return (GivenPart *)((char *)compound + compound->size);
}

// By the number of the kind. NULL for a slope that its own points give again, so that it does not
// matter how that was written.
static inline const Body **given_kinds(const TileMap *map) {
  return (const Body **)(palette_link(map) + 1);
}
static inline size_t size_with_given_kinds(size_t map_size, int kind_count) {
  return size_with_palette_link(map_size) + (size_t)kind_count * sizeof(const Body *);
}

#endif
