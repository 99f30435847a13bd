// Moving many bodies of a layer at once, on any thread. Nothing may read the layer in between.
#ifndef CAROM_WORLD_BULK_H
#define CAROM_WORLD_BULK_H

#include "world/body.h"

// It writes nothing but what belongs to this body, which has no attachment.
ALWAYS_INLINE void body_set_position_unnoted(Body *body, Vec position) {
  Index *index = &body->layer->index;
  shape_set_position(&body->shape, position);
  index->extents.items[body->id] = shape_extent(&body->shape);
  if (index->slants.items) index->slants.items[body->id] = shape_slant(&body->shape);
}

// Then this tells the index and the snapshots. No body has gone to a coordinate beyond `farthest`.
static inline void layer_note_all_moved(Layer *layer, double farthest) {
  layer_move_all(layer);
  layer->farthest = greater(layer->farthest, farthest);
  for (uint32_t id = 0; layer->world->dirty.are_tracked && id < layer->bodies.count; id++) {
    const Body *body = layer->bodies.items[id];
    if (body->shape.form)
      body_note_change(body);
    else
      body_note_move(body);
  }
}

#endif
