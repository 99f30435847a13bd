// Making shapes, changing them, and the simplest questions about them.
#ifndef CAROM_GEOMETRY_SHAPE_SHAPE_H
#define CAROM_GEOMETRY_SHAPE_SHAPE_H

#include "geometry/convex/convex.h"
#include "geometry/shape/form.h"

CAROM_SHARED size_t form_size(ShapeKind kind, int count);
CAROM_SHARED size_t form_size_for_outline(const Outline *outline, OutlineKind kind);
CAROM_SHARED size_t form_size_of(const Form *form);
CAROM_SHARED Form *form_copy(void *memory, const Form *form);

// Each takes as much memory as one of those gives.
CAROM_SHARED Shape shape_rectangle(void *memory, Vec position, Vec size, Vec origin);
CAROM_SHARED Shape shape_between(void *memory, ShapeKind kind, Vec from, Vec to, double radius);
CAROM_SHARED void shape_set_outline(Shape *shape, void *memory, const Outline *outline,
                                    OutlineKind kind);

// Room for a rectangle, capsule or segment on the stack.
typedef struct {
  Form form;
  Vec points[8];
} SmallForm;

// Brings a form up to date with its shape's position, angle, scale and flips.
CAROM_SHARED void shape_place(Shape *shape);
CAROM_SHARED void shape_set_flips(Shape *shape, unsigned flips);
CAROM_SHARED void shape_set_angle(Shape *shape, double angle);
CAROM_SHARED void shape_set_scale(Shape *shape, double scale);
CAROM_SHARED void shape_set_rectangle(Shape *shape, Vec size, Vec origin);
// About the middle. One that had no length becomes upright.
CAROM_SHARED void shape_set_length(Shape *shape, double length);

static inline Vec rectangle_origin(const Form *form) { return vec_sub(VEC_ZERO, form->local[0]); }
static inline double capsule_length(const Form *form) { return 2 * vec_length(form->local[1]); }

static inline void shape_set_radius(Shape *shape, double radius) {
  shape->radius = radius;
  shape->scaled_radius = radius * shape->scale;
}

static inline bool shape_is_box(const Shape *shape) { return shape->form && shape->form->is_box; }

// A rectangle as it was made, whose local corners need only be shifted.
static inline bool shape_is_plain_box(const Shape *shape) {
  return shape_is_box(shape) && shape->angle == 0 && shape->scale == 1 && !shape->flips;
}

static inline void shape_set_position(Shape *shape, Vec position) {
  Form *form = shape->form;
  bool moves_form = form && !vec_equal(shape->position, position);
  shape->position = position;
  if (!moves_form) return;
  if (shape_is_plain_box(shape)) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) form->placed[i] = vec_add(position, form->local[i]);
    form->bounds = bounds_between(form->placed[0], form->placed[2]);
  } else {
    shape_place(shape);
  }
}

static inline Bounds shape_bounds(const Shape *shape) {
  return bounds_grow(shape->form ? shape->form->bounds : bounds_at(shape->position),
                     shape->scaled_radius);
}

// The size of the bounds, exact wherever the shape knows it.
static inline Vec shape_bounds_size(const Shape *shape) {
  const Form *form = shape->form;
  if (!form) return (Vec){2 * shape->scaled_radius, 2 * shape->scaled_radius};
  if (!form->is_box) return bounds_size(shape_bounds(shape));
  return vec_scale(form->rotation.y == 0 ? form->size : (Vec){form->size.y, form->size.x},
                   shape->scale);
}

static inline bool shape_can_move(const Shape *shape) { return shape_kind(shape) != KIND_TILEMAP; }

static inline bool shape_is_convex(const Shape *shape) {
  return !shape->form || shape->form->convex;
}

// Whether the shape is met as one convex piece, and not edge by edge.
static inline bool shape_is_whole(const Shape *shape) {
  const Form *form = shape->form;
  return !form || (form->convex && form->count <= WHOLE_POINT_LIMIT) || shape->scale == 0;
}

// Whether the edges of a shape that is not whole enclose anything.
static inline bool shape_is_solid(const Shape *shape) {
  switch (shape_kind(shape)) {
  case KIND_POLYGON:
  case KIND_COMPOUND:
  case KIND_TILEMAP:
    return true;
  case KIND_CIRCLE:
  case KIND_CAPSULE:
  case KIND_SEGMENT:
  case KIND_RECTANGLE:
  case KIND_CHAIN:
    return false;
  }
  UNREACHABLE();
}

static inline bool shape_is_union(const Shape *shape) {
  return shape->form && shape->form->is_union && shape->scale != 0;
}

// False for a point or a line.
static inline bool shape_has_area(const Shape *shape) {
  if (shape_kind(shape) == KIND_RECTANGLE && vec_is_upright(shape->form->size)) return false;
  return shape->scaled_radius > 0 || (kind_is_filled(shape_kind(shape)) && shape->scale > 0);
}

// Whether its outline may be several loops.
static inline bool shape_has_islands(const Shape *shape) {
  return shape->form && (shape->form->link_count || !kind_is_plain(shape->form->kind));
}

// For a shape that is convex or whole.
static inline Convex shape_convex(const Shape *shape) {
  const Form *form = shape->form;
  if (!form) return (Convex){&shape->position, 1, shape->scaled_radius, {0, 0}};
  return (Convex){form->placed, shape->scale == 0 ? 1 : form->count, shape->scaled_radius, {0, 0}};
}

static inline bool shapes_are_both_maps(const Shape *a, const Shape *b) {
  return shape_kind(a) == KIND_TILEMAP && shape_kind(b) == KIND_TILEMAP;
}

#endif
