#include "world/query.h"

#include "geometry/distance.h"
#include "geometry/overlap.h"
#include "world/body.h"

// No shape reaches this far from any point.
#define BEYOND_EVERYTHING 1e32

static bool make_room_for_found(World *world, uint32_t more) {
  return WORLD_RESERVE(world, world->found, (size_t)world->found.count + more);
}

static Status finish_list(World *world) {
  world_sort_ranks(world, &world->found);
  return world_finish(world);
}

Status world_list(World *world, const Filter *filter) {
  world_begin(world);
  LayerSet layers = filter_layers(world, filter);
  for (Layer *layer; (layer = layers_take(world, &layers));) {
    if (!make_room_for_found(world, layer->bodies.count)) break;
    for (uint32_t id = 0; id < layer->bodies.count; id++)
      if (filter_response(world, filter, layer->bodies.items[id]))
        world->found.items[world->found.count++] = layer->ranks.items[id];
  }
  return finish_list(world);
}

// Reads only the layer's packed arrays, and has no branch to guess.
static void keep_circles(World *world, const Layer *layer, const Shape *circle, const Body *self) {
  uint32_t kept = world->found.count, own_id = self && self->layer == layer ? self->id : NO_HANDLE;
  for (uint32_t i = 0, count = world->candidates.count; i < count; i++) {
    uint32_t id = world->candidates.items[i];
    Extent other = layer->index.extents.items[id];
    world->found.items[kept] = layer->ranks.items[id];
    kept += (id != own_id) & circles_overlap(circle->position, circle->scaled_radius,
                                             extent_centre(other), other.half_width);
  }
  world->found.count = kept;
}

static void keep_shapes(World *world, const Layer *layer, const Filter *filter, const Shape *shape,
                        const Body *self) {
  for (uint32_t i = 0; i < world->candidates.count; i++) {
    const Body *body = layer->bodies.items[world->candidates.items[i]];
    if (body != self && !shapes_are_both_maps(shape, &body->shape) &&
        shapes_overlap(shape, &body->shape) && filter_response(world, filter, body))
      world->found.items[world->found.count++] = body_rank(body);
  }
}

Status world_query(World *world, const Filter *filter, const Shape *shape, const Body *self) {
  world_begin(world);
  Extent box = shape_extent(shape);
  LayerSet layers = filter_layers(world, filter);
  for (Layer *layer; (layer = layers_take(world, &layers));) {
    layer_query(layer, box);
    if (!make_room_for_found(world, world->candidates.count)) break;
    if (!shape->form && !layer->form_count && filter->kind == FILTER_LAYERS)
      keep_circles(world, layer, shape, self);
    else
      keep_shapes(world, layer, filter, shape, self);
  }
  return finish_list(world);
}

static void keep_nearest(World *world, const Layer *layer, const Filter *filter, Vec point,
                         Hit *best) {
  for (uint32_t i = 0; i < world->candidates.count; i++) {
    const Body *body = layer->bodies.items[world->candidates.items[i]];
    double gap = shape_gap_to_point(&body->shape, point, best->t);
    bool is_nearer = gap < best->t || (gap == best->t && body_rank(body) < best->rank);
    if (is_nearer && filter_response(world, filter, body))
      *best = (Hit){.t = gap, .other = body->handle, .rank = body_rank(body)};
  }
}

Status world_nearest(World *world, const Filter *filter, Vec point, double limit) {
  world_begin(world);
  Hit best = {.t = lesser(limit, BEYOND_EVERYTHING), .other = NO_HANDLE, .rank = NO_HANDLE};
  LayerSet layers = filter_layers(world, filter);
  for (Layer *layer; (layer = layers_take(world, &layers));) {
    for (double reach = lesser(index_spacing(&layer->index), best.t);;) {
      double padded = reach + ROUNDING * (reach + vec_magnitude(point));
      layer_query(layer, (Extent){point.x, point.y, padded, padded});
      keep_nearest(world, layer, filter, point, &best);
      if (best.t <= reach) break;
      bool saw_most = world->candidates.count > layer->bodies.count / 2;
      reach = saw_most ? best.t : lesser(4 * reach, best.t);
    }
  }
  if (best.other != NO_HANDLE) WORLD_PUSH(world, world->hits, best);
  return world_finish(world);
}
