// The one walk over a world's fields, which gives both its hash and its bytes (docs/format.md).
//
// It takes what a game gave, and nothing that follows from that. The numbers of layers, kinds and
// palette entries depend on a world's history or on the order of a table, so it takes what they
// stand for, in a fixed order. api/decode.h reads it back.
#ifndef CAROM_STORE_ENCODE_H
#define CAROM_STORE_ENCODE_H

#include "store/encoder.h"
#include "world/given.h"

typedef struct {
  World *world;
  const Keys *handles;          // in add order
  bool is_whole;                // or else it has only these bodies and the rules of their layers
  LayerName names[LAYER_LIMIT]; // by number, for the layers that are occupied or known
} Selection;

static inline Body *selected_body(const Selection *selection, uint32_t nth) {
  return selection->world->bodies.items[selection->handles->items[nth]];
}

// False without memory. A hash takes none.
CAROM_SHARED bool encode_world(Encoder *encoder, const Selection *selection);

#endif
