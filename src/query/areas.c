#include "query/areas.h"

#include "geometry/collide/overlap.h"
#include "world/extent.h"

static bool make_room_for_found(Call *call, uint32_t more) {
  return CALL_RESERVE(call, *call->found, (size_t)call->found->count + more);
}

static Status finish_list(Call *call) {
  call_sort_ranks(call, call->found);
  return call_finish_list(call);
}

Status find_all(Call *call) {
  LayerSet layers = call_layers(call);
  for (Layer *layer; (layer = layers_take(call->world, &layers));) {
    if (!make_room_for_found(call, layer->bodies.count)) break;
    for (uint32_t id = 0; id < layer->bodies.count; id++)
      call->found->items[call->found->count++] = layer->ranks.items[id];
  }
  return finish_list(call);
}

// Reads only the layer's packed arrays, and has no branch to guess.
static void keep_circles(Call *call, const Layer *layer, const Shape *circle, const Body *self) {
  uint32_t kept = call->found->count,
           own_rank = self && body_world(self) == call->world ? body_rank(self) : NO_HANDLE;
  for (uint32_t i = 0, count = call->buffers->candidates.count; i < count; i++) {
    uint32_t id = call->buffers->candidates.items[i];
    Extent other = layer->index.extents.items[id];
    uint32_t rank = layer->ranks.items[id];
    call->found->items[kept] = rank;
    kept += (rank != own_rank) & circles_overlap(circle->position, circle->scaled_radius,
                                                 extent_centre(other), other.half_width);
  }
  call->found->count = kept;
}

static void keep_shapes(Call *call, const Layer *layer, const Shape *shape, const Body *self) {
  for (uint32_t i = 0; i < call->buffers->candidates.count; i++) {
    const Body *body = layer->bodies.items[call->buffers->candidates.items[i]];
    ShapeView view;
    if (body != self && !shapes_are_both_maps(shape, &body->shape) &&
        shapes_overlap(shape, call_shape(call, body, &view)))
      call->found->items[call->found->count++] = body_rank(body);
  }
}

static NEVER_INLINE void drop_ignored(Call *call, const Body *self) {
  const World *world = call->world;
  Keys *ranks = call->found;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < ranks->count; i++) {
    const Body *body = world->bodies.items[world->roster.items[ranks->items[i]]];
    if (!(self ? bodies_ignore(self, body) : body->is_disabled))
      ranks->items[kept++] = ranks->items[i];
  }
  ranks->count = kept;
}

Status finish_overlapping(Call *call, const Body *self) {
  if ((self && self->is_disabled) || world_has_specials_in(call->world, call->filter->layers))
    drop_ignored(call, self);
  return finish_list(call);
}

Status find_overlapping(Call *call, const Shape *shape, const Body *self) {
  Extent box = shape_extent(shape);
  LayerSet layers = call_layers(call);
  for (Layer *layer; (layer = call_next_layer(call, &layers));) {
    call_candidates(call, layer, box);
    if (!make_room_for_found(call, call->buffers->candidates.count)) break;
    if (!shape->form && !layer->form_count)
      keep_circles(call, layer, shape, self);
    else
      keep_shapes(call, layer, shape, self);
  }
  return finish_overlapping(call, self);
}
