// Changes to bodies, which keep the world up to date.
#ifndef CAROM_WORLD_BODY_H
#define CAROM_WORLD_BODY_H

#include "world/world.h"

// Wide enough to hold the box whatever the rounding of its centre.
static inline Extent extent_of_bounds(Bounds bounds) {
  Vec centre = bounds_centre(bounds), half = vec_scale(bounds_size(bounds), 0.5);
  double pad = NOISE * bounds_magnitude(bounds);
  return (Extent){centre.x, centre.y, half.x + pad, half.y + pad};
}

// A circle's extent is its centre and radius exactly, so tests can read it in place of the body.
static inline Extent shape_extent(const Shape *shape) {
  if (shape->form) return extent_of_bounds(shape_bounds(shape));
  return (Extent){shape->position.x, shape->position.y, shape->scaled_radius, shape->scaled_radius};
}

static inline Vec extent_centre(Extent extent) { return (Vec){extent.x, extent.y}; }

static inline bool shape_may_slant(const Shape *shape) {
  return shape->form && shape->form->kind != KIND_TILEMAP;
}
CAROM_SHARED Slant shape_slant(const Shape *shape);

// Call this after any change to the body's shape.
CAROM_SHARED void body_changed(Body *body);

CAROM_SHARED void body_set_any_position(Body *body, Vec position);

// A frame that moves a whole swarm of circles takes only the few lines here.
ALWAYS_INLINE void body_set_position(Body *body, Vec position) {
  Layer *layer = body->layer;
  if (body->shape.form || !layer || layer->index.is_built ||
      vec_magnitude(position) > layer->farthest) {
    body_set_any_position(body, position);
    return;
  }
  body->shape.position = position;
  index_shift_untracked(&layer->index, body->id, position.x, position.y);
}

static inline void body_set_velocity(Body *body, Vec velocity) {
  Layer *layer = body->layer;
  if (layer) {
    layer->moving_count -= !vec_is_zero(body->velocity);
    layer->moving_count += !vec_is_zero(velocity);
    if (vec_magnitude(velocity) > layer->fastest) layer->fastest = vec_magnitude(velocity);
  }
  body->velocity = velocity;
}

// Takes a layer's number. STATUS_TOO_FAR, with nothing moved, if a body would pass the limit.
CAROM_SHARED Status world_advance(World *world, double dt, int number);

// Bodies lie all over the heap, so loops over them ask for each one this far ahead.
#define BODY_PREFETCH_DISTANCE 48

static inline void prefetch_body(Body *const *bodies, uint32_t at, uint32_t count) {
  if (at + BODY_PREFETCH_DISTANCE >= count) return;
  __builtin_prefetch(&bodies[at + BODY_PREFETCH_DISTANCE]->velocity);
  __builtin_prefetch(&bodies[at + BODY_PREFETCH_DISTANCE]->shape.position.y);
}

#endif
