// A sweep of one upright box at another, in closed form. It gives the same bits as the general
// routines, and leaves to them any case so near a corner or to touching that rounding matters.
#ifndef CAROM_GEOMETRY_COLLIDE_BOXES_H
#define CAROM_GEOMETRY_COLLIDE_BOXES_H

#include "geometry/collide/impact.h"
#include "geometry/collide/overlap.h"

typedef enum { BOXES_MISS, BOXES_HIT, BOXES_UNDECIDED } BoxesResult;

static inline Impact boxes_impact(Bounds a, Bounds b, double t, Vec normal) {
  return (Impact){t, normal, {bounds_centre(bounds_face_against(b, normal, a)), NO_TILE}};
}

// For boxes that overlap at the start: the shortest way apart.
// `before` and `after` are the gaps on each axis if `a` lay before `b`, and if after it.
static inline BoxesResult boxes_part(const Shape *first, const Shape *second, Vec before, Vec after,
                                     double margin, Impact *impact) {
  Bounds a = first->form->bounds, b = second->form->bounds;
  Vec gaps = {greater(before.x, after.x), greater(before.y, after.y)};
  Vec lean = vec_sub(after, before);
  bool is_across = gaps.x > gaps.y;
  if (fabs(gaps.x - gaps.y) <= margin) return BOXES_UNDECIDED;
  // A contact is worked out for the shape that precedes, which goes right or up in a tie.
  bool is_swapped = shape_precedes(second, first);
  bool goes_right = lean.x == 0 ? !is_swapped : lean.x > 0;
  bool goes_down = lean.y == 0 ? is_swapped : lean.y > 0;
  Vec normal = is_across ? (Vec){goes_right ? 1 : -1, 0} : (Vec){0, goes_down ? 1 : -1};
  *impact = boxes_impact(a, b, 0, normal);
  if (is_swapped) {
    Vec opposite = boxes_impact(b, a, 0, vec_negate(normal)).spot.point;
    impact->spot.point = vec_step(opposite, normal, -greater(gaps.x, gaps.y));
  }
  return BOXES_HIT;
}

static inline BoxesResult boxes_sweep(const Shape *first, Vec delta, const Shape *second,
                                      Impact *impact) {
  Bounds a = first->form->bounds, b = second->form->bounds;
  double margin =
      FAST_PATH_MARGIN * (greater(bounds_magnitude(a), bounds_magnitude(b)) + vec_magnitude(delta));
  Vec a_size = bounds_size(a), b_size = bounds_size(b);
  if (lesser(lesser(a_size.x, a_size.y), lesser(b_size.x, b_size.y)) <= margin)
    return BOXES_UNDECIDED;
  Vec before = vec_sub(b.min, a.max), after = vec_sub(a.min, b.max);
  Vec gaps = {greater(before.x, after.x), greater(before.y, after.y)};
  if (greater(gaps.x, gaps.y) < -margin)
    return boxes_part(first, second, before, after, margin, impact);
  if (greater(gaps.x, gaps.y) <= margin) return BOXES_UNDECIDED;

  // The face that is met is that of the axis whose gap closes last.
  Vec side = {before.x > after.x ? -1 : 1, before.y > after.y ? -1 : 1};
  Vec closing = {-side.x * delta.x, -side.y * delta.y};
  if (greater(gaps.x - greater(closing.x, 0), gaps.y - greater(closing.y, 0)) > margin)
    return BOXES_MISS;
  Vec times = {gaps.x > margin ? gaps.x / closing.x : 0, gaps.y > margin ? gaps.y / closing.y : 0};
  bool is_across = times.x > times.y;
  double t = greater(times.x, times.y);
  if ((is_across ? closing.x - gaps.x : closing.y - gaps.y) <= margin || !(t > 0 && t < 1))
    return BOXES_UNDECIDED;

  // How far the path passes inside that face's ends.
  a = bounds_shift(a, vec_scale(delta, t));
  Vec then = bounds_gaps(a, b);
  double inside = -(is_across ? then.y : then.x) * (is_across ? closing.x : closing.y);
  if (inside <= margin * vec_magnitude(delta)) return BOXES_UNDECIDED;
  *impact = boxes_impact(a, b, t, is_across ? (Vec){side.x, 0} : (Vec){0, side.y});
  return BOXES_HIT;
}

#endif
