#include "move/stages/settle.h"

#include "move/stages/gather.h"
#include "move/stages/ledge.h"

bool obstacle_bars(Mover *mover, const Obstacle *obstacle, Vec at) {
  // These are the very numbers that the exact test of an upright part compares.
  Vec gaps = bounds_gaps(bounds_shift(obstacle->limb->core, at), obstacle->part.bounds);
  double gap = greater(gaps.x, gaps.y) - obstacle->radius, scale = obstacle_scale(obstacle, at);
  if (gap > FLUSH * scale) return false;
  if (obstacle_needs_gap(obstacle, at))
    return obstacle_proximity(obstacle, at).gap < THIN_GAP * scale;
  if (obstacle->part.is_upright && gap >= 0) return false;
  if (obstacle->is_upright && obstacle->radius == 0) return true;
  const Shape *ghost = mover_ghost(mover, at);
  return ghost && part_overlaps(&obstacle->part, ghost);
}

// A thin mover that lies right on a line is outside a solid, and on top of a ledge.
static Proximity way_off(const Obstacle *obstacle, Vec at) {
  Proximity near = obstacle_proximity(obstacle, at);
  if (!obstacle_needs_gap(obstacle, at)) return near;
  double scale = obstacle_scale(obstacle, at);
  if (near.gap < NOISE * scale) {
    Vec outward = part_outward(&obstacle->part);
    if (vec_is_zero(outward)) outward = vec_negate(obstacle->limb->convex.outward);
    if (!vec_is_zero(outward) && obstacle_gap_across(obstacle, at, outward) >= -NOISE * scale)
      near.normal = outward;
    if (ledge_faces(obstacle, vec_negate(near.normal))) near.normal = vec_negate(near.normal);
  }
  near.gap -= THIN_GAP * scale;
  return near;
}

static bool is_stopped_by(const Mover *mover, const Obstacle *ledge, Vec at) {
  Vec normal = way_off(ledge, at).normal;
  return ledge_faces(ledge, normal) &&
         ledge_may_hold(mover, ledge, at, obstacle_proximity(ledge, at).gap) &&
         !ledge_is_seam(mover, ledge, at, normal);
}

static const Obstacle *first_barring(Mover *mover, Vec at, bool minds_ledges) {
  gather_at(mover, at);
  const Obstacle *first = NULL;
  FOR_OBSTACLES(obstacle, mover) {
    bool is_ledge = obstacle_is_one_way(obstacle);
    if ((is_ledge && !minds_ledges) || !obstacle_bars(mover, obstacle, at)) continue;
    if (is_ledge && !is_stopped_by(mover, obstacle, at)) continue;
    if (!first || obstacle_precedes(obstacle, first)) first = obstacle;
  }
  return first;
}

bool is_clear_at(Mover *mover, Vec at) { return !first_barring(mover, at, true); }

bool may_set_out(Mover *mover) {
  bool is_thin = mover->width <= ROUNDING * mover_magnitude(mover, mover->position);
  return !first_barring(mover, mover->position, is_thin);
}

// The two normals that are farthest apart; a shift off both is off all between.
typedef struct {
  Vec first, second;
} Wedge;

// Returns whether that changed them.
static bool widen(Wedge *sides, Vec normal) {
  if (same_normal(sides->first, normal) || same_normal(sides->second, normal)) return false;
  double with_first = vec_dot(sides->first, normal), with_second = vec_dot(sides->second, normal);
  if (lesser(with_first, with_second) >= vec_dot(sides->first, sides->second)) return false;
  *(with_first < with_second ? &sides->second : &sides->first) = normal;
  return true;
}

// The shift that gains a gap of 1 from both sides. In a sharp wedge it is long. The way back serves
// if it leads off them steeply enough.
static Vec shift_off(Wedge sides, Vec back, double least_slope) {
  double slope = lesser(vec_dot(back, sides.first), vec_dot(back, sides.second));
  if (slope >= least_slope) return vec_scale(back, 1 / slope);
  double spread = 1 + vec_dot(sides.first, sides.second);
  // Between sides that face each other, the sum of their normals is only noise.
  return spread > NOISE ? vec_scale(vec_add(sides.first, sides.second), 1 / spread) : VEC_ZERO;
}

