#include "world/attachment.h"

#include "base/assertion.h"

static Body *root_of(Body *body) { return body->attachment ? body->attachment->root : body; }

static int family_size(Body *top) {
  int size = 0;
  FOR_FAMILY(body, top) size++;
  return size;
}

AttachFault attach_fault(Body *body, Body *parent) {
  if (shape_kind(&body->shape) == KIND_TILEMAP) return ATTACH_IS_MAP;
  if (!body->layer) return ATTACH_NOT_IN_WORLD;
  if (body_world(parent) != body_world(body)) return ATTACH_PARENT_ELSEWHERE;
  for (const Body *ancestor = parent; ancestor; ancestor = body_parent(ancestor))
    if (ancestor == body) return ATTACH_CIRCULAR;
  bool is_too_large =
      !same_family(body, parent) && family_size(body) + family_size(root_of(parent)) > FAMILY_LIMIT;
  return is_too_large ? ATTACH_FAMILY_TOO_LARGE : ATTACH_SOUND;
}

void attachment_init(Body *body, Attachment *memory) {
  ASSERT(!body->attachment);
  *memory = (Attachment){.root = body};
  layer_count_traits(body, -1);
  body->attachment = memory;
  layer_count_traits(body, 1);
}

// Searches skip the pairs within a family, so to them a new root is a change.
static void set_root(Body *top, Body *root) {
  FOR_FAMILY(body, top) body->attachment->root = root;
  body_note_attachment_change(top);
  if (top->layer) layer_count_change(top->layer);
}

void attachment_link(Body *body, Body *parent) {
  ASSERT(!body_parent(body) && root_of(parent) != body);
  body->attachment->state.parent = parent;
  body->attachment->next_sibling = parent->attachment->first_child;
  parent->attachment->first_child = body;
  set_root(body, parent->attachment->root);
}

void attachment_unlink(Body *body) {
  Body **place = &body_parent(body)->attachment->first_child;
  while (*place != body) place = &(*place)->attachment->next_sibling;
  *place = body->attachment->next_sibling;
  body->attachment->next_sibling = NULL;
  body->attachment->state = (AttachmentState){0};
  set_root(body, body);
}

// A chain of large offsets and scales could otherwise pass the limit that all geometry relies on.
static double limited(double number) { return clamp(number, -MAGNITUDE_LIMIT, MAGNITUDE_LIMIT); }

Placement placement_in_world(const Shape *parent, const Placement *offset) {
  Vec at = vec_step(parent->position, shape_direction(parent, offset->position), parent->scale);
  double turn = flips_mirror(parent->flips) ? -offset->angle : offset->angle;
  return (Placement){{limited(at.x), limited(at.y)},
                     limited(parent->angle + turn),
                     limited(parent->scale * offset->scale),
                     parent->flips ^ offset->flips};
}

void placement_to_offset(const Shape *parent, const Shape *shape, Placement *offset) {
  double turn = limited(shape->angle - parent->angle);
  offset->angle = (flips_mirror(parent->flips) ? -turn : turn) + 0.0;
  offset->flips = parent->flips ^ shape->flips;
  if (parent->scale == 0) return;
  Vec arm = vec_sub(shape->position, parent->position), rotation = rotation_of(parent->angle);
  arm = vec_flip(rotate(arm, (Vec){rotation.x, -rotation.y}), parent->flips);
  offset->position =
      vec_tidy((Vec){limited(arm.x / parent->scale), limited(arm.y / parent->scale)});
  offset->scale = limited(shape->scale / parent->scale);
}
