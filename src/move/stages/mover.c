#include "move/stages/mover.h"

#include "geometry/collide/overlap.h"

static void make_limb(Limb *limb, Convex convex, bool is_box) {
  limb->convex = convex;
  limb->core = is_box ? bounds_between(convex.points[0], convex.points[convex.count / 2])
                      : bounds_of_points(convex.points, convex.count);
  Vec size = bounds_size(limb->core);
  limb->is_piece = false;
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

// Gives each edge of a solid a little of the inside behind it, as a line could not tell its side of
// a surface that it is flush with. That is a flat triangle, which fits into any corner; or a box,
// which is quicker, if all corners are square. Each has room for four points.
static void thicken_edges(Limb *limbs, uint32_t count, Vec *points) {
  double shortest = INFINITY;
  bool is_square = true;
  for (const Limb *limb = limbs; limb < limbs + count; limb++) {
    if (vec_is_zero(limb->convex.outward)) continue;
    shortest = lesser(shortest, vec_magnitude(bounds_size(limb->core)));
    is_square &= limb->is_upright;
  }
  for (Limb *limb = limbs; limb < limbs + count; limb++) {
    Vec *own = points;
    bool is_edge = !vec_is_zero(limb->convex.outward);
    limb->convex.points = own;
    points += is_edge ? 4 : limb->convex.count;
    if (!is_edge) continue;
    limb->width = PROBE * shortest;
    Vec inward = vec_scale(limb->convex.outward, -limb->width);
    own[2] = vec_add(is_square ? own[1] : vec_midpoint(own[0], own[1]), inward);
    own[3] = vec_add(own[0], inward);
    limb->convex.count = is_square ? 4 : 3;
    limb->core = bounds_join(limb->core, bounds_at(own[2]));
    limb->is_upright = is_square;
  }
}

static bool group_limbs(Call *call, MoveMemory *memory) {
  if (!CALL_RESERVE(call, memory->limb_groups, memory->limbs.count / LIMBS_PER_GROUP + 1))
    return false;
  for (uint32_t i = 0; i < memory->limbs.count; i++) {
    const Limb *limb = &memory->limbs.items[i];
    Bounds *group = &memory->limb_groups.items[i / LIMBS_PER_GROUP];
    *group = bounds_join(i % LIMBS_PER_GROUP ? *group : BOUNDS_EMPTY,
                         bounds_grow(limb->core, limb->convex.radius));
  }
  return true;
}

// The limbs are the shape's own parts.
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
    make_limb(&limb, part_convex(&part), part.kind == PART_WHOLE && part.is_upright);
    limb.convex.outward = part_outward(&part);
    limb.is_piece = true;
    for (int i = 0, count = limb.convex.count; i < (vec_is_zero(limb.convex.outward) ? count : 4);
         i++)
      CALL_PUSH(mover->call, memory->points, limb.convex.points[i % count]);
    CALL_PUSH(mover->call, memory->limbs, limb);
  }
  if (mover->call->status != STATUS_OK) return false;
  thicken_edges(memory->limbs.items, memory->limbs.count, memory->points.items);
  if (!group_limbs(mover->call, memory)) return false;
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
  mover->ignores_ledges = mover->may_cross = mover->has_ghost = false;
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

bool mover_holds(Mover *mover, Vec at, Vec point) {
  const Shape *ghost = mover_ghost(mover, at);
  // Askew, so that none of the four falls on a seam of the mover that the point is on.
  Vec aside = vec_scale((Vec){4, 3}, ROUNDING * mover_magnitude(mover, at));
  for (int i = 0; ghost && i < 4; i++, aside = vec_left(aside))
    if (!shape_contains(ghost, vec_add(point, aside))) return false;
  return ghost;
}