// The obstacle that a shift takes a thin mover into or across, from a side that stops it.
static const Obstacle *first_passed(const Mover *mover, Vec from, Vec to, bool minds_ledges) {
  const Obstacle *first = NULL;
  FOR_OBSTACLES(obstacle, mover) {
    bool is_ledge = obstacle_is_one_way(obstacle);
    if (!obstacle_needs_gap(obstacle, from) || (is_ledge && !minds_ledges)) continue;
    Proximity before = obstacle_proximity(obstacle, from);
    if (before.gap <= GRAZING * obstacle_scale(obstacle, from) ||
        vec_dot(vec_sub(from, to), before.normal) <= before.gap ||
        (is_ledge && !is_stopped_by(mover, obstacle, from)))
      continue;
    Proximity after = obstacle_proximity(obstacle, to);
    if ((after.gap < 0 || vec_dot(after.normal, before.normal) < 0) &&
        (!first || obstacle_precedes(obstacle, first)))
      first = obstacle;
  }
  return first;
}

bool changes_side(const Mover *mover, Vec from, Vec to) {
  return first_passed(mover, from, to, true);
}

static bool shift_clear(Mover *mover, const Obstacle *barring, Vec *place, Vec from, double reach,
                        bool minds_ledges) {
  Vec base = *place;
  double scale = greater(obstacle_scale(barring, base), vec_magnitude(from));
  double limit = reach * greater(scale, mover->stop_scale);
  Proximity near = way_off(barring, base);
  // An upright surface is met exactly, which takes one try for each axis.
  for (int axis = 0; axis < 2 && vec_is_upright(near.normal) && near.gap >= -limit &&
                     !obstacle_needs_gap(barring, base);
       axis++) {
    base = obstacle_flush(barring, base, near.normal);
    if (!(barring = first_barring(mover, base, minds_ledges))) {
      *place = base;
      return true;
    }
    near = way_off(barring, base);
  }

  Wedge sides = {near.normal, near.normal};
  Vec back = vec_unit_or(vec_sub(from, base), VEC_ZERO);
  double step = greater(
      -near.gap, LAST_PLACE * greater(mover_magnitude(mover, base), scale / SHARED_SCALE_LIMIT));
  for (int turns = 0; step > 0 && step <= limit;) {
    Vec shift = vec_scale(shift_off(sides, back, 4 * step / limit), step),
        at = vec_add(base, shift);
    if (vec_is_zero(shift) || vec_length(shift) > limit) break;
    barring = first_barring(mover, at, minds_ledges);
    const Obstacle *passed = barring ? NULL : first_passed(mover, base, at, minds_ledges);
    if (!barring && !passed) {
      *place = at;
      return true;
    }
    near = barring ? way_off(barring, at) : way_off(passed, base);
    if (!widen(&sides, near.normal) || ++turns > PLANE_LIMIT) step *= 2;
  }
  return false;
}

bool settle_within(Mover *mover, Vec *place, Vec from, double reach) {
  const Obstacle *barring = first_barring(mover, *place, true);
  if (!barring || shift_clear(mover, barring, place, from, reach, true)) return true;
  // Between a solid and a ledge, the ledge gives way: rounding inside it still counts as on it.
  barring = first_barring(mover, *place, false);
  return !barring || shift_clear(mover, barring, place, from, reach, false);
}

void settle_for_next_move(Mover *mover) {
  if (vec_equal(mover->position, mover->start)) return;
  bool began_in_ledge = false;
  FOR_OBSTACLES(obstacle, mover) {
    began_in_ledge |= obstacle_is_one_way(obstacle) && ledge_is_overlapped(obstacle, mover->start);
  }
  if (!began_in_ledge) return;
  Vec start = mover->start, place = mover->start = mover->position;
  if (settle(mover, &place, place)) mover->position = place;
  mover->start = start;
}
