#include "geometry/shape/shape.h"

#include "geometry/shape/compound.h"
#include "geometry/shape/tilemap.h"

#include <string.h>

size_t form_size(ShapeKind kind, int count) {
  Form header = form_header(kind, count);
  return form_block_size(&header);
}

size_t form_size_for_outline(const Outline *outline, OutlineKind kind) {
  Form header = form_header_of_outline(outline, kind);
  return form_block_size(&header);
}

size_t form_size_of(const Form *form) {
  switch (form->kind) {
  case KIND_CIRCLE:
  case KIND_CAPSULE:
  case KIND_SEGMENT:
  case KIND_RECTANGLE:
  case KIND_POLYGON:
  case KIND_CHAIN:
    return form_block_size(form);
  case KIND_COMPOUND:
    return compound_of_form(form)->size;
  case KIND_TILEMAP:
    return tilemap_of_form(form)->size;
  }
  UNREACHABLE();
}

static Form *form_init(void *memory, Form header) {
  *(Form *)memory = header;
  return form_link(memory);
}

Form *form_copy(void *memory, const Form *form) {
  Form *copy = memcpy(memory, form, form_size_of(form));
  switch (form->kind) {
  case KIND_CIRCLE:
  case KIND_CAPSULE:
  case KIND_SEGMENT:
  case KIND_RECTANGLE:
  case KIND_POLYGON:
  case KIND_CHAIN:
    return form_link(copy);
  case KIND_COMPOUND:
    compound_link(memory);
    return copy;
  case KIND_TILEMAP:
    tilemap_link(memory);
    return copy;
  }
  UNREACHABLE();
}

void shape_place(Shape *shape) {
  Form *form = shape->form;
  switch (form->kind) {
  case KIND_CIRCLE:
  case KIND_CAPSULE:
  case KIND_SEGMENT:
  case KIND_RECTANGLE:
  case KIND_POLYGON:
  case KIND_CHAIN:
    shape_points_at(shape, shape->position, form->placed);
    form_fit(form);
    return;
  case KIND_COMPOUND:
    compound_place(shape);
    return;
  case KIND_TILEMAP:
    tilemap_place((TileMap *)form, shape->position);
    return;
  }
  UNREACHABLE();
}

Shape shape_rectangle(void *memory, Vec position, Vec size, Vec origin) {
  Shape shape = shape_circle(position, 0);
  shape.form = form_init(memory, form_header(KIND_RECTANGLE, 4));
  shape_set_rectangle(&shape, size, origin);
  return shape;
}

void shape_set_rectangle(Shape *shape, Vec size, Vec origin) {
  ASSERT(shape_kind(shape) == KIND_RECTANGLE);
  Form *form = shape->form;
  form->size = size;
  bounds_corners((Bounds){vec_negate(origin), vec_sub(size, origin)}, form->local);
  shape_place(shape);
}

void shape_set_length(Shape *shape, double length) {
  ASSERT(kind_has_ends(shape_kind(shape)));
  Vec *local = shape->form->local;
  local[1] = local[3] = vec_scale(vec_unit_or(local[1], vec_negate(VEC_UP)), length / 2);
  local[0] = local[2] = vec_negate(local[1]);
  shape_place(shape);
}

Shape shape_between(void *memory, ShapeKind kind, Vec from, Vec to, double radius) {
  ASSERT(kind_has_ends(kind));
  Shape shape = shape_circle(vec_midpoint(from, to), radius);
  Form *form = shape.form = form_init(memory, form_header(kind, 2));
  form->local[1] = vec_scale(vec_sub(to, from), 0.5);
  form->local[0] = vec_negate(form->local[1]);
  form->local[2] = from;
  form->local[3] = to;
  shape_place(&shape);
  return shape;
}

void shape_set_outline(Shape *shape, void *memory, const Outline *outline, OutlineKind kind) {
  Form *form = shape->form = form_init(memory, form_header_of_outline(outline, kind));
  form->rotation = rotation_of(shape->angle);
  memcpy(form->local, outline->points, (size_t)outline->count * sizeof(Vec));
  int *hole_starts = (int *)(form->links + form->link_count);
  for (int i = 0; i < form->link_count; i++) form->links[i] = outline->links[i];
  for (int i = 0; i < form->hole_count; i++) hole_starts[i] = outline->hole_starts[i];
  shape_place(shape);
}

void shape_set_angle(Shape *shape, double angle) {
  bool turns_form = shape->form && angle != shape->angle;
  shape->angle = angle;
  if (!turns_form) return;
  shape->form->rotation = rotation_of(angle);
  shape_place(shape);
}

void shape_set_scale(Shape *shape, double scale) {
  bool scales_form = shape->form && scale != shape->scale;
  shape->scale = scale;
  shape_set_radius(shape, shape->radius);
  if (scales_form) shape_place(shape);
}

void shape_set_flips(Shape *shape, unsigned flips) {
  bool flips_form = shape->form && flips != shape->flips;
  shape->flips = (uint8_t)flips;
  if (flips_form) shape_place(shape);
}
