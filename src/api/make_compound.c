#include "api/make_compound.h"

ShapeFault compound_check_count(int count) {
  if (count < 1) return shape_fault(SHAPE_EMPTY);
  return shape_fault(count > COMPOUND_PART_LIMIT ? SHAPE_TOO_MANY_PARTS : SHAPE_SOUND);
}

ShapeFault compound_check_part(ShapeKind kind) {
  return (ShapeFault){.cause = kind_is_plain(kind) ? SHAPE_SOUND : SHAPE_CANNOT_BE_PART,
                      .part = kind};
}

size_t compound_size_for(const GivenPart *parts, int count) {
  size_t size = compound_base_size(count) + (size_t)count * sizeof *parts;
  for (int i = 0; i < count; i++) size += compound_part_size(&parts[i].body->shape);
  return size;
}

Shape compound_make(void *memory, Vec position, const GivenPart *parts, int count) {
  Compound *compound = compound_init(memory, count);
  for (int i = 0; i < count; i++)
    compound_add(compound, &parts[i].body->shape, parts[i].body->one_way);
  memcpy(given_parts(compound), parts, (size_t)count * sizeof *parts);
  Shape shape = shape_circle(position, 0);
  shape.form = &compound->form;
  shape_place(&shape);
  return shape;
}
