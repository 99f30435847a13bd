#include "move/stages/mover.h"

#include "geometry/collide/overlap.h"

static void make_limb(Limb *limb, Convex convex, bool is_box) {
  limb->convex = convex;
  limb->core = is_box ? bounds_between(convex.points[0], convex.points[convex.count / 2])
                      : bounds_of_points(convex.points, convex.count);
  Vec size = bounds_size(limb->core);
  limb->is_upright = is_box || vec_is_upright(size);
  limb->width = is_box ? lesser(size.x, size.y) : convex_width(&convex);
}

static bool make_whole(Mover *mover, const Shape *shape) {
  Convex convex = shape_convex(shape);
  convex.points = &mover->origin;
  if (shape->form) {
    if (!CALL_RESERVE(mover->call, mover->memory->points, (size_t)shape->form->count)) return false;
    shape_points_at(shape, VEC_ZERO, mover->memory->points.items);
    convex.points = mover->memory->points.items;
  }
  make_limb(&mover->whole, convex, shape_is_box(shape));
  mover->limbs = &mover->whole;
  mover->limb_count = 1;
  mover->bounds = bounds_grow(mover->whole.core, convex.radius);
  mover->centre = shape->form ? convex_middle(&convex) : VEC_ZERO;
  mover->width = mover->whole.width;
  return true;
}

// The limbs are the shape's own parts. All count as thin, since an edge is, and since the gap that
// a thin limb keeps covers the rounding by which a part differs from the real shape.
static NEVER_INLINE bool make_limbs(Mover *mover) {
  MoveMemory *memory = mover->memory;
  const Shape *shape = mover_ghost(mover, VEC_ZERO);
  if (!shape) return false;
  mover->bounds = shape_bounds(shape);
  memory->points.count = memory->limbs.count = 0;
  PartIterator iter;
  parts_begin(
      &iter, shape,
      &(Region){mover->bounds, VEC_ZERO, FAST_PATH_MARGIN * bounds_magnitude(mover->bounds)});
  for (Part part; parts_next(&iter, &part);) {
    Limb limb;
    make_limb(&limb, part_convex(&part), false);
    limb.convex.outward = part_outward(&part);
    limb.width = 0;
    for (int i = 0; i < limb.convex.count; i++)
      CALL_PUSH(mover->call, memory->points, limb.convex.points[i]);
    CALL_PUSH(mover->call, memory->limbs, limb);
  }
  if (mover->call->status != STATUS_OK) return false;
  const Vec *points = memory->points.items;
  for (uint32_t i = 0; i < memory->limbs.count; i++) {
    memory->limbs.items[i].convex.points = points;
    points += memory->limbs.items[i].convex.count;
  }
  mover->limbs = memory->limbs.items;
  mover->limb_count = memory->limbs.count;
  mover->centre = bounds_centre(mover->bounds);
  if (mover->limb_count && !shape_contains(shape, mover->centre))
    mover->centre = convex_middle(&mover->limbs->convex);
  mover->width = 0;
  return true;
}

bool mover_init(Mover *mover, Call *call, MoveMemory *memory, const Body *body) {
  const Shape *shape = &body->shape;
  if (!shape_can_move(shape)) call->status = STATUS_NOT_MOVABLE;
  if (call->status != STATUS_OK) return false;
  mover->call = call;
  mover->memory = memory;
  mover->body = body;
  mover->origin = VEC_ZERO;
  mover->platform = NULL;
  mover->platform_use = PLATFORM_LEFT_OUT;
  mover->takes_rejected = mover->drops = mover->may_cross = mover->has_ghost = false;
  mover_restart(mover, shape->position);
  return shape_is_convex(shape) || shape_is_whole(shape) ? make_whole(mover, shape)
                                                         : make_limbs(mover);
}

const Shape *mover_ghost(Mover *mover, Vec at) {
  const Shape *shape = &mover->body->shape;
  Keys *form = &mover->memory->ghost_form;
  if (!mover->has_ghost) {
    mover->ghost = *shape;
    if (shape->form) {
      if (!CALL_RESERVE(mover->call, *form, form_size_of(shape->form) / sizeof *form->items + 1))
        return NULL;
      mover->ghost.form = form_copy(form->items, shape->form);
    }
    mover->has_ghost = true;
  }
  shape_set_position(&mover->ghost, at);
  return &mover->ghost;
}
