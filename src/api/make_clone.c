#include "api/make_clone.h"

#include "world/attachment.h"

size_t clone_form_size(const Shape *shape) {
  const Form *form = shape->form;
  switch (shape_kind(shape)) {
  case KIND_CIRCLE:
    return 0;
  case KIND_CAPSULE:
  case KIND_SEGMENT:
  case KIND_RECTANGLE:
  case KIND_POLYGON:
  case KIND_CHAIN:
    return form_size_of(form);
  case KIND_COMPOUND:
    return form_size_of(form) + (size_t)compound_of_form(form)->count * sizeof(GivenPart);
  case KIND_TILEMAP:
    return size_with_given_kinds(form_size_of(form), tilemap_of_form(form)->kind_count);
  }
  UNREACHABLE();
}

static Palette **palette_link_of(const Shape *map) {
  return palette_link(tilemap_of_form(map->form));
}

Body clone_make(const Body *original, void *form_memory, Palette *palette) {
  const Shape *shape = &original->shape;
  Body copy = {.velocity = body_own_velocity(original),
               .is_sensor = original->is_sensor,
               .is_disabled = original->is_disabled,
               .shape = *shape,
               .one_way = original->one_way,
               .weight = original->weight};
  if (!shape->form) return copy;
  copy.shape.form = form_copy(form_memory, shape->form);
  size_t own_size = form_size_of(shape->form);
  memcpy((char *)form_memory + own_size, (const char *)shape->form + own_size,
         clone_form_size(shape) - own_size);
  if (shape_kind(shape) == KIND_TILEMAP)
    *palette_link_of(&copy.shape) = palette_copy(palette, palette->level, *palette_link_of(shape));
  return copy;
}
