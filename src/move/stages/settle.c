#include "move/stages/settle.h"

#include "move/stages/gather.h"
#include "move/stages/ledge.h"

// What a place is held to: the first of these that can be met.
typedef enum {
  STANDARD_CLEAR,
  STANDARD_FITS // in a pinch
} Standard;

// The gap that a standard asks for. A thin mover must always know its side.
static double gap_for(Standard standard, const Obstacle *obstacle, Vec at) {
  double scale = obstacle_scale(obstacle, at);
  if (obstacle_needs_gap(obstacle, at))
    return (standard == STANDARD_FITS ? GRAZING : THIN_GAP) * scale;
  if (standard == STANDARD_FITS) return -THIN_GAP * scale;
  return obstacle->limb->is_piece ? GRAZING / 2 * scale : 0;
}

bool obstacle_bars(Mover *mover, const Obstacle *obstacle, Vec at) {
  // These are the very numbers that the exact test of an upright part compares.
  Vec gaps = bounds_gaps(bounds_shift(obstacle->limb->core, at), obstacle->part.bounds);
  double gap = greater(gaps.x, gaps.y) - obstacle->radius, scale = obstacle_scale(obstacle, at);
  if (gap > FLUSH * scale) return false;
  if (obstacle_keeps_gap(obstacle, at))
    return obstacle_proximity(obstacle, at).gap < gap_for(STANDARD_CLEAR, obstacle, at);
  if (obstacle->part.is_upright && gap >= 0) return false;
  if (obstacle->is_upright && obstacle->radius == 0) return true;
  const Shape *ghost = mover_ghost(mover, at);
  return ghost && part_overlaps(&obstacle->part, ghost);
}

static bool falls_short(Mover *mover, Standard standard, const Obstacle *obstacle, Vec at) {
  if (standard != STANDARD_FITS) return obstacle_bars(mover, obstacle, at);
  double gap = gap_for(standard, obstacle, at);
  return obstacle_least_gap(obstacle, at) <= gap && obstacle_proximity(obstacle, at).gap <= gap;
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
  return near;
}

static bool is_stopped_by(const Mover *mover, const Obstacle *ledge, Vec at) {
  Vec normal = way_off(ledge, at).normal;
  return ledge_faces(ledge, normal) &&
         ledge_may_hold(mover, ledge, at, obstacle_proximity(ledge, at).gap) &&
         !ledge_is_seam(mover, ledge, at, normal);
}

static const Obstacle *first_barring(Mover *mover, Vec at, Standard standard) {
  gather_at(mover, at);
  const Obstacle *first = NULL;
  FOR_OBSTACLES(obstacle, mover) {
    if (!falls_short(mover, standard, obstacle, at) ||
        (obstacle_is_one_way(obstacle) && !is_stopped_by(mover, obstacle, at)))
      continue;
    if (!first || obstacle_precedes(obstacle, first)) first = obstacle;
  }
  return first;
}

bool is_clear_at(Mover *mover, Vec at) { return !first_barring(mover, at, STANDARD_CLEAR); }

bool may_set_out(Mover *mover) {
  Vec at = mover->position;
  gather_at(mover, at);
  FOR_OBSTACLES(obstacle, mover) {
    bool is_ledge = obstacle_is_one_way(obstacle);
    if ((!is_ledge || obstacle_needs_gap(obstacle, at)) && obstacle_bars(mover, obstacle, at) &&
        (!is_ledge || is_stopped_by(mover, obstacle, at)))
      return false;
  }
  return true;
}

// The two normals that are farthest apart; a shift off both is off all between.
typedef struct {
  Vec first, second;
} NormalFan;

// Returns whether that changed them.
static bool widen(NormalFan *sides, Vec normal) {
  if (same_normal(sides->first, normal) || same_normal(sides->second, normal)) return false;
  double with_first = vec_dot(sides->first, normal), with_second = vec_dot(sides->second, normal);
  if (lesser(with_first, with_second) >= vec_dot(sides->first, sides->second)) return false;
  *(with_first < with_second ? &sides->second : &sides->first) = normal;
  return true;
}

// The shift that gains a gap of 1 from both sides. In a sharp wedge it is long. The way back serves
// if it leads off them steeply enough.
static Vec shift_off(NormalFan sides, Vec back, double least_slope) {
  double slope = lesser(vec_dot(back, sides.first), vec_dot(back, sides.second));
  if (slope >= least_slope) return vec_scale(back, 1 / slope);
  double spread = 1 + vec_dot(sides.first, sides.second);
  // Between sides that face each other, the sum of their normals is only noise.
  return spread > NOISE ? vec_scale(vec_add(sides.first, sides.second), 1 / spread) : VEC_ZERO;
}

