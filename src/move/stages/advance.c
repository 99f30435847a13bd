#include "move/stages/advance.h"

#include "move/stages/gather.h"
#include "move/stages/ledge.h"
#include "move/stages/settle.h"

// A ledge that is met from behind or from its side needs no stop.
static bool passes_ledge(const Mover *mover, const Obstacle *ledge, Vec from, Vec at) {
  ContactSite site = {at, greater(obstacle_scale(ledge, from), mover->stop_scale), 0};
  Proximity near;
  if (!ledge_may_hold(mover, ledge, at, 0)) return true;
  if (!obstacle_is_touched(ledge, &site, &near)) return false;
  Contact contact;
  contact_make(&contact, ledge, &site, near);
  return !ledge_mark_planes(&contact);
}

// The share of the motion up to one obstacle, if that is less than `limit`.
static double share_up_to(const Mover *mover, const Obstacle *obstacle, Vec delta, double limit) {
  Vec from = mover->position;
  double share = obstacle_cast(obstacle, from, delta);
  ContactSite site = {from, mover->stop_scale, 0};
  Proximity near;
  if (share >= limit || obstacle_is_touched(obstacle, &site, &near)) return NEVER;
  if (obstacle_is_one_way(obstacle) &&
      passes_ledge(mover, obstacle, from, vec_step(from, delta, share)))
    return NEVER;
  // A cast that grazes a face can stop well short of it, and would again from there.
  double gap = obstacle_proximity(obstacle, from).gap - FLUSH * obstacle_scale(obstacle, from);
  return greater(share, gap / vec_length(delta));
}

// The contacts of the mover's present stop must let the motion by.
static double free_share(Mover *mover, Vec delta) {
  double share = 1;
  for (PathGather path = path_gather(mover->position, delta); gather_along(mover, &path, share);)
    FOR_OBSTACLES(obstacle, mover) {
      if (!obstacle->is_touched) share = lesser(share, share_up_to(mover, obstacle, delta, share));
    }
  return share;
}

// To go back to the start of a leg that was cut short would only lead to the same leg again. So
// would going straight back past the start of any, and out of touch with what is ahead.
static bool undoes_leg(const Mover *mover, Vec end, Vec place, bool was_cut_short) {
  Vec leg = vec_sub(end, mover->position), made = vec_sub(place, mover->position);
  if (was_cut_short && vec_magnitude(made) < vec_magnitude(leg) / 4) return true;
  return -vec_dot(made, leg) > 4 * fabs(vec_cross(made, leg)) &&
         vec_magnitude(vec_sub(place, end)) > TOUCHING * mover->stop_scale;
}

double advance_leg(Mover *mover, Vec delta, Vec end) {
  Vec from = mover->position;
  double share = free_share(mover, delta);
  if (share < 1) end = vec_step(from, delta, share);
  // The cast has let it come here, so it fits even if no place nearby is any better.
  Vec place = end;
  settle(mover, &place, from);
  if (undoes_leg(mover, end, place, share < 1)) place = settle_in_pinch(mover, end);
  mover->position = place;
  return share;
}
