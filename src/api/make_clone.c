#include "api/make_clone.h"

#include "world/attachment.h"

size_t clone_form_size(const Shape *shape) {
  size_t size = shape->form ? form_size_of(shape->form) : 0;
  return shape_kind(shape) == KIND_TILEMAP ? size_with_palette_link(size) : size;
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
  if (shape_kind(shape) == KIND_TILEMAP)
    *palette_link_of(&copy.shape) = palette_copy(palette, palette->level, *palette_link_of(shape));
  return copy;
}
