// A body changes only through these functions, so that no layer, index or snapshot misses a change.
// What hangs from the body follows it, and placing an attached body changes its offset.
#ifndef CAROM_WORLD_BODY_H
#define CAROM_WORLD_BODY_H

#include "geometry/shape/tilemap.h"
#include "world/attachment.h"
#include "world/extent.h"

CAROM_SHARED void body_set_angle(Body *body, double angle);
CAROM_SHARED void body_set_scale(Body *body, double scale);
CAROM_SHARED void body_set_radius(Body *body, double radius);
CAROM_SHARED void body_set_rectangle(Body *body, Vec size, Vec origin);
CAROM_SHARED void body_set_length(Body *body, double length);
CAROM_SHARED void body_set_outline(Body *body, void *memory, const Outline *outline,
                                   OutlineKind kind);
CAROM_SHARED void body_set_flips(Body *body, unsigned flips);
CAROM_SHARED void body_fill_tiles(Body *body, TileRange range, uint32_t value, TileFill fill);
CAROM_SHARED void body_set_weight(Body *body, double weight);
// Takes a unit direction, or zero.
CAROM_SHARED void body_set_one_way(Body *body, Vec side);
// The side that stops movers, as the body is turned and flipped now; or zero.
static inline Vec body_one_way(const Body *body) {
  return shape_direction(&body->shape, body->one_way);
}

// The side to store for a direction, or zero. One that is a unit to within rounding is kept as it
// is, so that a side that is read and set again stays the same bits.
static inline Vec one_way_side(Vec direction) {
  return fabs(vec_dot(direction, direction) - 1) <= 0x1p-49 ? direction
                                                            : vec_unit_or(direction, VEC_ZERO);
}

CAROM_SHARED void body_set_flags(Body *body, bool is_sensor, bool is_disabled);

// Attaches a body that has no parent, where it is. Both have an attachment, and attach_fault finds
// none.
CAROM_SHARED void body_attach(Body *body, Body *parent);
CAROM_SHARED void body_set_offset(Body *body, const Placement *offset);
CAROM_SHARED void body_detach(Body *body);

CAROM_SHARED void body_set_any_position(Body *body, Vec position);

// A frame that moves a whole swarm of circles takes only the few lines here.
ALWAYS_INLINE void body_set_position(Body *body, Vec position) {
  Layer *layer = body->layer;
  if (body->shape.form || body->attachment || !layer || layer->index.is_built ||
      vec_magnitude(position) > layer->farthest) {
    body_set_any_position(body, position);
    return;
  }
  body->shape.position = position;
  layer_count_change(layer);
  body_note_move(body);
  index_shift_untracked(&layer->index, body->id, position.x, position.y);
}

static inline void body_set_velocity_alone(Body *body, Vec velocity) {
  Layer *layer = body->layer;
  if (layer) {
    if (vec_is_zero(velocity) != vec_is_zero(body->velocity)) {
      layer_set_moving(layer, body->id, !vec_is_zero(velocity));
      index_log(&layer->index, body->id); // what is known of its sweeps no longer holds
    }
    if (vec_magnitude(velocity) > layer->fastest) layer->fastest = vec_magnitude(velocity);
  }
  body->velocity = velocity;
  body_note_change(body);
}

CAROM_SHARED void body_set_family_velocity(Body *body, Vec velocity);

static inline void body_set_velocity(Body *body, Vec velocity) {
  if (body->attachment)
    body_set_family_velocity(body, velocity);
  else
    body_set_velocity_alone(body, velocity);
}

// All of a body but its entry and its form.
#define BODY_STATE_AT offsetof(Body, velocity)
typedef struct {
  char bytes[sizeof(Body) - BODY_STATE_AT];
} BodyState;

static inline const BodyState *body_state(const Body *body) {
  return (const BodyState *)((const char *)body + BODY_STATE_AT);
}

// The body is in a world, and its form has already been restored to match the state.
// These two are for a restore, and leave the family alone.
CAROM_SHARED void body_set_position_alone(Body *body, Vec position);
CAROM_SHARED void body_set_state(Body *body, const BodyState *state);

// Moves each body by its velocity. False, with nothing moved, if a body would pass the limit on
// positions.
CAROM_SHARED bool bodies_advance(World *world, double dt, LayerSet layers);

// Bodies lie all over the heap, so loops over them ask for each one this far ahead.
#define BODY_PREFETCH_DISTANCE 48

static inline void prefetch_body(Body *const *bodies, uint32_t at, uint32_t count) {
  if (at + BODY_PREFETCH_DISTANCE >= count) return;
  __builtin_prefetch(&bodies[at + BODY_PREFETCH_DISTANCE]->velocity);
  __builtin_prefetch(&bodies[at + BODY_PREFETCH_DISTANCE]->shape.position.y);
}

#endif