// Whether a shift takes the mover into or across an obstacle, from a side that stops it.
static bool is_passed(const Mover *mover, const Obstacle *obstacle, Vec from, Vec to) {
  if (!obstacle_needs_gap(obstacle, from))
    return obstacle_is_one_way(obstacle) && ledge_is_overlapped(obstacle, to) &&
           is_stopped_by(mover, obstacle, from);
  Proximity before = obstacle_proximity(obstacle, from);
  if (before.gap <= GRAZING * obstacle_scale(obstacle, from) ||
      vec_dot(vec_sub(from, to), before.normal) <= before.gap ||
      (obstacle_is_one_way(obstacle) && !is_stopped_by(mover, obstacle, from)))
    return false;
  Proximity after = obstacle_proximity(obstacle, to);
  return after.gap < 0 || vec_dot(after.normal, before.normal) < 0;
}

static const Obstacle *first_passed(const Mover *mover, Vec from, Vec to) {
  const Obstacle *first = NULL;
  FOR_OBSTACLES(obstacle, mover) {
    if (is_passed(mover, obstacle, from, to) && (!first || obstacle_precedes(obstacle, first)))
      first = obstacle;
  }
  return first;
}

bool changes_side(const Mover *mover, Vec from, Vec to) { return first_passed(mover, from, to); }

// Sides that face each other may be only the ends of two pieces of a floor, with the way off along
// them.
static bool slip_between(Mover *mover, Standard standard, NormalFan sides, Vec base, double step,
                         double limit, Vec *place) {
  if (vec_dot(sides.first, sides.second) >= 0) return false;
  do {
    for (int way = -1; way <= 1; way += 2) {
      Vec at = vec_step(base, vec_left(sides.first), way * step);
      if (first_barring(mover, at, standard) || first_passed(mover, base, at)) continue;
      *place = at;
      return true;
    }
  } while ((step *= 4) <= limit);
  return false;
}

// Steps that double can pass over the little room between two sides that face each other.
static bool centre_between(Mover *mover, Standard standard, Proximity one, Proximity other,
                           Vec base, Vec *place) {
  if (!same_normal(one.normal, vec_negate(other.normal))) return false;
  Vec at = vec_step(base, one.normal, (other.gap - one.gap) / 2);
  if (first_barring(mover, at, standard) || first_passed(mover, base, at)) return false;
  *place = at;
  return true;
}

// Doubles, but does not pass over the longest step that is allowed.
static double next_step(double step, double limit) {
  double longest = (1 - TIE) * limit;
  return step < longest ? lesser(2 * step, longest) : INFINITY;
}

static bool shift_to_meet(Mover *mover, Standard standard, Vec *place, Vec from, double reach) {
  Vec base = *place;
  const Obstacle *barring = first_barring(mover, base, standard);
  if (!barring) return true;
  double scale = greater(obstacle_scale(barring, base), vec_magnitude(from));
  double limit = reach * greater(scale, mover->stop_scale);
  Proximity near = way_off(barring, base);
  // An upright surface is met exactly, which takes one try for each axis.
  for (int axis = 0; axis < 2 && vec_is_upright(near.normal) && near.gap >= -limit &&
                     !obstacle_keeps_gap(barring, base);
       axis++) {
    base = obstacle_flush(barring, base, near.normal);
    if (!(barring = first_barring(mover, base, standard))) {
      *place = base;
      return true;
    }
    near = way_off(barring, base);
  }

  NormalFan sides = {near.normal, near.normal};
  Proximity first = near, last = near;
  Vec back = vec_unit_or(vec_sub(from, base), VEC_ZERO);
  double step =
      greater(gap_for(standard, barring, base) - near.gap,
              LAST_PLACE * greater(mover_magnitude(mover, base), scale / SHARED_SCALE_LIMIT));
  for (int turns = 0; step > 0 && step <= limit;) {
    Vec shift = vec_scale(shift_off(sides, back, 4 * step / limit), step),
        at = vec_add(base, shift);
    if (vec_is_zero(shift) || vec_length(shift) > limit)
      return slip_between(mover, standard, sides, base, 4 * step, limit / 4, place) ||
             centre_between(mover, standard, first, last, base, place);
    barring = first_barring(mover, at, standard);
    const Obstacle *passed = barring ? NULL : first_passed(mover, base, at);
    if (!barring && !passed) {
      *place = at;
      return true;
    }
    near = barring ? way_off(barring, at) : way_off(passed, base);
    last = (Proximity){near.gap - (barring ? vec_dot(shift, near.normal) : 0), near.normal};
    if (!widen(&sides, near.normal) || ++turns > PLANE_LIMIT) step = next_step(step, limit);
  }
  return false;
}

Vec settle_in_pinch(Mover *mover, Vec place) {
  shift_to_meet(mover, STANDARD_FITS, &place, place, ROUNDING);
  return place;
}

bool settle_within(Mover *mover, Vec *place, Vec from, double reach) {
  return shift_to_meet(mover, STANDARD_CLEAR, place, from, reach) ||
         shift_to_meet(mover, STANDARD_FITS, place, from, reach);
}
