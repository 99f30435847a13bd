#include "geometry/shape/compound.h"

#include <string.h>

size_t compound_base_size(int count) {
  return sizeof(Compound) + (size_t)count * sizeof(CompoundChild) +
         (size_t)((count + CHILDREN_PER_GROUP - 1) / CHILDREN_PER_GROUP) * sizeof(Bounds);
}

static bool becomes_circle(const Shape *part) { return !part->form || part->scale == 0; }

size_t compound_part_size(const Shape *part) {
  return becomes_circle(part) ? 0 : form_block_size(part->form);
}

Compound *compound_init(void *memory, int count) {
  Compound *compound = memory;
  *compound = (Compound){.form = form_header(KIND_COMPOUND, 4), .size = compound_base_size(count)};
  compound->form.convex = false;
  compound->form.is_union = true;
  compound->form.placed = compound->corners;
  compound->form.local = compound->origins;
  compound->children = (CompoundChild *)(compound + 1);
  compound->groups = (Bounds *)(compound->children + count);
  return compound;
}

static Form *take_in_form(void *memory, const Shape *part) {
  Form *form = form_link(memcpy(memory, part->form, form_block_size(part->form)));
  for (int i = 0; i < form_local_count(form); i++) form->local[i] = form->placed[i % form->count];
  // Turn off the exact ends of shape_points_at: they go by the part's position, not the compound's.
  if (kind_has_ends(form->kind)) form->local[2] = form->local[3] = (Vec){INFINITY, INFINITY};
  if (form->kind == KIND_RECTANGLE && !form->is_box) form->kind = KIND_POLYGON;
  if (form->is_box) {
    bounds_corners(form->bounds, form->local);
    form->size = bounds_size(form->bounds);
  }
  for (int i = 0; i < form->link_count && flips_mirror(part->flips); i++)
    form->links[i] = (Link){form->links[i].to, form->links[i].from};
  return form;
}

void compound_add(Compound *compound, const Shape *part, Vec one_way) {
  ASSERT(kind_is_plain(shape_kind(part)));
  CompoundChild *child = &compound->children[compound->count++];
  *child = (CompoundChild){.shape = shape_circle(VEC_ZERO, part->scaled_radius),
                           .centre = becomes_circle(part) ? part->position : VEC_ZERO,
                           .one_way = shape_direction(part, one_way)};
  compound->form.has_one_way |= !vec_is_zero(one_way);
  if (becomes_circle(part)) return;
  child->form_at = compound->size;
  child->shape.form = take_in_form((char *)compound + compound->size, part);
  compound->size += compound_part_size(part);
}

static void place_child(CompoundChild *child, const Shape *whole, Vec turn) {
  Shape *shape = &child->shape;
  Form *form = shape->form;
  shape->scale = whole->scale;
  shape->angle = whole->angle;
  shape->flips = whole->flips;
  shape->scaled_radius = shape->radius * whole->scale;
  shape->position = whole->position;
  if (form) {
    form->rotation = whole->form->rotation;
    shape_points_at(shape, shape->position, form->placed);
    form_fit(form);
  } else {
    shape->position = vec_add(whole->position, rotate(vec_flip(child->centre, whole->flips), turn));
  }
  child->bounds =
      bounds_grow(form ? form->bounds : bounds_at(shape->position), shape->scaled_radius);
}

void compound_place(const Shape *shape) {
  Compound *compound = (Compound *)shape->form;
  Vec turn = vec_scale(compound->form.rotation, shape->scale);
  Bounds all = BOUNDS_EMPTY;
  for (int first = 0; first < compound->count; first += CHILDREN_PER_GROUP) {
    Bounds group = BOUNDS_EMPTY;
    for (int i = first; i < first + CHILDREN_PER_GROUP && i < compound->count; i++) {
      place_child(&compound->children[i], shape, turn);
      group = bounds_join(group, compound->children[i].bounds);
    }
    compound->groups[first / CHILDREN_PER_GROUP] = group;
    all = bounds_join(all, group);
  }
  compound->form.bounds = all;
  bounds_corners(all, compound->corners);
}

void compound_link(Compound *compound) {
  compound->form.placed = compound->corners;
  compound->form.local = compound->origins;
  compound->children = (CompoundChild *)(compound + 1);
  compound->groups = (Bounds *)(compound->children + compound->count);
  for (CompoundChild *child = compound->children; child < compound->children + compound->count;
       child++)
    if (child->form_at) child->shape.form = form_link((Form *)((char *)compound + child->form_at));
}
