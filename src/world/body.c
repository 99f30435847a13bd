#include "world/body.h"

ALWAYS_INLINE void fit_layer(Body *body) {
  Layer *layer = body->layer;
  layer_count_change(layer);
  layer->farthest = greater(layer->farthest, vec_magnitude(body->shape.position));
  index_move(&layer->index, body->id, shape_extent(&body->shape), shape_slant(&body->shape));
}

static void tell_layer(Body *body) {
  if (!body->layer) return;
  body_note_change(body);
  fit_layer(body);
}

NEVER_INLINE void body_set_any_position(Body *body, Vec position) {
  shape_set_position(&body->shape, position);
  if (!body->layer) return;
  if (body->shape.form)
    body_note_change(body);
  else
    body_note_move(body);
  fit_layer(body);
}

void body_set_angle(Body *body, double angle) {
  shape_set_angle(&body->shape, angle);
  tell_layer(body);
}

void body_set_scale(Body *body, double scale) {
  shape_set_scale(&body->shape, scale);
  tell_layer(body);
}

void body_set_radius(Body *body, double radius) {
  shape_set_radius(&body->shape, radius);
  tell_layer(body);
}

void body_set_size(Body *body, Vec size) {
  shape_set_size(&body->shape, size);
  tell_layer(body);
}

void body_set_outline(Body *body, void *memory, const Outline *outline, OutlineKind kind) {
  shape_set_outline(&body->shape, memory, outline, kind);
  tell_layer(body);
}

void body_set_flips(Body *body, unsigned flips) {
  shape_set_flips(&body->shape, flips);
  tell_layer(body);
}

void body_fill_tiles(Body *body, TileRange range, uint32_t value, TileFill fill) {
  tilemap_set((TileMap *)body->shape.form, range, value, fill);
  tell_layer(body);
}

void body_set_weight(Body *body, double weight) {
  body->weight = weight;
  body_note_change(body);
}

void body_set_one_way(Body *body, Vec side) {
  body->one_way = side;
  tell_layer(body);
}

void body_set_state(Body *body, const BodyState *state) {
  ASSERT(body->layer);
  Vec velocity;
  memcpy(&velocity, state->bytes, sizeof velocity);
  if (!vec_equal(body->velocity, velocity)) body_set_velocity(body, velocity);
  memcpy((char *)body + BODY_STATE_AT, state, sizeof *state);
  fit_layer(body);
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
  layer_move_all(layer);
  for (uint32_t id = 0, count = layer->bodies.count; id < count; id++) {
    prefetch_body(bodies, id, count);
    Vec position = bodies[id]->shape.position = position_after(bodies[id], dt);
    extents[id].x = position.x;
    extents[id].y = position.y;
  }
  layer->farthest += layer->fastest * fabs(dt);
  for (uint32_t id = 0; layer->world->dirty.are_tracked && id < layer->bodies.count; id++)
    body_note_move(bodies[id]);
}

static void advance_layer(Layer *layer, double dt) {
  if (!layer->form_count && layer->moving_count > layer->bodies.count / 4) {
    advance_circles(layer, dt);
    return;
  }
  for (uint32_t id = 0, left = layer->moving_count; left > 0; id++, left--) {
    id = layer_next_moving(layer, id);
    Body *body = layer->bodies.items[id];
    body_set_position(body, position_after(body, dt));
  }
}

bool bodies_advance(World *world, double dt, LayerSet layers) {
  LayerSet again = layers;
  for (Layer *layer; (layer = layers_take(world, &layers));)
    if (layer->moving_count && !stays_within_limit(layer, dt)) return false;
  for (Layer *layer; (layer = layers_take(world, &again));) advance_layer(layer, dt);
  return true;
}
