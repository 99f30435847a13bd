#include "world/body.h"

#include "base/bands.h"

#include "world/palette.h"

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

ALWAYS_INLINE void set_position(Body *body, Vec position) {
  shape_set_position(&body->shape, position);
  if (!body->layer) return;
  if (body->shape.form)
    body_note_change(body);
  else
    body_note_move(body);
  fit_layer(body);
}

void body_set_position_alone(Body *body, Vec position) { set_position(body, position); }

static void follow_parent(Body *body) {
  Shape *shape = &body->shape;
  const AttachmentState *state = &body->attachment->state;
  Placement wanted = placement_in_world(&state->parent->shape, &state->offset);
  bool is_reshaped =
      wanted.angle != shape->angle || wanted.scale != shape->scale || wanted.flips != shape->flips;
  if (wanted.angle != shape->angle) shape_set_angle(shape, wanted.angle);
  if (wanted.scale != shape->scale) shape_set_scale(shape, wanted.scale);
  if (wanted.flips != shape->flips) shape_set_flips(shape, (unsigned)wanted.flips);
  if (is_reshaped) body_note_change(body);
  if (is_reshaped || !vec_equal(wanted.position, shape->position))
    set_position(body, wanted.position);
}

void body_set_offset(Body *body, const Placement *offset) {
  body->attachment->state.offset = *offset;
  body_note_attachment_change(body);
  FOR_FAMILY(each, body) follow_parent(each);
}

typedef enum { CHANGE_POSITION, CHANGE_ANGLE, CHANGE_SCALE, CHANGE_FLIPS } PlacementChange;

// Only that part of the offset changes, so that the others gather no rounding.
static NEVER_INLINE void tell_family(Body *body, PlacementChange change) {
  const Body *parent = body_parent(body);
  if (!parent) {
    FOR_DESCENDANTS(each, body) follow_parent(each);
    return;
  }
  Placement offset = body->attachment->state.offset, now = offset;
  placement_to_offset(&parent->shape, &body->shape, &now);
  switch (change) {
  case CHANGE_POSITION:
    offset.position = now.position;
    break;
  case CHANGE_ANGLE:
    offset.angle = now.angle;
    break;
  case CHANGE_SCALE:
    offset.scale = now.scale;
    break;
  case CHANGE_FLIPS:
    offset.flips = now.flips;
    break;
  }
  body_set_offset(body, &offset);
}

NEVER_INLINE void body_set_any_position(Body *body, Vec position) {
  set_position(body, position);
  if (body->attachment) tell_family(body, CHANGE_POSITION);
}

void body_set_angle(Body *body, double angle) {
  shape_set_angle(&body->shape, angle);
  tell_layer(body);
  if (body->attachment) tell_family(body, CHANGE_ANGLE);
}

void body_set_scale(Body *body, double scale) {
  shape_set_scale(&body->shape, scale);
  tell_layer(body);
  if (body->attachment) tell_family(body, CHANGE_SCALE);
}

static void share_velocity(Body *top, Vec velocity) {
  FOR_FAMILY(body, top) body_set_velocity_alone(body, velocity);
}

void body_set_family_velocity(Body *body, Vec velocity) {
  if (!body_parent(body)) {
    share_velocity(body, velocity);
    return;
  }
  body->attachment->state.own_velocity = velocity;
  body_note_attachment_change(body);
}

void body_attach(Body *body, Body *parent) {
  Placement offset = {.scale = 1};
  placement_to_offset(&parent->shape, &body->shape, &offset);
  attachment_link(body, parent);
  body->attachment->state.own_velocity = body->velocity;
  share_velocity(body, parent->velocity);
  body_set_offset(body, &offset);
}

void body_detach(Body *body) {
  Vec velocity = body_own_velocity(body);
  attachment_unlink(body);
  share_velocity(body, velocity);
}

void body_set_flags(Body *body, bool is_sensor, bool is_disabled) {
  if (is_sensor == body->is_sensor && is_disabled == body->is_disabled) return;
  layer_count_traits(body, -1);
  body->is_sensor = is_sensor;
  body->is_disabled = is_disabled;
  layer_count_traits(body, 1);
  body_note_change(body);
  if (body->layer) layer_count_change(body->layer);
}

void body_set_radius(Body *body, double radius) {
  shape_set_radius(&body->shape, radius);
  tell_layer(body);
}

void body_set_rectangle(Body *body, Vec size, Vec origin) {
  shape_set_rectangle(&body->shape, size, origin);
  tell_layer(body);
}

void body_set_length(Body *body, double length) {
  shape_set_length(&body->shape, length);
  tell_layer(body);
}

void body_set_outline(Body *body, void *memory, const Outline *outline, OutlineKind kind) {
  shape_set_outline(&body->shape, memory, outline, kind);
  tell_layer(body);
}

void body_set_flips(Body *body, unsigned flips) {
  shape_set_flips(&body->shape, flips);
  tell_layer(body);
  if (body->attachment) tell_family(body, CHANGE_FLIPS);
}

void body_fill_tiles(Body *body, TileRange range, uint32_t value, TileFill fill) {
  palette_count_fill(tilemap_of_form(body->shape.form), range, value);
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
  if (!vec_equal(body->velocity, velocity)) body_set_velocity_alone(body, velocity);
  layer_count_traits(body, -1);
  memcpy((char *)body + BODY_STATE_AT, state, sizeof *state);
  layer_count_traits(body, 1);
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

typedef struct {
  const Layer *layer;
  double dt;
} LayerStep;

static void advance_chunk(void *context, Chunk chunk) {
  const LayerStep step = *(const LayerStep *)context;
  Body *const *bodies = step.layer->bodies.items;
  Extent *extents = step.layer->index.extents.items;
  for (uint32_t id = chunk.first; id < chunk.end; id++) {
    prefetch_body(bodies, id, chunk.end);
    Vec position = bodies[id]->shape.position = position_after(bodies[id], step.dt);
    extents[id].x = position.x;
    extents[id].y = position.y;
  }
}

static void advance_circles(Layer *layer, double dt) {
  layer_move_all(layer);
  for_chunks(*layer->world->workspace.most_threads, layer->bodies.count, advance_chunk,
             &(LayerStep){layer, dt});
  layer->farthest += layer->fastest * fabs(dt);
  for (uint32_t id = 0; layer->world->dirty.are_tracked && id < layer->bodies.count; id++)
    body_note_move(layer->bodies.items[id]);
}

static void advance_layer(Layer *layer, double dt) {
  if (!layer->form_count && !layer->special_count &&
      layer->moving_count > layer->bodies.count / 4) {
    advance_circles(layer, dt);
    return;
  }
  for (uint32_t id = 0, left = layer->moving_count; left > 0; id++, left--) {
    id = layer_next_moving(layer, id);
    Body *body = layer->bodies.items[id];
    if (!body_parent(body)) body_set_position(body, position_after(body, dt));
  }
}

bool bodies_advance(World *world, double dt, LayerSet layers) {
  LayerSet again = layers;
  for (Layer *layer; (layer = layers_take(world, &layers));)
    if (layer->moving_count && !stays_within_limit(layer, dt)) return false;
  for (Layer *layer; (layer = layers_take(world, &again));) advance_layer(layer, dt);
  return true;
}
