#include "world/body.h"

// A shape is slanted if it keeps this close to a diagonal of its bounds, as a share of their size.
#define SLANT_THICKNESS 0.125

Slant shape_slant(const Shape *shape) {
  const Form *form = shape->form;
  if (!form || !shape_may_slant(shape) || form->is_box || form->count > WHOLE_POINT_LIMIT)
    return (Slant){0, 0};
  Vec centre = bounds_centre(form->bounds), half = vec_scale(bounds_size(form->bounds), 0.5);
  if (shape->scaled_radius >= lesser(half.x, half.y) * 2 * SLANT_THICKNESS) return (Slant){0, 0};

  // With the bounds as a square from -1 to 1, how far the points stray from each diagonal.
  double off_falling = 0, off_rising = 0;
  for (int i = 0; i < form->count; i++) {
    double x = (form->placed[i].x - centre.x) / half.x, y = (form->placed[i].y - centre.y) / half.y;
    off_falling = greater(off_falling, fabs(x - y) / 2);
    off_rising = greater(off_rising, fabs(x + y) / 2);
  }
  double spine = 1 - lesser(off_falling, off_rising);
  if (spine < 1 - SLANT_THICKNESS) return (Slant){0, 0};
  return (Slant){half.x * spine, (off_falling < off_rising ? half.y : -half.y) * spine};
}

void body_changed(Body *body) {
  Layer *layer = body->layer;
  if (!layer) return;
  layer->farthest = greater(layer->farthest, vec_magnitude(body->shape.position));
  index_move(&layer->index, body->id, shape_extent(&body->shape), shape_slant(&body->shape));
}

NEVER_INLINE void body_set_any_position(Body *body, Vec position) {
  shape_set_position(&body->shape, position);
  body_changed(body);
}

static Vec position_after(const Body *body, double dt) {
  return vec_step(body->shape.position, body->velocity, dt);
}

// The layer's bounds on place and speed nearly always answer this without a look at the bodies.
static bool stays_within_limit(Layer *layer, double dt) {
  if (within_limit(layer->farthest + layer->fastest * fabs(dt))) return true;
  bool stays = true;
  layer->farthest = layer->fastest = 0;
  for (uint32_t id = 0; id < layer->bodies.count; id++) {
    const Body *body = layer->bodies.items[id];
    layer->farthest = greater(layer->farthest, vec_magnitude(body->shape.position));
    layer->fastest = greater(layer->fastest, vec_magnitude(body->velocity));
    stays &= vec_within_limit(position_after(body, dt));
  }
  return stays;
}

static void advance_circles(Layer *layer, double dt) {
  Body *const *bodies = layer->bodies.items;
  Extent *extents = layer->index.extents.items;
  index_move_all(&layer->index);
  for (uint32_t id = 0, count = layer->bodies.count; id < count; id++) {
    prefetch_body(bodies, id, count);
    Vec position = bodies[id]->shape.position = position_after(bodies[id], dt);
    extents[id].x = position.x;
    extents[id].y = position.y;
  }
  layer->farthest += layer->fastest * fabs(dt);
}

static void advance_layer(Layer *layer, double dt) {
  if (!layer->form_count && layer->moving_count > layer->bodies.count / 4) {
    advance_circles(layer, dt);
    return;
  }
  for (uint32_t id = 0, left = layer->moving_count; left > 0; id++) {
    Body *body = layer->bodies.items[id];
    if (vec_is_zero(body->velocity)) continue;
    body_set_position(body, position_after(body, dt));
    left--;
  }
}

Status world_advance(World *world, double dt, int number) {
  LayerSet layers = world_layers(world, number), again = layers;
  for (Layer *layer; (layer = layers_take(world, &layers));)
    if (layer->moving_count && !stays_within_limit(layer, dt)) return STATUS_TOO_FAR;
  for (Layer *layer; (layer = layers_take(world, &again));) advance_layer(layer, dt);
  return STATUS_OK;
}
